"""Strokes gained: each player's skill with each day's difficulty taken out.

A score is the day's difficulty, less the player's skill, plus luck. Every day has a free
difficulty of its own, so only differences within a day count and choosing easy days gains nothing.
Skills are normal with an unknown spread, which shrinks short records towards the group. This is
the hierarchical model of Gelman et al., Bayesian Data Analysis, chapter 5, with the spread
averaged over a grid. It assumes steady skill, and that nobody hides their own bad games.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.standings.ranking import Z90, sum_of_squares, totals
from stats.wordle.puzzles import MISS, PAR

Floats = NDArray[np.float64]

MOST_EXACT = 250
"""The exact fit is cubic in players. A larger field gets one that is linear."""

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
    """A matrix; or in a large field, where players are all but independent, its diagonal."""
    compared: NDArray[np.int64]
    """Games on days when someone else played. Without any, `gained` says nothing."""
    field_average: float
    steadying: float
    """Each record is shrunk as if it held so many more games at the field's level."""

    @property
    def margin(self) -> Floats:
        """Half the width of the 90% interval around `gained`."""
        variances = self.covariance.diagonal() if self.covariance.ndim == 2 else self.covariance
        errors: Floats = np.sqrt(variances.clip(0))
        return Z90 * errors

    @property
    def handicap(self) -> Floats:
        """Strokes over par to expect in one game on an ordinary day; negative is under par."""
        return self.field_average - self.gained - PAR

    def gap_margin(self, one: int, other: int) -> float:
        """Return half the width of the 90% interval for the gap between two players."""
        spread = self.covariance
        if spread.ndim == 1:
            variance = spread[one] + spread[other]
        else:
            variance = spread[one, one] + spread[other, other] - 2 * spread[one, other]
        return Z90 * float(np.sqrt(max(variance, 0)))


class _Contrasts(NamedTuple):
    """What the scores say once each day's mean is taken out."""

    played: Floats
    """1 or 0 for each player and day."""
    field: Floats
    """Each day's players, and at least 1."""
    lead: Floats
    """Each player's total of strokes under the day's mean."""
    squares: float
    freedom: float


class _Fit(NamedTuple):
    gained: Floats
    covariance: Floats
    steadying: float


def strokes_gained(table: NDArray[np.int8], x_cost: float = MISS) -> Strokes:
    """Fit a table with a row for each player and a column for each day; 0 is not played."""
    played = (table > 0).astype(np.float64)
    games, players = played.sum(axis=1), played.sum(axis=0)
    field, day_totals = np.maximum(players, 1), totals(table, x_cost, axis=0)
    contrasts = _Contrasts(
        played,
        field,
        lead=played @ (day_totals / field) - totals(table, x_cost),
        squares=sum_of_squares(table, x_cost) - day_totals @ (day_totals / field),
        freedom=(field - 1).sum(),
    )
    fit = _exact_fit if len(table) <= MOST_EXACT else _large_fit
    gained, covariance, steadying = fit(contrasts, games / max(1, games.sum()))
    return Strokes(
        gained,
        covariance,
        compared=(played @ (players > 1)).astype(np.int64),
        field_average=float(day_totals.sum() + _PRIOR_GAMES * PAR) / (games.sum() + _PRIOR_GAMES),
        steadying=steadying,
    )


def _exact_fit(contrasts: _Contrasts, shares: Floats) -> _Fit:
    """Work along the directions that the data keep independent, for every spread at once."""
    played, field, lead, squares, freedom = contrasts
    # With the days eliminated, least squares is `meetings @ skill = lead`.
    scaled = played / np.sqrt(field)
    strength, directions = np.linalg.eigh(np.diag(played.sum(axis=1)) - scaled @ scaled.T)
    known = strength > 1e-8  # the rest: the overall level, and gaps between players who never met
    strength = strength * known
    signal = directions.T @ lead * known
    unexplained = squares - (signal[known] ** 2 / strength[known]).sum()
    luck = (unexplained + _PRIOR_GAMES) / (freedom - known.sum() + _PRIOR_GAMES)

    prior = _SPREADS[:, None] ** 2
    variances = 1 / (strength / luck + 1 / prior)
    means = variances * signal / luck
    weights = _spread_weights((means * signal / luck + np.log(variances / prior)).sum(axis=1) / 2)
    mean = weights @ means
    doubt = means - mean
    covariance = np.diag(weights @ variances) + (doubt.T * weights) @ doubt

    against_field = directions - shares @ directions
    steadying = luck / (weights @ _SPREADS**2)
    return _Fit(against_field @ mean, against_field @ covariance @ against_field.T, steadying)


def _large_fit(contrasts: _Contrasts, shares: Floats) -> _Fit:
    """Take the spread and the intervals from each player alone, and solve for the skills.

    Among hundreds the spread is well known, and no one rival's error matters. The solution is by
    conjugate gradients, with Jacobi's preconditioner.
    """
    from scipy.sparse import diags_array
    from scipy.sparse.linalg import LinearOperator, cg

    played, field, lead, squares, freedom = contrasts
    games, strength = played.sum(axis=1), played @ (1 - 1 / field)
    # Scores vary about their day's mean by skill and luck together.
    both = (squares + _PRIOR_GAMES) / (freedom + _PRIOR_GAMES)
    skills = np.minimum(_SPREADS**2, 0.9 * both)
    met = strength > 0
    variances = np.outer(skills, strength[met] ** 2) + np.outer(both - skills, strength[met])
    fits = -(lead[met] ** 2 / variances + np.log(variances)).sum(axis=1) / 2
    skill = float(_spread_weights(fits) @ skills)
    luck = both - skill
    steadying = luck / skill

    def meetings(values: Floats) -> Floats:
        product: Floats = (games + steadying) * values - played @ (values @ played / field)
        return product

    operator = LinearOperator((len(lead), len(lead)), meetings, dtype=np.float64)
    mean, _ = cg(operator, lead, rtol=1e-6, M=diags_array(1 / (strength + steadying)))
    return _Fit(mean - shares @ mean, luck / (strength + steadying), steadying)


def _spread_weights(log_likelihoods: Floats) -> Floats:
    """Return the posterior chance of each of the spreads."""
    logs = log_likelihoods - _STEPS**2 / 2
    weights: Floats = np.exp(logs - np.logaddexp.reduce(logs))
    return weights
