import numpy as np
import pytest

from bot.rules.matches import Candidate, suggest_matches

SPREAD = [0.002, 0.06, 0.27, 0.35, 0.22, 0.08, 0.018]


def member(name):
    return Candidate([name], movable=False)


def imported(name, file=1):
    return Candidate([name], movable=True, files=frozenset({file}))


def pairs(candidates, *rows):
    scores = np.array(rows or [[]] * len(candidates), dtype=np.int8)
    return {(match.source, match.target) for match in suggest_matches(candidates, scores)}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Ann", "ann", True),
        ("Zoë 🦅", "~ Zoe", True),
        ("ann_b", "Ann Baker", True),
        ("Ann", "Ann Smith", True),
        ("+44 7700 900123", "+447700900123", True),
        ("Ann Jones", "Ann Smith", False),
        ("Dan", "Daniela", False),
        ("p1", "p12", False),
        ("🦅", "⛳", False),
        ("+44 7700 900123", "+44 7700 900124", False),
    ],
)
def test_names_alone(one, other, same):
    assert pairs([member(one), imported(other)]) == ({(1, 0)} if same else set())


def test_scores_find_a_phone_number_and_part_two_namesakes():
    own, other = [3, 4, 5, 4] * 4, [4, 3, 4, 6] * 4
    group = [member("Ann"), member("Bob"), imported("+44 7700 900123"), imported("Ann")]
    assert pairs(group, own, other, own, other[::-1]) == {(2, 0)}


def test_a_name_that_fits_two_waits_for_scores():
    group = [member("Sam"), member("Sam"), imported("Sam")]
    assert pairs(group) == set()
    assert pairs(group, [3, 3], [4, 5], [4, 5]) == {(2, 1)}
    assert pairs([member("Ann"), imported("Ann Smith"), imported("Ann Jones")]) == set()


def test_a_couple_who_play_together_stay_two():
    same = [3, 4, 5] * 20
    assert pairs([imported("Ann"), imported("Bob")], same, same) == set()
    assert pairs([member("Ann"), member("Bob")], same, same) == set()
    group = [member("Ann"), member("Bob"), imported("Ann"), imported("Bob")]
    assert pairs(group, same, same, same, same) == {(2, 0), (3, 1)}


def test_three_spellings_go_to_one_player():
    assert pairs([member("Ann"), imported("ann", 1), imported("ANN", 2)]) == {(1, 0), (2, 0)}


@pytest.mark.parametrize("days", [12, 30, 365])
def test_strangers_are_hardly_ever_matched_and_twins_are_found(days):
    random, wrong, found = np.random.default_rng(days), 0, 0
    group = [member(f"m{n}") for n in range(10)] + [imported(f"{n}") for n in range(10)]
    for _ in range(100):
        scores = random.choice(np.arange(1, 8), (20, days), p=SPREAD)
        scores[10] = scores[0]
        matched = pairs(group, *scores)
        found += (10, 0) in matched
        wrong += len(matched - {(10, 0)})
    assert wrong == 0
    assert found == 100
