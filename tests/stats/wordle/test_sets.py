from itertools import combinations

import pytest

from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.openers import score_set
from stats.wordle.guessing.sets import best_set
from stats.wordle.wordlists import answer_pool


def test_a_published_set():
    assert score_set(["cakes", "north", "blimp", "fudgy"], answer_pool()).patterns == 2208


@pytest.mark.parametrize(("size", "published"), [(3, 1947), (4, 2251)])
def test_the_search_matches_the_best_published(size, published):
    words = best_set(size, answer_pool(), GuessMeasure.PATTERNS)
    assert len(set(words)) == size
    assert score_set(words, answer_pool()).patterns >= published


@pytest.mark.parametrize(
    ("by", "best"), [("expected_left", min), ("worst_left", min), ("bits", max)]
)
def test_a_small_search_finds_the_best_of_all_pairs(monkeypatch, by, best):
    guesses, pool = (
        [word for word in answer_pool()[::70] if len(set(word)) == 5],
        answer_pool()[::9],
    )
    monkeypatch.setattr("stats.wordle.guessing.sets.accepted_guesses", lambda: guesses)
    every = [getattr(score_set(pair, pool), by) for pair in combinations(guesses, 2)]
    assert getattr(score_set(best_set(2, pool, GuessMeasure(by)), pool), by) == best(every)
