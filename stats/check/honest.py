"""Honest play: the chance that an ordinary player finishes on a row, and the words left there.

The chance is a logistic model for each row, in three forms: with the day's answer, from colours
alone, and from the row's number alone. It describes real people, good and bad together, so it
suits luck and must never accuse: a strong player beats it for years on end.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.check.particles import Knowledge
from stats.check.positions import PlayedGame, Positions, positions_before
from stats.wordle.frequency import zipf
from stats.wordle.vocabulary import opener_prior
from stats.wordle.wordlists import answer_pool

ROWS = 6
LATER_ROWS = range(2, ROWS + 1)


class Outlook(NamedTuple):
    """How things stood before each row (columns) of each game. Rows not played hold NaN."""

    finish_chance: NDArray[np.float64]
    words_left: NDArray[np.float64]
    """Of the original pool, and the answer. Also NaN where there is no grid to go on."""
    with_answer: NDArray[np.bool_]
    """The games in which every row was read with the answer."""


class HonestPlay(NamedTuple):
    """The fitted model. Each list has coefficients for each of `LATER_ROWS`."""

    by_row: NDArray[np.float64]
    """The chance of finishing on each row, once it is reached."""
    by_colours: list[NDArray[np.float64]]
    by_answer: list[NDArray[np.float64]]
    words_by_colours: list[NDArray[np.float64]]
    """For the log of the words left."""
    blind_ace: float
    """The chance of an ace, beyond that of the answer being a usual opener."""
    skill_spread: float
    """The standard deviation, between people, of the log odds of finishing."""

    def outlook(self, games: Sequence[PlayedGame]) -> Outlook:
        """Return the outlook before each row, which never depends on that row or later ones."""
        scores = np.array([game.score for game in games])
        chances = np.where(np.arange(ROWS) < scores[:, None], self.by_row, np.nan)
        words = np.full(chances.shape, np.nan)
        words[:, 0] = len(answer_pool())
        with_answer = np.array([bool(game.grid and game.sure_answer) for game in games], dtype=bool)
        for place in np.flatnonzero(with_answer).tolist():
            chances[place, 0] = self.blind_ace + opener_prior().get(games[place].answer or "", 0)
        for later, reached, found in later_rows(games):
            seen, told = reached[found.seen], reached[found.told]
            chances[seen, later + 1] = logistic(found.colours @ self.by_colours[later])
            chances[told, later + 1] = logistic(answer_features(found) @ self.by_answer[later])
            words[seen, later + 1] = np.exp(
                np.maximum(found.colours @ self.words_by_colours[later], 0)
            )
            words[told, later + 1] = np.exp(found.known.log_left)
            with_answer[np.setdiff1d(reached, told)] = False
        # Each row is estimated by itself, but no guess can add to the words left.
        return Outlook(chances, np.minimum.accumulate(words, axis=1), with_answer)


def later_rows(games: Sequence[PlayedGame]) -> Iterator[tuple[int, NDArray[np.intp], Positions]]:
    """Yield, for each of `LATER_ROWS`: its place, the games that reach it, and their positions."""
    scores = np.array([game.score for game in games])
    for later, row in enumerate(LATER_ROWS):
        reached = np.flatnonzero(scores >= row)
        yield (
            later,
            reached,
            positions_before([games[place] for place in reached.tolist()], row=row),
        )


def answer_features(found: Positions) -> NDArray[np.float64]:
    """Describe the positions that were read with their answer."""
    known: Knowledge = found.known
    share = np.minimum(np.exp(known.log_share), 0.99)
    return np.column_stack(
        [
            found.told_colours,
            *known,
            np.log(share / (1 - share)),
            [zipf(answer) - 3.5 for answer in found.answers],
            [len(set(answer)) < 5 for answer in found.answers],
        ]
    )


def logistic(log_odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.exp(-np.logaddexp(0, -log_odds))
