"""Strokes gained: each player's skill with each day's difficulty taken out.

A score is the day's difficulty, less the player's skill, plus luck. Every day has a free
difficulty of its own, so only differences within a day count and choosing easy days gains nothing.
Skills are normal with an unknown spread, which shrinks short records towards the group. This is
the hierarchical model of Gelman et al., Bayesian Data Analysis, chapter 5, with the spread
averaged over a grid. It assumes steady skill, and that nobody hides their own bad games.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stats.standings.ranking import Z90
from stats.wordle.puzzles import PAR

Floats = NDArray[np.float64]

# Vague starting beliefs, which play soon outweighs: skills spread by 0.2 strokes, give or take a
# factor of two; and, on the strength of ten games, the field plays to par with one stroke of luck.
_STEPS = np.linspace(-3.5, 3.5, 29)
_SPREADS = 0.2 * 2.0**_STEPS
_PRIOR_GAMES = 10


@dataclass(frozen=True, eq=False)
class Strokes:
    """Each array has an entry for each row of the table that was fitted."""

    gained: Floats
    """Strokes a game better than the field, in which players weigh by their games."""
    covariance: Floats
    compared: NDArray[np.int64]
    """Games on days when someone else played. Without any, `gained` says nothing."""
    field_average: float

    @property
    def margin(self) -> Floats:
        """Half the width of the 90% interval around `gained`."""
        errors: Floats = np.sqrt(self.covariance.diagonal().clip(0))
        return Z90 * errors

    @property
    def handicap(self) -> Floats:
        """Strokes over par to expect in one game on an ordinary day; negative is under par."""
        return self.field_average - self.gained - PAR

    def too_close(self, one: int, other: int) -> bool:
        """Say whether the 90% interval for the gap between two players includes zero."""
        spread = self.covariance
        variance = spread[one, one] + spread[other, other] - 2 * spread[one, other]
        return bool((self.gained[one] - self.gained[other]) ** 2 <= Z90**2 * variance)


def strokes_gained(table: NDArray[np.int8]) -> Strokes:
    """Fit a table with a row for each player and a column for each day; 0 is not played."""
    games = np.count_nonzero(table, axis=1)
    scores = table[:, np.count_nonzero(table, axis=0) > 1].astype(np.float64)
    played = np.sign(scores)
    compared, field = played.sum(axis=1), played.sum(axis=0)
    lead = (scores.sum(axis=0) / field - scores) * played

    # With the days eliminated, least squares is `meetings @ skill = lead.sum(axis=1)`.
    meetings = np.diag(compared) - (played / field) @ played.T
    strength, directions = np.linalg.eigh(meetings)
    known = strength > 1e-8  # the rest: the overall level, and gaps between players who never met
    strength = strength * known
    signal = directions.T @ lead.sum(axis=1) * known

    unexplained = (lead**2).sum() - (signal[known] ** 2 / strength[known]).sum()
    freedom = field.sum() - len(field) - known.sum()
    luck = (unexplained + _PRIOR_GAMES) / (freedom + _PRIOR_GAMES)
    mean, covariance = _posterior(strength / luck, signal / luck)

    total = int(games.sum())
    against_field = directions - games / max(1, total) @ directions
    return Strokes(
        gained=against_field @ mean,
        covariance=against_field @ covariance @ against_field.T,
        compared=compared.astype(np.int64),
        field_average=(int(table.sum()) + _PRIOR_GAMES * PAR) / (total + _PRIOR_GAMES),
    )


def _posterior(precision: Floats, signal: Floats) -> tuple[Floats, Floats]:
    """Return the mean and covariance of skills along directions that the data keep independent."""
    prior = _SPREADS[:, None] ** 2
    variances = 1 / (precision + 1 / prior)
    means = variances * signal
    fit = ((means * signal + np.log(variances / prior)).sum(axis=1) - _STEPS**2) / 2
    weights = np.exp(fit - fit.max())
    weights /= weights.sum()
    mean = weights @ means
    doubt = means - mean
    return mean, np.diag(weights @ variances) + (doubt.T * weights) @ doubt
