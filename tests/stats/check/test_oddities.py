import numpy as np
import pytest

from stats.check.oddities import odd_grids
from stats.wordle.feedback import PATTERNS, feedback_table, row_of
from stats.wordle.wordlists import accepted_guesses


def found(grid, *, puzzle=900, hard=False, answers=None):
    odd = odd_grids(np.array([puzzle]), [grid], np.array([hard]), answers or {})
    return [kind for kind, marks in odd._asdict().items() if marks[0]]


def test_rows_are_matched_against_every_accepted_word():
    answers = {900: "fuzzy", 901: "crane", 902: "guano"}  # the last is in neither pool
    puzzles = np.repeat([*answers, 903], PATTERNS)
    grids = [f"BBBBB/{row_of(pattern)}" for pattern in range(PATTERNS)] * 4
    odd = odd_grids(puzzles, grids, np.zeros(len(grids), dtype=bool), answers)
    flagged = (odd.no_such_word | odd.four_greens_and_a_yellow).reshape(4, PATTERNS)
    for marks, word in zip(flagged, answers.values(), strict=False):
        possible = set(feedback_table(accepted_guesses(), [word])[:, 0].tolist())
        assert set(np.flatnonzero(~marks).tolist()) == possible
    assert flagged[3].sum() == 5


def test_days_with_two_answers_are_not_matched():
    assert found("YYYYY/GGGGG", answers={900: "fuzzy"}) == ["no_such_word"]
    assert found("YYYYY/GGGGG", puzzle=284, answers={284: "fuzzy"}) == []


@pytest.mark.parametrize(
    ("grid", "hard", "kinds"),
    [
        ("GGYGG/GGGGG", False, ["four_greens_and_a_yellow"]),
        ("GBBBB/BYBBB/GGGGG", True, ["lost_green"]),
        ("GBBBB/BYBBB/GGGGG", False, []),
        ("GBBBB/GYBBB/GGGGG", True, []),
        (None, True, []),
    ],
)
def test_oddities_that_need_no_answer(grid, hard, kinds):
    assert found(grid, hard=hard) == kinds
