from collections import Counter

import pytest

from benchmarks.accuracy.words import colours, keeps_clue
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.second import best_within_three, second_guesses, within_three
from stats.wordle.wordlists import accepted_guesses, answer_pool


@pytest.mark.parametrize(
    ("opener", "from_pool", "from_all"), [("raise", 1291, 1334), ("slate", 1346, 1394)]
)
def test_published_finishes_within_three(opener, from_pool, from_all):
    assert best_within_three(opener, 2315) == from_pool
    assert within_three(second_guesses(opener, answer_pool(), accepted_guesses())) == from_all


def test_the_quick_count_is_the_tables_in_hard_mode_too():
    pool = answer_pool(2309)
    table = second_guesses("adieu", pool, pool, hard=True)
    assert best_within_three("adieu", 2309, hard=True) == within_three(table)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("by", ["patterns", "expected_left", "worst_left"])
def test_each_row_is_the_best_by_plain_counting(by, hard):
    pool, guesses = answer_pool()[::30], answer_pool()[::15]

    def loss(guess, left):
        sizes = Counter(colours(guess, word) for word in left).values()
        first = {
            "patterns": -len(sizes),
            "expected_left": sum(size**2 for size in sizes),
            "worst_left": max(sizes),
        }
        return first[by], max(sizes), guess not in left

    for row, score in second_guesses("mummy", pool, guesses, by=GuessMeasure(by), hard=hard):
        left = [word for word in pool if colours("mummy", word) == row]
        allowed = [guess for guess in guesses if not hard or keeps_clue(guess, "mummy", row)]
        assert score.word in allowed
        assert loss(score.word, left) == min(loss(guess, left) for guess in allowed)
