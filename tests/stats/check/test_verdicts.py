import numpy as np
import pytest

from stats.check.attendance import breaks
from stats.check.bets import Bets, Ladder, early_finishes
from stats.check.fitted import fitted
from stats.check.players import EXPERT, SOLVER, STRONG_OPENERS, Simulator, Style
from stats.check.verdicts import Grade, History, Verdict, check, threshold
from stats.wordle.puzzles import score_of
from stats.wordle.wordlists import answer_pool
from tests.stats.check.games import answers, honest, peeking

ACCUSING = (Verdict.ANSWER_LIST, Verdict.IMPROBABLE)
PAR = "BYBBB/BGBBB/BGGGB/GGGGG"


def history(grids, *, words=(), first=400, posts_to=7, grids_to=7):
    scores = np.array([score_of(grid) for grid in grids], dtype=np.int8)
    scores[scores > posts_to] = 0
    posted = [grid for grid in grids if score_of(grid) <= posts_to]
    shown = [grid if score_of(grid) <= grids_to else None for grid in posted]
    known = dict(enumerate(words, first))
    return History.of(np.arange(len(grids)) + first, scores, shown, breaks(scores > 0), known)


def verdict(grids, *, players=10, alpha=0.01, **habits):
    return check(history(grids, **habits), players=players, alpha=alpha).verdict


def test_the_martingale_is_the_sum_over_every_bet_and_start():
    games = history(peeking(40, share=0.3, rows=[2]), words=answers(40), posts_to=4)
    bets = fitted().ladder.human
    e_values = bets.e_values(early_finishes(games.games()), len(games.scores))
    e_values *= bets.floors[:, None] ** games.missed
    by_bet, kept, expected = np.zeros(len(bets.shares)), 1.0, []
    for game, column in enumerate(e_values.T, 1):
        fed = kept - 0.2 * 400 / (400 + game)
        kept -= fed
        by_bet = (by_bet + fed * bets.shares / bets.shares.sum()) * column
        expected.append(by_bet.sum() + kept)
    assert np.exp(check(games, players=1, alpha=0.01).unaided.path) == pytest.approx(expected)


def test_a_fair_bet_passes_the_line_no_more_often_than_its_half_of_alpha():
    odds = [np.full((1, kind.features.shape[1]), np.log(0.1 / 0.2)) for kind in early_finishes([])]
    fair = Bets(np.ones(1), np.array([0.9]), odds)  # for a player with 20% eagles and no pars
    ladder, rng, days = Ladder(fair, fair, {0: fair}), np.random.default_rng(0), np.arange(300)
    passed = [
        check(History.of(days, scores, [None] * 300, days < 0), players=1, alpha=0.4, ladder=ladder)
        for scores in np.where(rng.random((400, 300)) < 0.2, 2, 5)
    ]
    assert 0.1 < np.mean([bool(finding.rejected) for finding in passed]) <= 0.2


@pytest.mark.parametrize(
    "habits",
    [{}, {"posts_to": 4}, {"posts_to": 3}, {"posts_to": 2}, {"grids_to": 0}, {"grids_to": 3}],
)
@pytest.mark.parametrize("style", [EXPERT, SOLVER])
def test_honest_players_alone_in_a_group_are_not_accused(style, habits):
    years = [honest(365, seed=seed, style=style) for seed in range(20)]
    for seed, year in enumerate(years):
        words = answers(365, seed=seed) if seed % 2 else ()
        assert verdict(year, players=1, words=words, **habits) not in ACCUSING


def test_an_expert_is_human_and_a_solver_is_a_solver():
    for style, expected in ((EXPERT, Verdict.HUMAN), (SOLVER, Verdict.SOLVER)):
        years = [
            (honest(365, seed=seed, style=style), answers(365, seed=seed)) for seed in range(10)
        ]
        assert {verdict(grids, words=words) for grids, words in years} == {expected}


def test_ruling_out_past_answers_has_its_own_rung_once_few_are_left():
    rng = np.random.default_rng(0)
    unused = rng.choice(answer_pool(), 500, replace=False).tolist()
    player = Simulator(Style(STRONG_OPENERS, considers=None), unused)
    year = [player.play(word, rng) for word in unused[:365]]
    assert verdict(year, words=unused, first=1800) is Verdict.ANSWER_LIST
    assert verdict(year, words=unused, first=0) is Verdict.IMPROBABLE


