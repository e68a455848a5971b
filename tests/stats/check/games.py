"""Simulated records for the check's tests."""

from functools import cache

import numpy as np

from bot.model.record import Result
from stats.check.players import CASUAL, Simulator, peek
from stats.check.positions import PlayedGame
from stats.wordle.puzzles import score_of
from stats.wordle.wordlists import answer_pool

ANSWERS = answer_pool() * 2


@cache
def every_game(style):
    """Return a grid for each of `ANSWERS`."""
    rng = np.random.default_rng(0)
    player = Simulator(style)
    return np.array([player.play(word, rng) for word in ANSWERS], dtype=object)


def _draw(days, seed):
    return np.random.default_rng(seed).choice(len(ANSWERS), days)


def answers(days, *, seed=0):
    """Return the answers behind `honest` or `peeking` with the same seed."""
    return [ANSWERS[game] for game in _draw(days, seed)]


def honest(days, *, seed=0, style=CASUAL):
    return every_game(style)[_draw(days, seed)].tolist()


def peeking(days, *, share, rows, seed=0):
    rng = np.random.default_rng([seed, 1])
    return [
        peek(grid, row=rng.choice(rows)) if rng.random() < share else grid
        for grid in honest(days, seed=seed)
    ]


def games(grids, words=None):
    words = words or [None] * len(grids)
    return [
        PlayedGame(900, score_of(grid), grid, word) for grid, word in zip(grids, words, strict=True)
    ]


def results(grids):
    return [Result(puzzle, score_of(grid), grid=grid) for puzzle, grid in enumerate(grids, 300)]
