"""The one handicap that every reply shows."""

import numpy as np
from numpy.typing import NDArray

from bot.model.record import Record
from stats.standings.golf import round_of
from stats.standings.strokes import strokes_gained


def handicaps(record: Record, puzzle: int) -> NDArray[np.float64]:
    """Return each of `record.players`' strokes over par a day, in the round that holds a puzzle.

    They are fixed by the play before that round of golf, so in a group's first round all are 0.
    A newcomer gets the group's average.
    """
    start = round_of(puzzle, holes=record.group.golf_holes).start
    known = np.array([not player.anonymous for player in record.players], dtype=bool)
    earlier = record.scores(last=start - 1).table * known[:, None]
    return strokes_gained(earlier, record.group.x_cost).handicap
