"""Sets a bet's odds: the fastest growth against a suspect that no honest style can profit from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax

from stats.check.bets import Book
from stats.check.players import peek, score_of
from stats.check.positions import ROWS, describe
from stats.wordle.puzzles import MISS

Play = Mapping[str, float]
"""A way of playing, as the chance of each grid."""

_RIDGE = 1e-3  # keeps the odds smooth between the positions that the fitted styles reach
_WITHOUT_GRIDS = 0.25  # how much growth on scores alone counts in the choice of odds
_SHARPNESS = 150
_SEARCH: Any = {"maxiter": 1500, "maxcor": 50, "ftol": 1e-10, "gtol": 1e-6}
_DIGITS = 4


class Suspect(NamedTuple):
    share: float
    """Of the first pot."""
    play: Play
    attendance: float = 1.0


def play_of(grids: Iterable[str]) -> Play:
    counts = Counter(grids)
    total = counts.total()
    return {grid: count / total for grid, count in counts.items()}


def luckier(play: Play, odds: Sequence[float]) -> Play:
    """Reweigh games so that the odds of finishing on rows 2, 3 and on are multiplied as given."""
    before = np.bincount(list(map(score_of, play)), list(play.values()), MISS + 1)
    after, left = before.copy(), 1 - before[1]
    for row in range(2, MISS):
        finish = before[row] * odds[min(row - 2, len(odds) - 1)]
        after[row] = left * finish / (finish + before[row + 1 :].sum()) if finish else 0
        left -= after[row]
    after[MISS] = left
    scale = (after / np.maximum(before, 1e-12)).tolist()
    return {grid: chance * scale[score_of(grid)] for grid, chance in play.items()}


def peeking(play: Play, *, share: float, rows: Sequence[int]) -> Play:
    """Return the play of someone who, on a share of days, types the answer on one of `rows`."""
    mixed: defaultdict[str, float] = defaultdict(float)
    for grid, chance in play.items():
        mixed[grid] += chance * (1 - share)
        for row in rows:
            mixed[peek(grid, row=row)] += chance * share / len(rows)
    return mixed


def fit_book(
    honest: Sequence[Play], suspects: Sequence[Suspect], *, ace: float, caution: float = 1.0
) -> Book:
    """Return a bet for each suspect. Every honest style is granted an ace with chance `ace`.

    Two or more guesses can be combined in more ways than can be simulated, so every grid that
    ends on row 3 or later is taken to be `caution` times as likely as it was found to be.
    """
    finishes = _Finishes([*honest, *(suspect.play for suspect in suspects)])
    # Grids may be missing for the worse scores alone, as when only good days are pasted.
    limits = np.array(
        [finishes.chances(play, grids_to=row) for play in honest for row in range(1, ROWS + 1)]
    )
    limits[:, finishes.scores == 1] = ace
    limits[:, (finishes.scores > 2) & ~finishes.features[:, :ROWS].any(axis=1)] *= caution
    stakes, odds = [], []
    for suspect in suspects:
        wanted = (1 - _WITHOUT_GRIDS) * finishes.chances(suspect.play, grids_to=ROWS)
        wanted += _WITHOUT_GRIDS * finishes.chances(suspect.play, grids_to=1)
        fitted = _best_odds(finishes.features, wanted * suspect.attendance, limits).round(_DIGITS)
        odds.append(fitted)
        stakes.append((limits @ np.exp(finishes.features @ fitted)).max())
    shares = np.array([suspect.share for suspect in suspects])
    rounded_up = np.ceil(np.array(stakes) * 10**_DIGITS) / 10**_DIGITS
    return Book(shares, rounded_up, np.array(odds))


class _Finishes:
    """The distinct early finishes in some plays, with and without their grids."""

    def __init__(self, plays: Sequence[Play]) -> None:
        grids = sorted({grid for play in plays for grid in play if score_of(grid) <= ROWS})
        scores = [*range(1, ROWS + 1), *map(score_of, grids)]
        described = describe(scores, [*[None] * ROWS, *grids])
        self.features, firsts, places = np.unique(
            described, return_index=True, return_inverse=True, axis=0
        )
        self.scores = np.array(scores)[firsts]
        self._by_score = places[:ROWS].tolist()
        self._by_grid = dict(zip(grids, places[ROWS:].tolist(), strict=True))

    def chances(self, play: Play, *, grids_to: int) -> NDArray[np.float64]:
        """Return the chance of each finish, if scores above `grids_to` come without a grid."""
        chances = np.zeros(len(self.features))
        for grid, chance in play.items():
            if (score := score_of(grid)) <= ROWS:
                place = self._by_grid[grid] if score <= grids_to else self._by_score[score - 1]
                chances[place] += chance
        return chances


def _best_odds(
    features: NDArray[np.float64], wanted: NDArray[np.float64], limits: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Maximise the expected log return under `wanted`, with no row of `limits` gaining.

    The unknowns are the stake's log-odds, then the coefficients of the payouts. These are scaled
    so that the best-paid row of `limits` just wins its stake back.
    """
    # Each kind of finish starts with a column of ones, which sets its level and goes unpenalised.
    levels = np.unique(features.astype(bool).argmax(axis=1))
    ridge = np.full(features.shape[1], _RIDGE)
    ridge[levels] = 0
    lost = 1 - wanted.sum()

    def loss(unknowns: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        stake, odds = expit(unknowns[0]), unknowns[1:]
        payouts = np.exp(features @ odds)
        earned = limits @ payouts
        sharpened = _SHARPNESS * np.log(earned)  # for a smooth stand-in for the largest
        earned_slopes = (softmax(sharpened) / earned) @ limits * payouts @ features
        payouts /= np.exp(logsumexp(sharpened) / _SHARPNESS)
        returns = 1 - stake + stake * payouts
        growth = wanted @ np.log(returns) + lost * np.log1p(-stake) - stake * ridge @ odds**2
        by_stake = (wanted / returns) @ (payouts - 1) - lost / (1 - stake) - ridge @ odds**2
        pull = wanted * payouts / returns
        by_odds = pull @ features - pull.sum() * earned_slopes - 2 * ridge * odds
        return -growth, -stake * np.append(by_stake * (1 - stake), by_odds)

    start = np.zeros(features.shape[1])
    kinds = features[:, levels]
    start[levels] = np.log((wanted @ kinds + 1e-6) / (limits @ kinds + 1e-6).max(axis=0))
    bounds = [(-5, 2), *[(-12, 12)] * len(start)]
    found = minimize(loss, np.append(-2, start), jac=True, bounds=bounds, options=_SEARCH).x
    odds = found[1:]
    odds[levels] += np.log(expit(found[0]) / (limits @ np.exp(features @ odds)).max())
    return odds
