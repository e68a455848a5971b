"""Strokes gained in a very large field, in a process of its own so that its memory shows."""

import multiprocessing
import os
import time

import numpy as np

from stats.standings.strokes import strokes_gained
from tests.support.standin.memory import peak_megabytes

RESULTS_EACH = 100
DAYS = 365


def fit(players):
    rng = np.random.default_rng(0)
    table = np.zeros((players, DAYS), np.int8)
    difficulty = rng.normal(0, 0.4, DAYS)
    for row in table:
        days = rng.choice(DAYS, RESULTS_EACH, replace=False)
        row[days] = rng.normal(rng.normal(4, 0.3) + difficulty[days]).round().clip(1, 7)
    strokes_gained(table[:1000])  # loads SciPy
    start = time.perf_counter()
    strokes_gained(table)
    return 1000 * (time.perf_counter() - start), peak_megabytes(os.getpid())


async def measure(bench):
    for players in (1_000,) if bench.quick else (2_500, 10_000):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            elapsed, megabytes = pool.apply(fit, [players])
        bench.row(f"{players:,} players of {RESULTS_EACH} results, ms", [elapsed], 1000)
        bench.row("    peak memory, MB", [megabytes], 400)
