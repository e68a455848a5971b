"""Regressions, correlations and contrasts, with SciPy's resampling behind every interval.

Intervals are 95% percentile intervals from resampling whole rows.
"""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats

BOOTSTRAPS = 1000
PERMUTATIONS = 1999
_BATCH = 200

Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Regression(NamedTuple):
    rows: int
    r_squared: float
    coefficients: dict[str, Estimate]


class Correlation(NamedTuple):
    rows: int
    rho: Estimate
    p_value: float
    adjusted_p: float
    """By Benjamini and Hochberg's method, over the correlations worked out together."""


def standardised(values: Floats) -> Floats:
    return (values - float(values.mean())) / (float(values.std()) or 1.0)


def regress(columns: Mapping[str, Floats], outcome: Floats, *, seed: int) -> Regression:
    """Fit by least squares, with an intercept. A column that never varies is left out."""
    varying = {name: column for name, column in columns.items() if np.ptp(column)}
    design = np.column_stack([np.ones(len(outcome)), *varying.values()])

    def fit(rows: NDArray[np.intp]) -> Floats:
        return np.asarray(np.linalg.lstsq(design[rows], outcome[rows])[0])

    everything = np.arange(len(outcome))
    fitted = fit(everything)
    low, high = stats.bootstrap(
        (everything,), fit, n_resamples=BOOTSTRAPS, vectorized=False, method="percentile", rng=seed
    ).confidence_interval
    estimates = np.column_stack([fitted, low, high])[1:].tolist()
    return Regression(
        len(outcome),
        float(1 - (outcome - design @ fitted).var() / outcome.var()) if np.ptp(outcome) else 0.0,
        {name: Estimate(*estimate) for name, estimate in zip(varying, estimates, strict=True)},
    )


def correlate(pairs: Mapping[str, tuple[Floats, Floats]], *, seed: int) -> dict[str, Correlation]:
    """Return Spearman's correlation, tested by permutation, for each pair in which both vary."""
    pairs = {name: (x, y) for name, (x, y) in pairs.items() if np.ptp(x) and np.ptp(y)}
    p_values = [_correlation_p(x, y, seed) for x, y in pairs.values()]
    adjusted = stats.false_discovery_control(p_values, method="bh").tolist()
    return {
        name: Correlation(len(x), _estimate(_spearman, x, y, paired=True, seed=seed), p, q)
        for (name, (x, y)), p, q in zip(pairs.items(), p_values, adjusted, strict=True)
    }


def contrast(one: Floats, other: Floats, *, seed: int) -> Estimate:
    """Return the difference between two groups' means."""
    return _estimate(_difference, one, other, paired=False, seed=seed)


def difference_p(one: Floats, other: Floats, *, seed: int) -> float:
    """Return the chance that a random split of both groups has means at least this far apart."""
    return _permutation_p(_difference, (one, other), "independent", seed)


def _correlation_p(x: Floats, y: Floats, seed: int) -> float:
    fixed = stats.rankdata(y)
    return _permutation_p(
        lambda x, axis: _pearson(x, fixed), (stats.rankdata(x),), "pairings", seed
    )


def _permutation_p(
    statistic: Callable[..., Floats],
    samples: tuple[Floats, ...],
    kind: Literal["independent", "pairings"],
    seed: int,
) -> float:
    """Return the share of shuffles whose statistic is at least as far from zero."""
    test = stats.permutation_test(
        samples,
        lambda *shuffled, axis: np.abs(statistic(*shuffled, axis)),
        permutation_type=kind,
        vectorized=True,
        n_resamples=PERMUTATIONS,
        batch=_BATCH,
        alternative="greater",
        rng=seed,
    )
    return float(test.pvalue)


def _estimate(
    statistic: Callable[..., Floats], x: Floats, y: Floats, *, paired: bool, seed: int
) -> Estimate:
    low, high = stats.bootstrap(
        (x, y),
        statistic,
        paired=paired,
        n_resamples=BOOTSTRAPS,
        batch=_BATCH,
        method="percentile",
        rng=seed,
    ).confidence_interval
    return Estimate(float(statistic(x, y, axis=-1)), float(low), float(high))


def _difference(x: Floats, y: Floats, axis: int) -> Floats:
    return np.asarray(x.mean(axis) - y.mean(axis))


def _spearman(x: Floats, y: Floats, axis: int) -> Floats:
    return _pearson(stats.rankdata(x, axis=axis), stats.rankdata(y, axis=axis))


def _pearson(x: Floats, y: Floats) -> Floats:
    """Correlate along the last axis. A resample that never varies gives 0, where SciPy's is NaN."""
    x, y = x - x.mean(axis=-1, keepdims=True), y - y.mean(axis=-1, keepdims=True)
    spread = np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))
    return np.asarray(np.vecdot(x, y) / np.where(spread, spread, 1))
