"""Missed days, and how many of them count against a player.

Attendance cannot tell someone who hides bad days from someone who was busy, but their scores can:
the busy player still posts bad ones. So a missed day is charged as the worst score there is, and
excused as far as the player has posted their share of bad scores.

A table has a row for each player and a column for each day. Lower scores are better, in any unit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

LONGEST_ABSENCE = 3
"""Days of one absence that count as missed. The rest is a holiday, or a retirement."""
FAIR_SHARE = 0.8
"""Of the field's rate of bad scores. It leaves room for being better than the field."""
_BAD_QUANTILES = 0.75, 0.92  # where a Wordle's 5 and 6 fall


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
) -> Absences:
    """Find the missed days. Only a day that is `over`, and that someone played, can be missed.

    Days before a player's first game are missed only by `regulars`, who were playing already.
    `bad` holds the scores from which a day is poor and very poor: by default the field's worst
    quarter and twelfth. Someone with no score as bad as the last is excused nothing. `loss` is
    the score from which a game is lost, if there is one.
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
    days_missed = np.count_nonzero(missed, axis=1)

    def posted_and_usual(level: float) -> tuple[NDArray[Any], NDArray[Any]]:
        posted = np.count_nonzero(played & (scores >= level), axis=1)
        return posted, posted.sum() / games.sum() * (games + days_missed)

    levels = np.quantile(scores[played], _BAD_QUANTILES) if bad is None else bad
    shares = [
        own / np.maximum(FAIR_SHARE * usual, 1) for own, usual in map(posted_and_usual, levels)
    ]
    unexcused = days_missed * (1 - np.min(shares, axis=0))
    # Losses can be too rare to ask for in proportion, so each one lacking costs just one day.
    own, usual = posted_and_usual(loss)
    charged = np.clip(np.maximum(unexcused, usual - own), 0, days_missed)
    return Absences(games, missed, (charged + 1e-9).astype(np.int64))
