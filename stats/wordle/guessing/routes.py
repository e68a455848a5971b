"""Games played by a strategy, and the strategy that ships ready-made."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from statistics import fmean
from typing import NamedTuple

from stats.wordle.clues import Clue, candidates, playable
from stats.wordle.feedback import feedback, feedback_table, row_of
from stats.wordle.guessing.measures import GuessMeasure
from stats.wordle.guessing.openers import score_guesses
from stats.wordle.guessing.solver import Strategy
from stats.wordle.wordlists import accepted_guesses

OPENER = "salet"


class FirstClue(NamedTuple):
    """The games whose first clue shows so many squares of one colour, and none of the other."""

    squares: int
    colour: str
    words: int
    turns_after: float


def strategy_file(*, hard: bool) -> Traversable:
    return files("stats").joinpath("data", "strategy_hard.txt" if hard else "strategy.txt")


@cache
def stored_strategy(*, hard: bool = False) -> Strategy:
    """Return the best found for the 2,315; `python -m tools.build_strategy` rebuilds it."""
    lines = strategy_file(hard=hard).read_text(encoding="ascii").splitlines()
    return {route[-1]: tuple(route) for route in map(str.split, lines)}


def stored_route(word: str, *, hard: bool = False) -> list[Clue]:
    return play(stored_strategy(hard=hard), word, hard=hard)


def play(strategy: Strategy, word: str, *, hard: bool = False) -> list[Clue]:
    """Play any word, knowing only the colours.

    Once no word of the strategy's pool fits them, it turns to all the accepted words that do,
    and takes the guess with the most bits.
    """
    if word in strategy:
        return [Clue(guess, feedback(guess, word)) for guess in strategy[word]]
    clues: list[Clue] = []
    expected, others = list(strategy), list(dict.fromkeys([*accepted_guesses(), word]))
    while not clues or clues[-1].guess != word:
        if expected:
            guess = strategy[expected[0]][len(clues)]
        elif len(others) <= 2:
            guess = others[0]
        else:
            board = score_guesses(
                [*others, *playable(accepted_guesses(), clues, hard=hard)], others
            )
            guess = board.best(GuessMeasure.BITS, 1)[0].word
        clues.append(Clue(guess, feedback(guess, word)))
        expected, others = candidates(expected, clues[-1:]), candidates(others, clues[-1:])
    return clues


def first_clues(strategy: Strategy) -> list[FirstClue]:
    """Compare first clues of greens alone with those of yellows alone."""
    routes = list(strategy.values())
    turns = defaultdict(list)
    patterns = feedback_table(routes[0][:1], list(strategy))[0].tolist()
    for route, pattern in zip(routes, patterns, strict=True):
        shown = row_of(pattern).replace("B", "")
        if len(set(shown)) == 1:
            turns[len(shown), shown[0]].append(len(route) - 1)
    return [FirstClue(*kind, len(after), fmean(after)) for kind, after in sorted(turns.items())]
