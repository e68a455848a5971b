"""How people did on each day, and the days that stopped them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from stats.wordle.puzzles import MISS

NEIGHBOURS = 7
"""Days on each side that a day is compared with."""
_FEWEST_LOST = 2  # in a small group, any lone X would be a wall


class Day(NamedTuple):
    players: int
    average: float
    lost: int

    @classmethod
    def of(cls, counts: Sequence[int]) -> "Day":
        """Take how many players scored 1 to 6 and X, of whom there is at least one."""
        strokes = sum(score * players for score, players in enumerate(counts, 1))
        return cls(sum(counts), strokes / sum(counts), counts[MISS - 1])


class Wall(NamedTuple):
    puzzle: int
    lost: float
    """The share of its players who scored X."""
    lost_nearby: float


def find_walls(days: Mapping[int, Day]) -> list[Wall]:
    """Return the days that lost players at twice their neighbours' rate or more, worst first."""
    walls = []
    for puzzle, day in days.items():
        around = range(puzzle - NEIGHBOURS, puzzle + NEIGHBOURS + 1)
        nearby = [days[other] for other in around if other != puzzle and other in days]
        players, lost = sum(near.players for near in nearby), sum(near.lost for near in nearby)
        if nearby and day.lost >= _FEWEST_LOST and day.lost * players >= 2 * lost * day.players:
            walls.append(Wall(puzzle, day.lost / day.players, lost / players))
    return sorted(walls, key=lambda wall: (-wall.lost, wall.puzzle))
