import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import stats

PAGES = sorted((Path(__file__).parents[2] / "docs").rglob("*.md"))


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in page.read_text("utf-8")])
def test_the_examples_in_the_docs_run(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_everything_offered_is_documented():
    assert all(getattr(stats, name).__doc__ for name in stats.__all__)


def test_importing_loads_nothing_heavy():
    code = "import stats, sys; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_either_letter_case_will_do():
    assert stats.feedback("BELLY", "abyss") == "YBBBY"
    assert stats.feedback_table(["CRANE", "crane"], ["Crane"]).tolist() == [[242], [242]]
    assert stats.rate_of([3, 4, 0], "Birdie").share == 0.5


def test_the_check_takes_plain_lists():
    usual = [(day, (4, 3, 5, 4, 6)[day % 5]) for day in range(1700, 1760)]
    grades = stats.check_group(
        {"Ann": usual, "Ace": [(day, 1, "ggggg") for day in range(1700, 1705)], "New": []},
        answers={1700: "CRANE"},
    )
    assert grades == {
        "Ann": (60, "ordinary", "human"),
        "Ace": (5, "beyond_unaided", "improbable"),
        "New": (0, "too_few_games", "too_few_games"),
    }


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: stats.feedback("CRANES", "crane"), "five letters from A to Z, not 'CRANES'"),
        (lambda: stats.feedback_table(["crane"], ["cr4ne"]), "not 'cr4ne'"),
        (lambda: stats.thresholds(float("nan"), games=[9], alpha=0.01), "0 to 1, not nan"),
        (lambda: stats.check_group({"A": [(1, 8)]}), "from 1 to 7, not 8"),
        (lambda: stats.check_group({"A": [4]}), "not 4"),
        (lambda: stats.check_group({"A": [(1, 3, "GGGGG")]}), "score of 3"),
        (lambda: stats.check_group({"A": [(1, 3), (1, 4)]}), "puzzle 1, not two"),
        (lambda: stats.check_group({"A": [(1, 3)]}, alpha=5), "below 1, not 5"),
    ],
)
def test_a_bad_value_is_named_with_its_bound(call, message):
    with pytest.raises(ValueError, match=message):
        call()
