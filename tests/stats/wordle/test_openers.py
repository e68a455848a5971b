import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.accuracy.words import colours, keeps_clue
from stats.wordle.clues import Clue, candidates, hard_mode_allows
from stats.wordle.feedback import letter_codes
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.openers import all_openers, score_guesses, score_set
from stats.wordle.letters import count_letters
from stats.wordle.wordlists import accepted_guesses, answer_pool

WORDS = st.text("abes", min_size=5, max_size=5)


@pytest.mark.parametrize(
    ("pool", "word", "expected"),
    [
        (2309, "adieu", (745, 725, 2686, 80, 123.44, 284, 4.8792)),
        (2309, "audio", (616, 541, 2434, 89, 183.22, 434, 4.5903)),
        (2309, "raise", (1268, 992, 2789, 132, 60.74, 167, 5.8783)),
        (2315, "raise", (1270, 994, 2797, 132, 61.00, 168, 5.8779)),
        (2315, "slate", (1437, 731, 2461, 147, 71.57, 221, 5.8558)),
    ],
)
def test_published_openers(pool, word, expected):
    s = all_openers(pool).score(word)
    left, bits = round(s.expected_left, 2), round(s.bits, 4)
    assert (s.greens, s.vowels, s.yellows, s.patterns, left, s.worst_left, bits) == expected


@pytest.mark.parametrize(
    ("row", "word", "expected"),
    [
        ("GBBYB", "chunk", (39, 19, 3.872, 9)),
        ("GBBYB", "front", (39, 15, 3.410, 5)),
        ("BBBBY", "diner", (165, 63, 8.152, 29)),
        ("BBBBB", "round", (221, 72, 6.412, 14)),
    ],
)
def test_published_second_guesses(row, word, expected):
    s = score_guesses([word], candidates(answer_pool(), [Clue("slate", row)])).score(word)
    assert (s.candidates, s.patterns, round(s.expected_left, 3), s.worst_left) == expected


def test_one_word_left_is_the_best_guess_by_every_measure():
    clues = [Clue("belly", "YBBBY")]
    assert candidates(answer_pool(), clues) == ["abyss"]
    board = score_guesses(accepted_guesses(), ["abyss"])
    assert {score.word for by in GuessMeasure for score in board.best(by, 10)} == {"abyss"}
    assert {board.place("abyss", by) for by in GuessMeasure} == {1}


@given(WORDS, st.lists(WORDS, min_size=1, max_size=30))
def test_scores_agree_with_plain_counting(guess, pool):
    rows = [colours(guess, word) for word in pool]
    sizes = Counter(rows).values()
    score = score_guesses([guess], pool).score(guess)
    assert (score.greens, score.yellows) == ("".join(rows).count("G"), "".join(rows).count("Y"))
    assert score.vowels == sum(r[i] == "G" and guess[i] in "ae" for r in rows for i in range(5))
    assert (score.patterns, score.worst_left) == (len(sizes), max(sizes))
    assert score.expected_left == pytest.approx(sum(n * n for n in sizes) / len(pool))
    assert score.bits == pytest.approx(sum(n / len(pool) * math.log2(len(pool) / n) for n in sizes))


@given(WORDS, WORDS, WORDS)
def test_hard_mode_agrees_with_the_plain_rule(earlier, answer, guess):
    row = colours(earlier, answer)
    allowed = hard_mode_allows(letter_codes([guess, answer]), Clue(earlier, row))
    assert allowed.tolist() == [keeps_clue(guess, earlier, row), True]


@pytest.mark.parametrize("by", GuessMeasure)
def test_the_ranking_runs_the_right_way(by):
    board = all_openers(2315)
    best = board.best(by, 20)
    values = [getattr(score, by) for score in best]
    assert values == sorted(values, reverse=not by.endswith("_left"))
    assert board.place(best[0].word, by) == 1 < board.place("qajaq", by)


def test_a_set_agrees_with_plain_counting():
    guesses, pool = ["crane", "moist", "slate"], answer_pool()
    sizes = Counter(tuple(colours(guess, word) for guess in guesses) for word in pool).values()
    score = score_set(guesses, pool)
    assert score.letters == "aceilmnorst"
    assert score.letters_found == sum(c in score.letters for c in "".join(pool)) / 2315
    assert score.expected_left == sum(size**2 for size in sizes) / 2315
    assert (score.worst_left, score.certain) == (max(sizes), list(sizes).count(1))


def test_published_letters():
    letters = count_letters(answer_pool())
    assert "".join(row.letter for row in letters[:10]) == "earotlisnc"
    assert (letters[0].total, round(letters[1].words / 2315, 3)) == (1233, 0.393)
    a = count_letters(answer_pool(2309))[1]
    assert (a.words, a.by_position[0]) == (906, 140)
