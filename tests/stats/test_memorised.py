from datetime import date

import numpy as np
import pytest

from stats.memorised import FIRST_REPEAT, aces_over_list, aces_over_puzzles
from stats.wordle.puzzles import date_of


def test_the_whole_list_gives_the_articles_figure():
    assert aces_over_list(2309) == pytest.approx(8.322, abs=5e-4)
    assert aces_over_list(1) == 1


def test_it_agrees_with_simulated_players():
    rng = np.random.default_rng(1)
    aces = []
    for _ in range(2000):
        order = rng.permutation(30)
        aces.append(sum(order[day] == order[day:].min() for day in range(30)))
    # Always opening with the first unused word is as good as any other choice.
    assert np.mean(aces) == pytest.approx(aces_over_list(30), abs=0.1)


def test_only_the_puzzles_played_count():
    assert aces_over_puzzles([]) == 0
    assert aces_over_puzzles([0, 1000]) == pytest.approx(1 / 2309 + 1 / 1309)


def test_the_chance_stops_growing_once_answers_repeat():
    assert date_of(FIRST_REPEAT) == date(2026, 2, 2)
    assert aces_over_puzzles([1688]) == pytest.approx(1 / 621)
    assert aces_over_puzzles([1689, 2309, 5000]) == pytest.approx(3 / 620)
