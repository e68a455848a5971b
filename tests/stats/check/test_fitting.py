import numpy as np
import pytest

from stats.check.bets import Books, fitted_books
from stats.check.fitting import Suspect, fit_book, luckier, peeking, play_of
from stats.check.players import CASUAL, EXPERT, Style, score_of
from stats.check.positions import describe
from stats.wordle.feedback import SOLVED, feedback_table, row_of
from stats.wordle.wordlists import accepted_guesses, answer_pool
from tests.stats.check.games import every_game

EAGLE, BOGEY = "BYBBB/GGGGG", "BYBBB/BGBBB/BGGBB/BGGGB/GGGGG"


def returns(book, play, *, grids=True):
    features = describe(list(map(score_of, play)), [grid if grids else None for grid in play])
    return book.log_returns(features), np.array(list(play.values()))


def test_a_bet_between_two_coins_is_their_likelihood_ratio():
    suspect = {EAGLE: 0.3, BOGEY: 0.7}
    book = fit_book([{EAGLE: 0.1, BOGEY: 0.9}], [Suspect(1, suspect)], ace=1e-6)
    assert np.exp(returns(book, suspect)[0][0]) == pytest.approx([0.3 / 0.1, 0.7 / 0.9], rel=0.01)


def test_fitted_bets_pay_against_the_suspect_and_never_against_the_honest():
    honest = [play_of(every_game(style)) for style in (CASUAL, EXPERT)]
    suspect = peeking(honest[0], share=0.5, rows=[2, 3])
    book = fit_book(honest, [Suspect(1, suspect)], ace=0.001)
    for grids in (True, False):
        logs, chances = returns(book, suspect, grids=grids)
        assert logs @ chances > 0.02
        for play in honest:
            logs, chances = returns(book, play, grids=grids)
            assert np.exp(logs) @ chances <= 1


def test_no_opener_at_all_profits_from_the_bets_on_eagles():
    # However the second guess is chosen, it is right for one answer behind each first clue.
    openers = [*answer_pool(), *accepted_guesses()[::5]]
    seen = np.zeros((len(openers), SOLVED + 1), dtype=bool)
    seen[np.arange(len(openers))[:, None], feedback_table(openers, answer_pool())] = True
    eagles = {f"{row_of(pattern)}/GGGGG": 1 for pattern in range(SOLVED)}
    book = fitted_books().solver
    payouts = np.exp(returns(book, eagles)[0]) - (1 - book.stakes[:, None])
    earned = seen[:, :SOLVED] @ payouts.T / len(answer_pool())
    assert (earned <= book.stakes).all()


def test_luck_multiplies_the_odds_on_each_row():
    assert luckier({EAGLE: 0.2, BOGEY: 0.8}, [4]) == pytest.approx({EAGLE: 0.5, BOGEY: 0.5})


def test_bets_are_saved_as_they_are_read():
    text = fitted_books().to_json()
    assert Books.from_json(text).to_json() == text
    assert sorted(fitted_books().answer_list) == [450, 700, 1000, 1500]


def test_a_strong_pair_of_openers_that_was_not_fitted_profits_from_no_bet():
    style = Style(("train close",), considers=8, pounces_at=20)
    logs, chances = returns(fitted_books().solver, play_of(every_game(style)))
    assert (np.exp(logs) @ chances <= 1).all()
