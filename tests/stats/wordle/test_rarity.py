import numpy as np
import pytest

from stats.wordle.difficulty.rarity import rare_answers
from stats.wordle.frequency import zipf
from stats.wordle.wordlists import answer_pool


def test_fair_draws_from_a_picked_over_pool_raise_few_alarms():
    rng, earlier = np.random.default_rng(0), sorted(answer_pool(), key=zipf)[:1000:2]
    unused = sorted(set(answer_pool()) - set(earlier))
    found = [rare_answers(rng.choice(unused, 200, replace=False), earlier) for _ in range(200)]
    assert np.mean([each.p_value < 0.05 for each in found]) <= 0.07
    assert np.mean([each.rare for each in found]) == pytest.approx(found[0].expected, rel=0.05)


def test_an_editor_who_skips_rare_words_is_noticed():
    found = rare_answers(sorted(answer_pool(), key=zipf)[300::30])
    assert (found.answers, found.rare) == (68, 0)
    assert found.p_value == pytest.approx(0.9**68, rel=0.15)


def test_repeats_and_strays_are_no_draws():
    assert rare_answers(["guano", "cigar"], ["cigar"]) == (0, 0, 0, 1)
