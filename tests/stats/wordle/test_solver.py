import math
import random
from collections import defaultdict
from functools import cache

import pytest

from benchmarks.accuracy.words import colours, keeps_clue, play_every_game
from stats.wordle.guessing.solver import best_strategy, greedy_strategy
from stats.wordle.wordlists import answer_pool

TRAP = ["bight", "dight", "fight", "hight", "light", "might", "night", "right", "sight", "wight"]


def groups(guess, left):
    found = defaultdict(list)
    for word in left:
        found[colours(guess, word)].append(word)
    return found


def brute_force(opener, pool, guesses, hard):
    def total(guess, left, allowed):
        return len(left) + sum(
            least(tuple(words), tuple(g for g in allowed if not hard or keeps_clue(g, guess, row)))
            for row, words in groups(guess, left).items()
            if row != "GGGGG"
        )

    @cache
    def least(left, allowed):
        useful = (g for g in allowed if g in left or len(groups(g, left)) > 1)
        return min(total(guess, left, allowed) for guess in useful)

    return total(opener, pool, (*pool, *guesses))


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_the_search_matches_brute_force(seed, hard):
    rng = random.Random(seed)
    alike = [word for word in answer_pool() if word.endswith("er")]
    pool, guesses = rng.sample(alike, 14), rng.sample(answer_pool(), 8)
    strategy = best_strategy("fuzzy", pool, hard=hard, guesses=guesses)
    turns = play_every_game(strategy, pool, hard=hard)
    assert sum(turns) == brute_force("fuzzy", pool, [*guesses, "fuzzy"], hard)


@pytest.mark.parametrize("hard", [False, True])
def test_searching_beats_greed(hard):
    pool = answer_pool()[::5]
    best, greedy = (
        sum(play_every_game(solver("fuzzy", pool, hard=hard), pool, hard=hard))
        for solver in (best_strategy, greedy_strategy)
    )
    assert best < greedy


def test_the_greedy_solver_takes_the_most_bits():
    pool = [
        word for word in answer_pool() if word.endswith("er") and "a" in word and "z" not in word
    ]
    pool = max(groups("fuzzy", pool).values(), key=len)

    def bits(guess):
        shares = [len(words) / len(pool) for words in groups(guess, pool).values()]
        return -sum(share * math.log2(share) for share in shares)

    second = greedy_strategy("fuzzy", pool)[pool[0]][1]
    assert bits(second) >= max(map(bits, answer_pool()[::3]))


def test_a_trap_that_hard_mode_cannot_escape_is_still_played_out():
    assert max(play_every_game(best_strategy("light", TRAP), TRAP)) <= 4
    turns = play_every_game(best_strategy("light", TRAP, hard=True), TRAP, hard=True)
    assert sorted(turns) == list(range(1, 11))


def test_a_pool_may_be_one_word_or_hold_words_that_are_not_accepted():
    assert best_strategy("salet", ["salet"]) == {"salet": ("salet",)}
    pool = ["qqqqa", "qqqqb", "qqqqc", "qqqqd"]
    assert len(play_every_game(best_strategy("fuzzy", pool), pool)) == 4
