import pytest

from benchmarks.accuracy.words import keeps_clue, play_every_game
from stats.wordle.guessing.routes import first_clues, play, stored_strategy
from stats.wordle.guessing.solver import best_strategy
from stats.wordle.wordlists import answer_pool


def test_the_stored_strategy_wins_every_game_fairly():
    turns = play_every_game(stored_strategy(), answer_pool())
    assert sum(turns) <= 7920
    assert max(turns) == 5


def test_the_stored_hard_strategy_is_the_best_possible():
    assert sum(play_every_game(stored_strategy(hard=True), answer_pool(), hard=True)) == 8122


def test_words_outside_the_pool_are_played_from_the_colours_alone():
    strays = ["guano", "snafu", "kazoo", "laser", "salet", "hills", "zills", "qqqqq"]
    routes = {word: [clue.guess for clue in play(stored_strategy(), word)] for word in strays}
    play_every_game(stored_strategy() | routes, [*answer_pool(), *strays])
    assert routes["salet"] == ["salet"]


def test_a_stray_keeps_to_hard_mode():
    route = play(best_strategy("salet", answer_pool()[::20], hard=True), "hills", hard=True)
    assert route[-1] == ("hills", "GGGGG")
    assert all(keeps_clue(c.guess, *old) for turn, c in enumerate(route) for old in route[:turn])


def test_first_clues_of_one_colour():
    strategy = {
        "least": ("least",),
        "stale": ("least", "stale"),  # greens and yellows
        "leggy": ("least", "leggy"),
        "lemon": ("least", "leggy", "lemon"),
        "child": ("least", "child"),
        "crown": ("least", "crown"),  # no colour
    }
    assert first_clues(strategy) == [
        (1, "Y", 1, 1),
        (2, "G", 2, pytest.approx(1.5)),
        (5, "G", 1, 0),
    ]
