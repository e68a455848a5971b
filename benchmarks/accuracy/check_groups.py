"""Honest groups of every kind, each playing a year, to count the check's false accusations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.check.attendance import breaks
from stats.check.design import HUMAN_STYLES, SOLVER_STYLES, STRONGEST_PEOPLE, best_grids
from stats.check.fitting import luckier, play_of
from stats.check.players import CASUAL, EXPERT, SOLVER, Simulator, Style, score_of
from stats.check.verdicts import History, Verdict
from stats.wordle.wordlists import answer_pool

DAYS = 365
PLAYERS = 10
_VERSIONS = 20  # games simulated for each answer, from which the players' games are drawn
_UNFITTED = {
    "casual, with a wide vocabulary": CASUAL,
    "a new opener daily": Style(answer_pool(), considers=8),
    "all open ADIEU": Style(("adieu",), considers=8),
    "all open FUZZY, hard-mode solver": Style(("fuzzy",), considers=None),
    "all open CONES TRIAL DUMPY, solver": Style(("cones trial dumpy",), considers=None),
    "all open TRAIN CLOSE or pounce": Style(("train close",), considers=8, pounces_at=20),
    "all open SLANT PRICE or pounce, solver": Style(("slant price",), None, pounces_at=50),
}


class Honest(NamedTuple):
    """A kind of honest group."""

    name: str
    grids: NDArray[np.object_]
    """By version and answer."""
    scores: NDArray[np.int8]
    accused_from: Verdict = Verdict.ANSWER_LIST
    first_puzzle: int | None = None
    """Set where the answers are those of real days, in order."""
    posts: Sequence[float] = (1,) * 7
    """The chance that a game is posted, by score from 1 to X."""
    grids_to: int = 7
    """Worse scores come without a grid."""
    players: int = PLAYERS

    @classmethod
    def of(cls, name: str, versions: Sequence[Sequence[str]], **options) -> "Honest":
        scores = [[score_of(grid) for grid in version] for version in versions]
        return cls(name, np.array(versions, dtype=object), np.array(scores, np.int8), **options)

    def year(self, rng: np.random.Generator) -> list[History]:
        """Play a year in which everyone meets the same answers."""
        versions, answers = self.scores.shape
        days = np.arange(DAYS) if self.first_puzzle else rng.permutation(answers)[:DAYS]
        games = rng.integers(versions, size=(self.players, DAYS)), days
        scores = self.scores[games]
        grids = np.where(scores <= self.grids_to, self.grids[games], None)
        table = scores * (rng.random(scores.shape) < np.array(self.posts)[scores - 1])
        puzzles = np.arange(DAYS) + (self.first_puzzle or 0)
        resting = breaks(table.any(axis=0))
        return [
            History.of(puzzles, row, own[row > 0].tolist(), resting)
            for row, own in zip(table, grids, strict=True)
        ]


def honest_groups(
    real_grids: Sequence[str], answers: Mapping[int, str], rng: np.random.Generator
) -> Iterator[tuple[str, list[Honest]]]:
    """Yield the kinds of group, a few at a time under a heading."""
    fitted = {name: _simulate(name, style, rng) for name, style in HUMAN_STYLES.items()}
    fitted |= {name: _simulate(name, style, rng) for name, style in SOLVER_STYLES.items()}
    strong = stronger("real games reweighed to 3.6", real_grids, rng)
    best = Honest.of("best solver, SALET", [best_grids("salet")])
    yield "Fitted styles", [*fitted.values(), best, strong]

    mixed = [version for kind in fitted.values() for version in kind.grids[:: _VERSIONS // 6]]
    unfitted = [_simulate(name, style, rng) for name, style in _UNFITTED.items()]
    unfitted += [Honest.of("a different style each day", mixed)]
    yield "Not fitted", [*unfitted, Honest.of("best solver, CRATE", [best_grids("crate")])]

    eagles, birdies = (1, 1, 0, 0, 0, 0, 0), (1, 1, 1, 0, 0, 0, 0)
    habits = {
        "posts only 4 or better": {"posts": (1, 1, 1, 1, 0, 0, 0)},
        "posts only 3 or better": {"posts": birdies},
        "posts only 2 or better": {"posts": eagles},
        "posts one day in five": {"posts": (0.2,) * 7},
        "posts every eagle, little else": {"posts": (1, 1, 0.3, 0.2, 0.1, 0.1, 0.1)},
        "scores alone": {"grids_to": 0},
        "grids only for 3 or better": {"grids_to": 3},
        "group of one": {"players": 1},
        "group of one, posts only 3 or better": {"players": 1, "posts": birdies},
        "group of one, posts only 2 or better": {"players": 1, "posts": eagles},
    }
    yield "Habits, at 3.6", [strong._replace(name=name, **how) for name, how in habits.items()]

    styles = {"expert": EXPERT, "solver": SOLVER, "hard solver": replace(SOLVER, probes=False)}
    yield (
        "Remembers past answers (only `improbable` accuses)",
        [
            _remembering(f"{name}, from puzzle {first}", style, answers, first, rng)
            for first in (max(answers) // 2, max(answers) + 1 - DAYS)
            for name, style in styles.items()
        ],
    )


def stronger(name: str, real_grids: Sequence[str], rng: np.random.Generator) -> Honest:
    """Draw from real games, the good ones more often."""
    play = luckier(play_of(real_grids), STRONGEST_PEOPLE)
    grids = np.array(list(play), dtype=object)
    return Honest.of(name, rng.choice(grids, (100, 2000), p=list(play.values())).tolist())


def _simulate(name: str, style: Style, rng: np.random.Generator) -> Honest:
    routines = style.routines
    styles = [replace(style, routines=(routine,)) for routine in routines]
    players = [Simulator(each) for each in (styles if len(styles) <= _VERSIONS else [style])]
    versions = players * (_VERSIONS // len(players))
    return Honest.of(name, [[one.play(word, rng) for word in answer_pool()] for one in versions])


def _remembering(
    name: str, style: Style, answers: Mapping[int, str], first: int, rng: np.random.Generator
) -> Honest:
    """Play real days knowing every past answer, and never surprised by a stray or a repeat."""
    days = []
    for puzzle in range(first, first + DAYS):
        used = {word for earlier, word in answers.items() if earlier < puzzle}
        player = Simulator(style, sorted({*answer_pool()} - used | {answers[puzzle]}))
        days.append([player.play(answers[puzzle], rng) for _ in range(_VERSIONS)])
    versions = list(zip(*days, strict=True))
    return Honest.of(name, versions, accused_from=Verdict.IMPROBABLE, first_puzzle=first)
