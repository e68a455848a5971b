"""Simulated records for the check's tests."""

from functools import cache

import numpy as np

from bot.model.record import Result
from stats.check.players import CASUAL, Simulator, peek, score_of
from stats.wordle.wordlists import answer_pool


@cache
def every_game(style):
    rng = np.random.default_rng(0)
    player = Simulator(style)
    return np.array([player.play(word, rng) for word in answer_pool() * 2], dtype=object)


def honest(days, *, seed=0, style=CASUAL):
    return np.random.default_rng(seed).choice(every_game(style), days).tolist()


def peeking(days, *, share, rows, seed=0):
    rng = np.random.default_rng([seed, 1])
    return [
        peek(grid, row=rng.choice(rows)) if rng.random() < share else grid
        for grid in honest(days, seed=seed)
    ]


def results(grids):
    return [Result(puzzle, score_of(grid), grid=grid) for puzzle, grid in enumerate(grids, 300)]
