"""Who the bets are fitted on: the honest styles of each rung, and the suspects."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from stats.check.bets import Books
from stats.check.fitting import Play, Suspect, fit_book, luckier, peeking, play_of
from stats.check.players import EXPERT, SOLVER, STRONG_OPENERS, Simulator, Style
from stats.wordle.feedback import feedback_table, row_of
from stats.wordle.guessing.solver import best_strategy
from stats.wordle.wordlists import answer_pool

_PAIRS = ("crane moist", "slate corny", "stare cloud", "adieu story", "raise count", "audio stern")
_STRONG_PAIRS = ("parse clint", "soare clint", "crane split", "salet crony")
_TRIPLES = ("crane moist bulky", "stare cloud pinky", "raise count glyph", "slate corny humid")

HUMAN_STYLES = {
    "any word that fits": Style(),
    "best of four that fit": Style(STRONG_OPENERS, considers=4),
    "expert": EXPERT,
    "two openers": Style(_PAIRS, considers=4),
    "two openers, or a pounce": Style(_PAIRS, considers=4, pounces_at=10),
    "three openers": Style(_TRIPLES, considers=2),
}
SOLVER_STYLES = {
    "solver": SOLVER,
    "hard-mode solver": Style(STRONG_OPENERS, considers=None),
    "solver, popular openers": Style(considers=None, probes=True),
    "solver, two openers": Style(_STRONG_PAIRS, considers=None),
    "solver, two openers or a pounce": Style(_STRONG_PAIRS, None, probes=True, pounces_at=10),
    "solver, two openers or early pounce": Style(_STRONG_PAIRS, None, pounces_at=25),
    "solver, three openers": Style(_TRIPLES, considers=None, probes=True),
}

_LUCK = 1.1
"""Every simulated style is granted this much better odds of finishing on each row."""
_CAUTION = 1.1
_MARGIN_WITH_A_LIST = 1.3
"""More luck and caution for the last rung, since beyond it lies the gravest verdict."""
STRONGEST_PEOPLE = (1.5, 1.9, 2.5)
"""The odds that take an ordinary club from an average of 4.0 to 3.6, with 8% eagles."""
_ACE = 0.001
_LIST_SIZES = (1500, 1000, 700, 450)
_GAMES = 50_000
_PEEKS = (  # part of the pot, share of days with a peek, its rows, share of days posted
    (0.10, 0.05, (1,), 0.7),
    (0.03, 0.30, (1,), 1.0),
    (0.30, 0.10, (2,), 0.8),
    (0.04, 0.45, (2,), 1.0),
    (0.15, 0.70, (3,), 0.85),
    (0.30, 0.30, (2, 3, 4), 0.85),
    (0.04, 0.80, (2, 3, 4), 1.0),
    (0.04, 0.90, (3, 4), 1.0),
    (0.05, 0.20, (1, 2, 3), 0.9),
)


def simulate(style: Style, pools: Sequence[Sequence[str]], rng: np.random.Generator) -> Play:
    """Play every routine against every answer equally often, which leaves little to chance."""
    rounds = max(1, _GAMES // (len(style.routines) * sum(map(len, pools))))
    grids = []
    for pool in pools:
        for routine in style.routines:
            player = Simulator(replace(style, routines=(routine,)), pool)
            grids += [player.play(answer, rng) for answer in [*pool] * rounds]
    return play_of(grids)


def best_grids(opener: str) -> list[str]:
    """Return the grid for each answer under the best strategy that the solver finds."""
    return [
        "/".join(map(row_of, feedback_table(route, [answer])[:, 0].tolist()))
        for answer, route in sorted(best_strategy(opener, answer_pool()).items())
    ]


class Fit:
    """Simulates the honest styles once, then fits bets with any real people's grids."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.humans = {name: self._simulate(style) for name, style in HUMAN_STYLES.items()}
        self.solvers = {name: self._simulate(style) for name, style in SOLVER_STYLES.items()}
        self.solvers["best solver"] = play_of(best_grids("salet"))
        self._listers = {
            size: [self._simulate(style, size) for style in (*SOLVER_STYLES.values(), EXPERT)]
            for size in _LIST_SIZES
        }

    def books(self, real_grids: Iterable[str]) -> Books:
        people = play_of(real_grids)
        ordinary = _blend(people, self.humans["any word that fits"])
        peekers = [
            Suspect(pot, peeking(ordinary, share=days, rows=rows), posted)
            for pot, days, rows, posted in _PEEKS
        ]
        computer = Suspect(0.05, _blend(self.solvers["solver"], self.solvers["best solver"]))
        lister = Suspect(0.03, _blend(*self._listers[_LIST_SIZES[-2]][:2]), 0.85)
        humans = [luckier(people, STRONGEST_PEOPLE), *_lucky(self.humans.values())]
        solvers = [*humans, *_lucky(self.solvers.values())]
        by_size = {
            size: fit_book(
                [*solvers, *_lucky(plays, _MARGIN_WITH_A_LIST)],
                peekers,
                ace=max(_ACE, _MARGIN_WITH_A_LIST / size),
                caution=_MARGIN_WITH_A_LIST,
            )
            for size, plays in self._listers.items()
        }
        return Books(
            fit_book(humans, [*peekers, lister, computer], ace=_ACE),
            fit_book(solvers, [*peekers, lister], ace=_ACE, caution=_CAUTION),
            by_size,
        )

    def _simulate(self, style: Style, size: int | None = None) -> Play:
        words = answer_pool()
        if size is None:
            return simulate(style, [words], self._rng)
        pools = [self._rng.choice(words, size, replace=False).tolist() for _ in range(3)]
        return simulate(style, pools, self._rng)


def _lucky(plays: Iterable[Play], odds: float = _LUCK) -> list[Play]:
    return [luckier(play, [odds]) for play in plays]


def _blend(one: Play, other: Play) -> Play:
    return {grid: (one.get(grid, 0) + other.get(grid, 0)) / 2 for grid in {**one, **other}}
