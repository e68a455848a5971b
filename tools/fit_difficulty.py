"""Refit the model behind expected guesses.

    python -m tools.fit_difficulty --scores FILE

The scores are as `birdie study --scores` reads them, with a `word` column.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from bot.files.word_data import read_daily_scores
from stats.wordle.difficulty.expected import MODEL_FILE, Model, features


def describe_days(path):
    """Return the features (by name) and the mean score of each day, in order of date."""
    days, words = read_daily_scores(path)
    rows = [features(words[puzzle]) for puzzle in sorted(words)]
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    return columns, np.array([days[puzzle].average for puzzle in sorted(words)])


def design(columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def main():
    parser = argparse.ArgumentParser(description="Refit the model behind expected guesses.")
    parser.add_argument("--scores", type=Path, required=True)
    options = parser.parse_args()
    columns, means = describe_days(options.scores)
    intercept, *weights = np.linalg.lstsq(design(list(columns.values())), means)[0].round(5)
    model = Model(
        credit="Fitted to NYT WordleBot's daily scores",
        typical=means.mean().round(3),
        intercept=intercept,
        coefficients=dict(zip(columns, weights, strict=True)),
    )
    MODEL_FILE.write_text(json.dumps(model._asdict(), indent=1) + "\n")
    print(f"Fitted {len(means):,} days and wrote {MODEL_FILE}")


if __name__ == "__main__":
    main()