@pytest.mark.parametrize(
    ("share", "rows", "beyond", "improbable"),
    [
        (0.05, [1], 0.9, 0.75),
        (0.1, [2], 0.85, 0.6),
        (0.3, [3], 0.8, 0),
        (1, [3], 1, 0.95),
        (1 / 3, [2, 3, 4], 0.9, 0.6),
        (0.2, [2, 3, 4], 0.6, 0.15),
        (1, [4], 0.95, 0.95),
    ],
)
def test_peeking_is_caught_in_200_recent_games(share, rows, beyond, improbable):
    verdicts = [
        verdict(
            peeking(200, share=share, rows=rows, seed=seed),
            words=answers(200, seed=seed),
            first=1690,
            players=8,
        )
        for seed in range(40)
    ]
    assert 1 - verdicts.count(Verdict.HUMAN) / 40 >= beyond
    assert verdicts.count(Verdict.IMPROBABLE) / 40 >= improbable


@pytest.mark.parametrize(("share", "rows", "grids_to"), [(1 / 3, [2, 3, 4], 7), (0.25, [2], 0)])
def test_peeking_is_caught_without_answers_or_grids(share, rows, grids_to):
    records = [peeking(200, share=share, rows=rows, seed=seed) for seed in range(40)]
    assert np.mean([verdict(each, grids_to=grids_to) in ACCUSING for each in records]) >= 0.9


def test_a_clear_record_keeps_its_verdict_as_answers_arrive():
    words = answers(200)
    for known in (
        (),
        words[:100],
        [word if day % 2 else None for day, word in enumerate(words)],
        words,
    ):
        assert verdict(honest(200), words=known) is Verdict.HUMAN
        assert verdict(peeking(200, share=0.3, rows=[2]), words=known) is Verdict.IMPROBABLE


def test_games_are_counted_by_how_they_were_weighed():
    grids = ["BYBBB/GGGGG", "YYYYY/GGGGG", "BYBBB/GGGGG", "BYBBB/GGGGG", PAR]
    games = history(grids, words=["crane", "fuzzy", None, "crane", "crane"], first=321, grids_to=3)
    assert check(games, players=1, alpha=0.01).games == (1, 3, 1, 1)


@pytest.mark.parametrize(
    ("days", "streak", "grade", "expected"),
    [
        (10, {"streak_chance": 0.001}, Grade.TOO_FEW_GAMES, Verdict.TOO_FEW_GAMES),
        (10, {"streak_flagged": True}, Grade.BEYOND_UNAIDED, Verdict.SOLVER),
        (50, {"streak_chance": 0.1}, Grade.ORDINARY, Verdict.HUMAN),
        (50, {"streak_chance": 0.001}, Grade.UNUSUAL, Verdict.HUMAN),
    ],
)
def test_a_streak_counts_towards_the_grade(days, streak, grade, expected):
    found = check(history(honest(days)), players=10, alpha=0.01, **streak)
    assert (found.grade, found.verdict) == (grade, expected)
    assert found.by_streak == (grade in (Grade.UNUSUAL, Grade.BEYOND_UNAIDED))
    assert found.games_needed == (20 if grade is Grade.TOO_FEW_GAMES else 0)


def test_evidence_short_of_the_line_is_unusual():
    games = history(honest(40) + ["BBBBB/GGGGG"] * 4)
    peak = check(games, players=1, alpha=0.01).unaided.peak
    players = round(np.exp(peak))
    assert np.log(50) < peak < threshold(players=players, alpha=0.01)
    assert check(games, players=players, alpha=0.01).grade is Grade.UNUSUAL


def test_a_late_starter_is_caught_and_the_heaviest_games_are_theirs():
    games = history(honest(1000) + peeking(100, share=0.3, rows=[2]))
    finding = check(games, players=10, alpha=0.01)
    assert finding.verdict in ACCUSING
    assert min(finding.deciding.heaviest(3)) >= 1000


@pytest.mark.parametrize("start", [0, 400])
def test_the_start_of_slight_peeking_is_placed_within_a_month(start):
    records = [honest(start) + peeking(200, share=0.12, rows=[2], seed=seed) for seed in range(15)]
    began = [check(history(each), players=10, alpha=0.01).unaided.began for each in records]
    assert np.median(np.abs(np.array(began) - start)) < 30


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


@pytest.mark.parametrize("grids_to", [7, 0])
def test_never_having_a_bad_day_shows_without_answers_or_grids(grids_to):
    assert verdict(peeking(200, share=1, rows=[4]), grids_to=grids_to) is not Verdict.HUMAN


def test_two_aces_to_begin_with_are_too_many_in_a_group_of_twenty():
    assert verdict(["GGGGG"] * 2 + honest(50), players=20) is Verdict.IMPROBABLE
