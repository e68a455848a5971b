import math
from collections import Counter

import numpy as np
import pytest

from benchmarks.accuracy.words import colours, keeps_clue
from stats.wordle.frequency import zipf
from stats.wordle.guessing.review import review_game
from stats.wordle.wordlists import answer_pool

GAMES = [
    ("slate chunk scout", "scout"),
    ("adieu story guano", "guano"),
    ("crane match patch latch batch hatch", "watch"),
    ("mamma mamma qajaq fuzzy", "fuzzy"),
]


def worth(guess, left, last):
    sizes = Counter(colours(guess, word) for word in left).values()
    bits = sum(size / len(left) * math.log2(len(left) / size) for size in sizes)
    return 2 * (guess in left) / len(left) + bits * (not last)


@pytest.mark.parametrize(("words", "answer"), GAMES)
def test_rows_agree_with_plain_counting(words, answer):
    left = {*answer_pool(), answer}
    for turn, row in enumerate(review_game(words.split(), answer), 1):
        shown = {word: colours(row.word, word) for word in left}
        to_find = Counter(shown.values())
        to_find["GGGGG"] = 0
        gaps = [np.sign(to_find[each] - to_find[row.colours]) for each in shown.values()]
        assert row.luck == pytest.approx((np.mean(gaps) + 1) / 2)
        own, best = (worth(word, left, turn == 6) for word in (row.word, row.best))
        assert row.skill == pytest.approx(own / best)
        assert row.best in (row.word, *left) or zipf(row.best) >= 3
        left = {word for word in left if shown[word] == shown[answer]}
        assert (row.colours, row.words_left) == (shown[answer], len(left))


def test_with_one_word_left_it_is_the_best_guess():
    _, wasted, won = review_game(["belly", "crane", "abyss"], "abyss")
    assert (wasted.best, wasted.skill, won.best, won.skill) == ("abyss", 0, "abyss", 1)


def test_the_last_guess_should_try_to_win():
    last = review_game(["catch"] * 5 + ["blimp"], "watch")[-1]
    assert (last.skill, last.best[1:]) == (0, "atch")


def test_hard_mode_is_offered_only_words_that_it_allows():
    words = ["catch", "hatch", "watch"]
    free, hard = (review_game(words, "watch", hard=mode)[1] for mode in (False, True))
    assert not keeps_clue(free.best, "catch", "BGGGG")
    assert keeps_clue(hard.best, "catch", "BGGGG")
    assert hard.skill > free.skill
