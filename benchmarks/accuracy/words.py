"""The figures behind docs/methods/words.md.

    python -m benchmarks.accuracy.words [--scores FILE] [--guesses FILE] [--words FILE]

Times are processor time. The scores are those of `tools.fit_difficulty`.
"""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time

import numpy as np

from bot.files.text.tables import read_columns
from stats.wordle.difficulty.predictors import Predictors
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.openers import score_set
from stats.wordle.guessing.review import review_game
from stats.wordle.guessing.sets import SET_SIZES, best_set
from stats.wordle.guessing.solver import best_strategy, greedy_strategy
from stats.wordle.wordlists import accepted_guesses, answer_pool
from tools.fit_difficulty import describe_days, design

TEST_DAYS = 311


def colours(guess, answer):
    """Mark a guess the slow way, sharing nothing with the solver."""
    spare = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    row = ""
    for g, a in zip(guess, answer, strict=True):
        row += "G" if g == a else "Y" if spare[g] > 0 else "B"
        spare[g] -= g != a
    return row


def keeps_clue(guess, earlier, row):
    marked = list(zip(earlier, row, strict=True))
    greens = all(new == old for new, (old, c) in zip(guess, marked, strict=True) if c == "G")
    return greens and Counter(old for old, c in marked if c != "B") <= Counter(guess)


def play_every_game(strategy, pool, *, hard=False):
    """Return each game's length, checking that guesses are legal and follow from colours alone."""
    legal, chosen = {*accepted_guesses(), *pool}, {}
    for answer in pool:
        seen = ()
        for guess in strategy[answer]:
            assert guess in legal
            assert chosen.setdefault(seen, guess) == guess, "it peeked at the answer"
            assert not hard or all(keeps_clue(guess, *clue) for clue in seen)
            seen += ((guess, colours(guess, answer)),)
        assert seen[-1][1] == "GGGGG"
    return [len(strategy[answer]) for answer in pool]


def timed(function, *arguments, **options):
    started = process_time()
    return function(*arguments, **options), process_time() - started


def fixed_sets():
    for size in SET_SIZES:
        words, seconds = timed(best_set, size, answer_pool(), GuessMeasure.PATTERNS)
        patterns = score_set(words, answer_pool()).patterns
        print(f"{' '.join(words).upper()}: {patterns:,} patterns, {seconds:.1f} s")


def reviews(path):
    """Honest luck should average one half."""
    games = read_columns(path, ("words", "score"))
    solved = [game["words"].split() for _, game in games if game["score"] in "123456"]
    rows = [row for words in solved for row in review_game(words, words[-1])]
    luck, skill = np.mean([row.luck for row in rows]), np.median([row.skill for row in rows])
    print(f"{len(rows):,} real guesses: mean luck {luck:.2f}, median skill {skill:.2f}")


def solvers(guesses):
    runs = [("search", best_strategy, {}), ("greedy", greedy_strategy, {})]
    if guesses:
        runs.append((f"search of {len(guesses):,} guesses", best_strategy, {"guesses": guesses}))
    for name, solver, options in runs:
        for hard in (False, True):
            strategy, seconds = timed(solver, "salet", answer_pool(), hard=hard, **options)
            turns = play_every_game(strategy, answer_pool(), hard=hard)
            mode = "hard" if hard else "normal"
            print(f"SALET, {name}, {mode}: {sum(turns):,}, worst {max(turns)}, {seconds:.1f} s")


def prediction(scores):
    columns, means = describe_days(scores)
    fitted, later = means[:-TEST_DAYS], means[-TEST_DAYS:]
    print(f"Fitted on the first {len(fitted)} days, tested on the last {len(later)}:")
    for names in (["spelling"], Predictors._fields, [*Predictors._fields, "zipf"], columns):
        table = design([columns[name] for name in names])
        errors = later - table[-TEST_DAYS:] @ np.linalg.lstsq(table[:-TEST_DAYS], fitted)[0]
        r_squared, miss = 1 - (errors**2).mean() / later.var(), np.abs(errors).mean()
        print(f"  R² {r_squared:.2f}, mean miss {miss:.2f}: {', '.join(names)}")


def main():
    parser = argparse.ArgumentParser(description="Measure the searches, the model and the review.")
    parser.add_argument("--scores", type=Path)
    parser.add_argument("--words", type=Path, help="real games, with columns words and score")
    parser.add_argument("--guesses", type=Path, help="another list of guesses, one a line")
    options = parser.parse_args()
    fixed_sets()
    solvers(options.guesses and options.guesses.read_text().lower().split())
    if options.scores:
        prediction(options.scores)
    if options.words:
        reviews(options.words)


if __name__ == "__main__":
    main()
