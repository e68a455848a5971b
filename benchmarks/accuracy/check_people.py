"""Real people's grades, and the share of peeks planted in their games that is caught."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stats.check.fitted import Fitted
from stats.check.players import peek
from stats.check.positions import PlayedGame
from stats.check.verdicts import Finding, Grade, History, Verdict, check
from stats.wordle.puzzles import score_of

ALPHA = 0.01
PLAYERS = 8
DAYS = 200
REGULAR = 160  # games in that many days
FIRST_PUZZLE = 1690
HONEST_START = 500
PEEKS = {
    "guess 1, on 5% of days": (0.05, [1]),
    "guess 2, on 10%": (0.1, [2]),
    "guess 3, on 30%": (0.3, [3]),
    "guess 3, every day": (1, [3]),
    "guess 2, 3 or 4, on a third": (1 / 3, [2, 3, 4]),
    "guess 2, 3 or 4, on a fifth": (0.2, [2, 3, 4]),
    "guess 4, every day": (1, [4]),
}


class Person(NamedTuple):
    name: str
    games: list[PlayedGame]
    fitted: Fitted
    """Without their games."""

    def judge(self, games: Sequence[PlayedGame]) -> Finding:
        return check(history_of(games), players=PLAYERS, alpha=ALPHA, ladder=self.fitted.ladder)

    def stretches(self, *, after: int = 0) -> list[slice]:
        """Return every `DAYS` days of regular play that follow at least `after` games."""
        days = np.array([game.puzzle for game in self.games])
        ends = np.searchsorted(days, days + DAYS)
        return [
            slice(start, end)
            for start, end in enumerate(ends.tolist())
            if start >= after and end - start >= REGULAR and days[start] + DAYS <= days[-1] + 1
        ]


def history_of(games: Sequence[PlayedGame]) -> History:
    puzzles = np.arange(games[0].puzzle, games[-1].puzzle + 1)
    scores = np.zeros(len(puzzles), dtype=np.int8)
    scores[[game.puzzle - puzzles[0] for game in games]] = [game.score for game in games]
    answers = {game.puzzle: game.answer for game in games if game.answer}
    return History.of(puzzles, scores, [game.grid for game in games], puzzles < 0, answers)


def print_people(people: Sequence[Person]) -> None:
    for form, hidden in (("with answers", {}), ("by colours", {"answer": None})):
        found = {
            person.name: person.judge([game._replace(**hidden) for game in person.games])
            for person in people
        }
        grades = Counter(finding.grade.value for finding in found.values())
        print(f"Real people, {form}: {dict(grades)}. The highest e-values:")
        for name in sorted(found, key=lambda name: -found[name].unaided.peak)[:4]:
            print(f"  {name:6} {math.exp(found[name].unaided.peak):9.1f} {found[name].grade}")


def print_power(people: Sequence[Person], trials: int, rng: np.random.Generator) -> None:
    regulars = [person for person in people if person.stretches()]
    print(f"Peeks in {DAYS} days of {len(regulars)} regulars, moved to puzzle {FIRST_PUZZLE}:")
    print("the share beyond unaided play / improbable, and how often answers change that grade")
    print(f"  {'':30} with answers  by colours    by scores     late start    changed")
    for name, habit in PEEKS.items():
        answers, colours, scores, late = [], [], [], []
        for person in regulars:
            stretches, later = person.stretches(), person.stretches(after=HONEST_START)
            for _ in range(trials):
                games = _plant(person.games, stretches[rng.integers(len(stretches))], *habit, rng)
                answers.append(person.judge(games))
                colours.append(person.judge([game._replace(answer=None) for game in games]))
                scores.append(person.judge([game._replace(grid=None) for game in games]))
                if later:
                    days = later[rng.integers(len(later))]
                    late.append(person.judge(_plant(person.games, days, *habit, rng, HONEST_START)))
        gained = _beyond(answers) & ~_beyond(colours)
        withdrawn = _beyond(colours) & ~_beyond(answers)
        cells = "   ".join(map(_caught, (answers, colours, scores, late)))
        print(f"  {name:30} {cells}   +{gained.mean():.2f} -{withdrawn.mean():.2f}", flush=True)


def _plant(
    games: Sequence[PlayedGame],
    days: slice,
    share: float,
    rows: Sequence[int],
    rng: np.random.Generator,
    honest: int = 0,
) -> list[PlayedGame]:
    """Return some days' games with peeks in them, after `honest` games without."""
    shift = FIRST_PUZZLE - games[days.start].puzzle
    planted = []
    for place in range(days.start - honest, days.stop):
        puzzle, _, grid, _ = games[place]
        if place >= days.start and rng.random() < share:
            grid = peek(grid, row=rows[rng.integers(len(rows))])
        planted.append(PlayedGame(puzzle + shift, score_of(grid), grid, games[place].sure_answer))
    return planted


def _beyond(findings: Sequence[Finding]) -> np.ndarray:
    return np.array([finding.grade is Grade.BEYOND_UNAIDED for finding in findings])


def _caught(findings: Sequence[Finding]) -> str:
    improbable = [finding.verdict is Verdict.IMPROBABLE for finding in findings]
    return f"{_beyond(findings).mean():.2f} / {np.mean(improbable):.2f}" if findings else " " * 11
