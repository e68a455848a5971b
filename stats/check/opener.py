"""A player's habitual opener, from their first rows and those days' answers.

This is the forward pass of a hidden Markov model. The state is a word, with how often the player
strays from it, or else no habit at all. A stray day, and a day with no habit, looks like a
stranger's.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from stats.check.positions import PlayedGame
from stats.wordle.feedback import feedback_table, pattern_of
from stats.wordle.vocabulary import opener_prior

CHANGES = 0.02
"""The share of days on which a habit is chosen afresh."""
STRAYS = np.array([[0.03], [0.3]])
NO_HABIT = 0.5
SURE_ENOUGH = 0.9
RECENT_GAMES = 50
"""Earlier games say next to nothing about today's habit."""


class HabitualOpener(NamedTuple):
    word: str
    confidence: float
    """The chance that this word is the habit. The player may not use it every day."""


def likely_opener(games: Sequence[PlayedGame]) -> HabitualOpener | None:
    """Return one player's opener as of their last game, or None if no word is likely enough."""
    *_, latest = None, *openers_by_day(_telling(games)[-RECENT_GAMES:])
    return latest if latest and latest.confidence >= SURE_ENOUGH else None


def openers_by_day(games: Sequence[PlayedGame]) -> Iterator[HabitualOpener]:
    """Yield the likeliest opener after each game that has a grid and a sure answer."""
    games = _telling(games)
    words, prior = list(opener_prior()), np.fromiter(opener_prior().values(), dtype=float)
    patterns = feedback_table(words, [str(game.answer) for game in games]).T
    fresh = np.tile(prior * (1 - NO_HABIT) / len(STRAYS), (len(STRAYS), 1))
    habits, no_habit = fresh, NO_HABIT
    for game, given in zip(games, patterns, strict=True):
        habits = (1 - CHANGES) * habits + CHANGES * fresh
        no_habit = (1 - CHANGES) * no_habit + CHANGES * NO_HABIT
        fits = given == pattern_of(str(game.grid)[:5])
        if fits.any():  # or else the row was miscopied
            habits *= STRAYS + (1 - STRAYS) * fits / (prior @ fits)
        total = habits.sum() + no_habit
        habits, no_habit = habits / total, no_habit / total
        by_word = habits.sum(axis=0)
        yield HabitualOpener(words[by_word.argmax()], float(by_word.max()))


def _telling(games: Sequence[PlayedGame]) -> list[PlayedGame]:
    return [game for game in games if game.grid and game.sure_answer]
