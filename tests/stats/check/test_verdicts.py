import numpy as np
import pytest

from stats.check.attendance import breaks
from stats.check.bets import Book, Books, fitted_books
from stats.check.players import EXPERT, SOLVER, STRONG_OPENERS, Simulator, Style, score_of
from stats.check.positions import describe
from stats.check.verdicts import History, Verdict, check
from stats.wordle.wordlists import answer_pool
from tests.stats.check.games import honest, peeking

ACCUSING = (Verdict.ANSWER_LIST, Verdict.IMPROBABLE)
PAR = "BYBBB/BGBBB/BGGGB/GGGGG"


def history(grids, *, first=300, posts_to=7, grids_to=7):
    scores = np.array([score_of(grid) for grid in grids], dtype=np.int8)
    scores[scores > posts_to] = 0
    posted = [grid for grid in grids if score_of(grid) <= posts_to]
    shown = [grid if score_of(grid) <= grids_to else None for grid in posted]
    return History.of(np.arange(len(grids)) + first, scores, shown, breaks(scores > 0))


def verdict(grids, *, players=10, alpha=0.01, **habits):
    return check(history(grids, **habits), players=players, alpha=alpha).verdict


def test_the_pot_is_the_sum_over_every_bet_and_start():
    games = history(peeking(40, share=0.3, rows=[2]), posts_to=4)
    book = fitted_books().human
    returns = np.exp(book.log_returns(describe(games.scores, games.grids)))
    returns *= (1 - book.stakes[:, None]) ** games.missed
    pots, kept, expected = np.zeros(len(book.shares)), 1.0, []
    for game, column in enumerate(returns.T, 1):
        fed = kept - 0.2 * 400 / (400 + game)
        kept -= fed
        pots = (pots + fed * book.shares / book.shares.sum()) * column
        expected.append(pots.sum() + kept)
    assert np.exp(check(games, players=1, alpha=0.01).weighed[0].path) == pytest.approx(expected)


def test_a_fair_bet_passes_the_line_no_more_often_than_alpha():
    odds = np.full((1, describe([2], [None]).shape[1]), np.log(0.1 / 0.2))
    fair = Book(np.ones(1), np.array([0.1]), odds)  # for a player with 20% eagles and no pars
    books, rng, days = Books(fair, fair, {450: fair}), np.random.default_rng(0), np.arange(300)
    passed = [
        check(
            History(days, scores, [None] * 300, [None] * 300, days * 0, days < 0),
            players=1,
            alpha=0.2,
            books=books,
        )
        for scores in np.where(rng.random((400, 300)) < 0.2, 2, 5)
    ]
    assert 0.07 < np.mean([bool(finding.rejected) for finding in passed]) <= 0.2


@pytest.mark.parametrize(
    "habits",
    [{}, {"posts_to": 4}, {"posts_to": 3}, {"posts_to": 2}, {"grids_to": 0}, {"grids_to": 3}],
)
@pytest.mark.parametrize("style", [EXPERT, SOLVER])
def test_honest_players_alone_in_a_group_are_not_accused(style, habits):
    years = [honest(365, seed=seed, style=style) for seed in range(40)]
    assert not [year for year in years if verdict(year, players=1, **habits) in ACCUSING]


def test_an_expert_is_human_and_a_solver_is_a_solver():
    for style, expected in ((EXPERT, Verdict.HUMAN), (SOLVER, Verdict.SOLVER)):
        assert {verdict(honest(365, seed=seed, style=style)) for seed in range(10)} == {expected}


def test_ruling_out_past_answers_has_its_own_rung_once_few_are_left():
    rng = np.random.default_rng(0)
    unused = rng.choice(answer_pool(), 500, replace=False).tolist()
    player = Simulator(Style(STRONG_OPENERS, considers=None), unused)
    year = [player.play(word, rng) for word in unused[:365]]
    assert verdict(year, first=1700) is Verdict.ANSWER_LIST
    assert verdict(year, first=0) is Verdict.IMPROBABLE


@pytest.mark.parametrize(
    ("share", "rows", "grids_to", "least"),
    [
        (0.05, [1], 7, 0.9),
        (0.1, [2], 7, 0.75),
        (0.7, [3], 7, 0.95),
        (1 / 3, [2, 3, 4], 7, 0.9),
        (0.25, [2], 0, 0.95),
    ],
)
def test_peeking_is_caught_in_200_games(share, rows, grids_to, least):
    records = [peeking(200, share=share, rows=rows, seed=seed) for seed in range(60)]
    assert np.mean([verdict(each, grids_to=grids_to) in ACCUSING for each in records]) >= least


def test_a_late_starter_is_caught_and_the_heaviest_games_are_theirs():
    games = history(honest(1000) + peeking(100, share=0.3, rows=[2]))
    finding = check(games, players=10, alpha=0.01)
    assert finding.verdict in ACCUSING
    assert min(finding.deciding.heaviest(3)) >= 1000


def test_a_verdict_stands_after_the_peeking_stops():
    assert verdict(peeking(100, share=0.5, rows=[2]) + honest(900)) is Verdict.IMPROBABLE


@pytest.mark.parametrize("first", [300, 2000])
@pytest.mark.parametrize(
    ("grids", "expected"),
    [
        ([], Verdict.TOO_FEW_GAMES),
        (["GGGGG"], Verdict.TOO_FEW_GAMES),
        ([PAR] * 29, Verdict.TOO_FEW_GAMES),
        ([PAR] * 30, Verdict.HUMAN),
        (["GGGGG", PAR, PAR, "GGGGG", PAR, PAR, "GGGGG"], Verdict.IMPROBABLE),
    ],
)
def test_short_records(grids, expected, first):
    assert verdict(grids, first=first) is expected


@pytest.mark.parametrize("lucky", ["GGGGG", "BBBBB/GGGGG", "BBBBB/BBBBB/BBBBB/GGGGG"])
def test_one_lucky_game_moves_nobody(lucky):
    assert verdict([lucky], players=1, alpha=0.05) is Verdict.TOO_FEW_GAMES


def test_coming_back_to_show_off_is_not_evidence():
    scores = np.array(([1] + [4] * 6 + [0] * 100) * 3, dtype=np.int8)
    scores[0] = 4
    games = History.of(np.arange(len(scores)) + 300, scores, [None] * 21, breaks(scores > 0))
    assert games.comebacks.nonzero()[0].tolist() == [7, 14]
    assert check(games, players=1, alpha=0.01).deciding.peak < 0.1
