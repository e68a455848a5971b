"""The average that people are expected to score on a word.

A linear model of NYT's normal-mode daily mean (X is 7). `python -m tools.fit_difficulty`
refits it.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from stats.wordle.difficulty.crowd import crowd_average
from stats.wordle.difficulty.predictors import Lexicon
from stats.wordle.difficulty.spelling import spelling
from stats.wordle.frequency import zipf
from stats.wordle.puzzles import MISS
from stats.wordle.wordlists import answer_pool

MODEL_FILE = files("stats").joinpath("data", "difficulty.json")


class Model(NamedTuple):
    credit: str
    typical: float
    """The mean of the days that it was fitted on."""
    intercept: float
    coefficients: dict[str, float]


@cache
def stored_model() -> Model:
    return Model(**json.loads(MODEL_FILE.read_text(encoding="ascii")))


@cache
def pool_lexicon() -> Lexicon:
    """The 2,315 alone, so that a word's figures never depend on which answers are known."""
    return Lexicon(answer_pool())


def features(word: str) -> dict[str, float]:
    return pool_lexicon().predictors(word)._asdict() | {
        "zipf": zipf(word),
        "spelling": spelling(word).score,
        "crowd": crowd_average(word),
    }


def expected_guesses(word: str) -> float:
    """Predict for any five lower-case letters. Words unlike any real answer are a guess."""
    model = stored_model()
    values = features(word)
    total = sum(weight * values[name] for name, weight in model.coefficients.items())
    return min(model.intercept + total, float(MISS))
