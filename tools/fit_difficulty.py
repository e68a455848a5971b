"""Refit the model behind expected guesses.

    python -m tools.fit_difficulty --scores FILE --openers FILE

The scores are as `birdie study --scores` reads them, with a `word` column. The openers have the
columns `word` and `normal`, the number of normal-mode games that began with the word.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

import numpy as np

from bot.files.text.tables import read_columns
from bot.files.word_data import read_daily_scores
from stats.wordle.difficulty.expected import MODEL_FILE, Model, features

PLAYERS = 1000
POPULAR = 300


def crowd_openers(path):
    """Share the simulated players among the most played openers."""
    rows = read_columns(path, ("word", "normal"))
    played = Counter({row["word"].lower(): int(row["normal"]) for _, row in rows})
    words, games = zip(*played.most_common(POPULAR), strict=True)
    seats = np.searchsorted(np.cumsum(games) / sum(games), (np.arange(PLAYERS) + 0.5) / PLAYERS)
    return dict(Counter(words[seat] for seat in seats))


def describe_days(path, openers):
    """Return the features (by name) and the mean score of each day, in order of date."""
    days, words = read_daily_scores(path)
    rows = [features(words[puzzle], openers) for puzzle in sorted(words)]
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    return columns, np.array([days[puzzle].average for puzzle in sorted(words)])


def design(columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def main():
    parser = argparse.ArgumentParser(description="Refit the model behind expected guesses.")
    parser.add_argument("--scores", type=Path, required=True)
    parser.add_argument("--openers", type=Path, required=True)
    options = parser.parse_args()
    openers = crowd_openers(options.openers)
    columns, means = describe_days(options.scores, openers)
    intercept, *weights = np.linalg.lstsq(design(list(columns.values())), means)[0].round(5)
    model = Model(
        credit="Fitted to NYT WordleBot's daily scores and most played openers",
        typical=means.mean().round(3),
        intercept=intercept,
        coefficients=dict(zip(columns, weights, strict=True)),
        openers=openers,
    )
    MODEL_FILE.write_text(json.dumps(model._asdict(), indent=1) + "\n")
    print(f"Fitted {len(means):,} days and wrote {MODEL_FILE}")


if __name__ == "__main__":
    main()
