"""The analysis of "What makes a Wordle hard?" (methods v1), on any outcome."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import expm1
from statistics import fmean
from typing import NamedTuple

import numpy as np

from stats.wordle.difficulty import inference
from stats.wordle.difficulty.inference import (
    Correlation,
    Estimate,
    Floats,
    Regression,
    standardised,
)
from stats.wordle.difficulty.predictors import Ingredients, Lexicon, Predictors
from stats.wordle.frequency import zipf
from stats.wordle.guessing.routes import OPENER, play
from stats.wordle.guessing.solver import greedy_strategy
from stats.wordle.wordlists import answer_pool

POOL_THROUGH = 1764
FEWEST_ROWS = 30
_FEWEST_IN_GROUP = 5


class Study(NamedTuple):
    model: Regression
    with_familiarity: Regression | None
    """Fitted on the words that have a rating; None where they are too few."""
    rated: int
    correlations: dict[str, Correlation]
    contrasts: dict[str, Estimate]
    """Strokes: the words with each ingredient, less those without."""
    costs: dict[str, Estimate]
    """The share that each ingredient adds to the score, with the others held fixed."""


class Commonness(NamedTuple):
    answers: int
    answers_zipf: float
    pool_zipf: float
    p_value: float
    """The chance of so wide a gap, either way, if answers were drawn from the pool at random."""


def study_pool(answers: Mapping[int, str]) -> list[str]:
    later = (word for puzzle, word in answers.items() if puzzle <= POOL_THROUGH)
    return sorted({*answer_pool(), *later})


def first_appearances(answers: Mapping[int, str]) -> dict[int, str]:
    first = {word: puzzle for puzzle, word in sorted(answers.items(), reverse=True)}
    return dict(sorted((puzzle, word) for word, puzzle in first.items()))


def solver_turns(words: Iterable[str], pool: Sequence[str]) -> dict[str, float]:
    """Use the greedy solver, which anyone can rebuild from its one-line rule."""
    strategy = greedy_strategy(OPENER, pool)
    return {word: len(strategy.get(word) or play(strategy, word)) for word in words}


def merge_senses(ratings: Iterable[tuple[str, float, int]]) -> dict[str, float]:
    """Turn (word, rating from 1 to 7, raters) for each sense into one rating from 0 to 100."""
    senses = defaultdict(list)
    for word, rating, raters in ratings:
        senses[word].append(((rating - 1) / 6 * 100, raters))
    return {word: fmean(*zip(*rated, strict=True)) for word, rated in senses.items()}


def run_study(
    outcomes: Mapping[str, float], lexicon: Lexicon, familiarity: Mapping[str, float], *, seed: int
) -> Study:
    """Explain the outcome of each word, of which there should be `FEWEST_ROWS` or more."""
    outcome = np.array(list(outcomes.values()), dtype=float)
    described = [lexicon.predictors(word) for word in outcomes]
    predictors = _columns(Predictors._fields, described)
    ingredients = _columns(Ingredients._fields, list(map(Ingredients.of, outcomes, described)))
    pairs = {name: (column, outcome) for name, column in predictors.items()}

    rated = np.array([word in familiarity for word in outcomes])
    second = None
    if rated.sum() >= FEWEST_ROWS:
        ratings = np.array([familiarity[word] for word in outcomes if word in familiarity])
        complete = {name: column[rated] for name, column in predictors.items()}
        second = _standardised_fit(complete | {"familiarity": ratings}, outcome[rated], seed)
        pairs["familiarity"] = ratings, outcome[rated]

    split = {
        name: has
        for name, has in ingredients.items()
        if _FEWEST_IN_GROUP <= has.sum() <= len(has) - _FEWEST_IN_GROUP
    }
    log_fit = inference.regress(split, np.log(outcome), seed=seed)
    return Study(
        model=_standardised_fit(predictors, outcome, seed),
        with_familiarity=second,
        rated=int(rated.sum()),
        correlations=inference.correlate(pairs, seed=seed),
        contrasts={
            name: inference.contrast(outcome[has == 1], outcome[has == 0], seed=seed)
            for name, has in split.items()
        },
        costs={name: Estimate(*map(expm1, cost)) for name, cost in log_fit.coefficients.items()},
    )


def explain(word: str, lexicon: Lexicon, costs: Mapping[str, Estimate]) -> list[str]:
    """Name the word's ingredients that add to the score, the dearest first."""
    has = Ingredients.of(word, lexicon.predictors(word))._asdict()
    dearest = sorted(costs, key=lambda name: -costs[name].value)
    return [name for name in dearest if has[name] and costs[name].value > 0]


def commonness(answers: Sequence[str], pool: Sequence[str], *, seed: int) -> Commonness:
    """Compare different answers with the pool, to which any strays among them are added."""
    used = np.array([zipf(word) for word in answers])
    rest = np.array([zipf(word) for word in sorted(set(pool) - set(answers))])
    p_value = inference.difference_p(used, rest, seed=seed) if len(rest) > 1 else 1.0
    return Commonness(len(used), float(used.mean()), float(np.append(used, rest).mean()), p_value)


def _columns(names: Sequence[str], rows: Sequence[Sequence[float]]) -> dict[str, Floats]:
    return dict(zip(names, np.array(rows, dtype=float).T, strict=True))


def _standardised_fit(columns: Mapping[str, Floats], outcome: Floats, seed: int) -> Regression:
    scaled = {name: standardised(column) for name, column in columns.items()}
    return inference.regress(scaled, standardised(outcome), seed=seed)
