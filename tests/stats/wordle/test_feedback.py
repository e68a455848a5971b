import numpy as np
import pytest

from stats.wordle.feedback import PATTERNS, SOLVED, feedback, feedback_table, pattern_of, row_of
from stats.wordle.wordlists import accepted_guesses, answer_pool
from tests.support.stats.reference import plain_pattern


@pytest.mark.parametrize(
    ("guess", "answer", "row"),
    [
        ("crane", "crane", "GGGGG"),
        ("belly", "abyss", "YBBBY"),
        ("speed", "abide", "BBYBY"),  # one E to give, so the first gets it
        ("speed", "erase", "YBYYB"),
        ("geese", "those", "BBBGG"),  # a green is served before an earlier copy
        ("llama", "hello", "YYBBB"),
    ],
)
def test_colours(guess, answer, row):
    assert feedback(guess, answer) == row


def test_table_agrees_with_the_plain_way():
    rng = np.random.default_rng(0)
    # Words of three letters are nearly all repeats, which is where feedback goes wrong.
    repeats = ["".join(letters) for letters in rng.choice(list("abc"), (100, 5))]
    guesses, answers = [*accepted_guesses()[::30], *repeats], [*answer_pool()[::12], *repeats]
    expected = [[plain_pattern(guess, answer) for answer in answers] for guess in guesses]
    assert feedback_table(guesses, answers).tolist() == expected


def test_patterns_and_rows_convert_both_ways():
    assert [pattern_of(row_of(pattern)) for pattern in range(PATTERNS)] == list(range(PATTERNS))
    assert row_of(SOLVED) == "GGGGG"


def test_empty_lists_give_an_empty_table():
    assert feedback_table([], ["crane"]).shape == (0, 1)
    assert feedback_table(["crane"], []).shape == (1, 0)


def test_word_lists():
    guesses, original, kept = accepted_guesses(), answer_pool(), answer_pool(2309)
    assert [len(set(words)) for words in (guesses, original, kept)] == [14855, 2315, 2309]
    assert set(kept) < set(original) < set(guesses)
    assert all(list(words) == sorted(words) for words in (guesses, original, kept))
    with pytest.raises(ValueError, match="2315 or 2309"):
        answer_pool(2000)


def test_case_makes_no_difference():
    assert feedback("SPEED", "Erase") == feedback("speed", "erase")


@pytest.mark.parametrize("words", [["cran"], ["cran", "cranes"], ["crâne"], ["cr4ne"], "crane"])
def test_a_bad_word_is_named(words):
    with pytest.raises(ValueError, match=f"five letters from A to Z, not '{words[0]}'"):
        feedback_table(words, ["crane"])
