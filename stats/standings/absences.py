"""Missed days, and how many of them count against a player.

Attendance cannot tell someone who hides bad days from someone who was busy, but their scores can:
the busy player still posts bad ones. So missed days are charged as the worst score there is, but
only as many as it takes to make up for the bad scores that a record lacks.

A table has a row for each player and a column for each day. Lower scores are better, in any unit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

LONGEST_ABSENCE = 3
"""Days of one absence that count as missed. The rest is a holiday, or a retirement."""
FAIR_SHARE = 0.75
"""Of the field's rate of bad scores. It leaves room for luck, and for being a little better."""
WORDLE_BAD = 4, 5, 6
_BAD_QUANTILES = 0.5, 0.75, 0.92  # where those fall
_MARGIN = 1.3
_PARTS = 6  # a stretch is any run of these parts of the span
_PRIOR_GAMES = 60  # at the field's level, in judging a player's strength


@dataclass(frozen=True, eq=False)
class Absences:
    """Each array has an entry, or a row, for each player."""

    games: NDArray[np.int64]
    missed: NDArray[np.bool_]
    charged: NDArray[np.int64]
    """How many of the missed days are not excused."""

    def charge(self, means: NDArray[Any], worst: float, *, steadying: float = 0) -> NDArray[Any]:
        """Return each player's mean once their charged days are counted as `worst`.

        `steadying` is the number of ordinary games that a shrunk mean already rests on.
        """
        weight = self.charged / np.maximum(self.games + steadying + self.charged, 1)
        return np.asarray(means + weight * (worst - means))


def absences(
    scores: NDArray[Any],
    played: NDArray[np.bool_],
    *,
    over: ArrayLike = True,
    regulars: ArrayLike = False,
    bad: Sequence[float] | None = None,
    loss: float = np.inf,
    longest: int = LONGEST_ABSENCE,
    share: float = FAIR_SHARE,
) -> Absences:
    """Find the missed days. Only a day that is `over`, and that someone played, can be missed.

    Days before a player's first game are missed only by `regulars`, who were playing already.
    `bad` holds the scores from which a day is middling, poor and very poor: by default the field's
    worst half, quarter and twelfth. `loss` is the score from which a game is lost, if any.
    A record is expected to hold a `share` of the field's rate of each.
    """
    games = np.count_nonzero(played, axis=1)
    held = played.any(axis=0)
    missed = np.zeros_like(played)
    if not held.any():
        return Absences(games, missed, np.zeros_like(games))

    days = np.arange(np.count_nonzero(held), dtype=np.int16)
    never = np.where(regulars, -1, -1 - longest).astype(np.int16).reshape(-1, 1)
    days_away = days - np.maximum.accumulate(np.where(played[:, held], days, never), axis=1)
    missed[:, held] = (days_away > 0) & (days_away <= longest)
    missed &= np.asarray(over, dtype=bool)

    cuts = np.flatnonzero(held)[np.arange(1, _PARTS) * len(days) // _PARTS]
    posted, away = _by_stretch(played, cuts), _by_stretch(missed, cuts)
    levels = np.quantile(scores[played], _BAD_QUANTILES) if bad is None else bad
    own = np.array([_by_stretch(played & (scores >= level), cuts) for level in (*levels, loss)])
    due = np.maximum(_due(own, posted), 1e-9)
    lacking = np.maximum(1 - own / (share * due), 0)
    # Some part of any record looks thin by luck, so a part is let off two standard deviations.
    luck = 2 * np.sqrt(due) * (np.arange(due.shape[-1]) > 0)
    # More days than could have been hidden, so that hiding loses; a hider thins a small field too.
    most = _MARGIN * lacking * due * games.sum() / np.maximum(games.sum() - games, 1)[:, None]
    charges = np.minimum(most - luck, np.minimum(2 * lacking, 1) * away).max(axis=2)
    charges[0] /= 3  # hiding a middling score gains little
    # A week is too short for rates: no very poor score costs one day, and no poor one costs all.
    spotless = np.where(own[1, :, 0], own[2, :, 0] == 0, np.inf)
    charged = np.clip(charges.max(axis=0), spotless, away[:, 0])
    return Absences(games, missed, (charged + 1e-9).astype(np.int64))


def _by_stretch(marks: NDArray[np.bool_], cuts: NDArray[Any]) -> NDArray[Any]:
    """Count each row's marks in every run of the parts between `cuts`, the whole span first."""
    parts = [np.count_nonzero(part, axis=1) for part in np.split(marks, cuts, axis=1)]
    runs = [parts[start:stop] for stop in range(_PARTS, 0, -1) for start in range(stop)]
    return np.transpose([sum(run) for run in runs])


def _due(own: NDArray[Any], posted: NDArray[Any]) -> NDArray[Any]:
    """Return the bad scores that go with a player's better ones, by level, player and stretch."""
    better = posted - own
    due: NDArray[Any] = better * (own.sum(axis=1) / np.maximum(better.sum(axis=1), 1))[:, None]
    # Few middling scores among the rest show strength, which hiding poor ones cannot mimic.
    middling, rest = (own[0] - own[1])[:, :1], better[1, :, :1]
    usual = (middling.sum() + 1) / (rest.sum() + 1)
    due[1:3] *= np.minimum((middling / usual + _PRIOR_GAMES) / (rest + _PRIOR_GAMES), 1)
    return due
