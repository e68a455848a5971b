"""The sequential test: climb from the most ordinary explanation until one fits the record."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stats.check.attendance import comebacks, missed_before
from stats.check.bets import Book, Books, fitted_books
from stats.check.positions import describe
from stats.memorised import LIST_SIZE

ENOUGH_GAMES = 30
STREAK_SHARE = 0.25
"""The streak test's share of alpha. The rest is spent on the games, one by one."""
UNUSUAL = 0.02
"""At most this share of honest players is ever graded `unusual`."""
_KEPT_FOR_LATER = 0.2  # of the pot, fed in game by game to notice someone who begins late
_HALF_FED_AFTER = 400  # games


class Grade(StrEnum):
    TOO_FEW_GAMES = "too_few_games"
    ORDINARY = "ordinary"
    UNUSUAL = "unusual"
    BEYOND_UNAIDED = "beyond_unaided"


class Verdict(StrEnum):
    TOO_FEW_GAMES = "too_few_games"
    HUMAN = "human"
    SOLVER = "solver"
    ANSWER_LIST = "answer_list"
    IMPROBABLE = "improbable"


RUNGS = (Verdict.HUMAN, Verdict.SOLVER, Verdict.ANSWER_LIST, Verdict.IMPROBABLE)


class History(NamedTuple):
    """One player's games, in puzzle order."""

    puzzles: NDArray[np.int64]
    scores: NDArray[np.int8]
    grids: Sequence[str | None]
    answers: Sequence[str | None]
    missed: NDArray[np.int64]
    """The missed days that count, since the game before."""
    comebacks: NDArray[np.bool_]
    """The games that end a break, on which nothing is bet."""

    @classmethod
    def of(
        cls,
        puzzles: NDArray[np.int64],
        scores: NDArray[np.int8],
        grids: Sequence[str | None],
        group_breaks: NDArray[np.bool_],
        answers: Mapping[int, str] | None = None,
    ) -> "History":
        """Take a score for every puzzle (0 is not played), and a grid or None for each game."""
        posted = scores > 0
        words = [(answers or {}).get(puzzle) for puzzle in puzzles[posted].tolist()]
        attendance = missed_before(posted, group_breaks), comebacks(posted, group_breaks)
        return cls(puzzles[posted], scores[posted], grids, words, *attendance)


class Evidence(NamedTuple):
    """A test martingale against one explanation. Games are places in the `History`."""

    against: Verdict
    path: NDArray[np.float64]
    """The log of the e-value after each game. It starts at log 1."""

    @property
    def peak(self) -> float:
        return float(self.path.max(initial=0))

    @property
    def chance(self) -> float:
        """At most this share of such players would ever gather so much."""
        return float(np.exp(-self.peak))

    @property
    def began(self) -> int | None:
        """The game that starts the climb to the peak, or None if there was no climb."""
        if not self.peak:
            return None
        before = np.append(0, self.path[: self.path.argmax()])
        return int(np.flatnonzero(before <= before.min() + 1)[-1])

    def passed(self, line: float) -> int | None:
        """Return the first game at which the evidence reached a `threshold`."""
        return int(np.argmax(self.path >= line)) if self.peak >= line else None

    def heaviest(self, most: int) -> list[int]:
        """Return the games that raised the evidence most, heaviest first."""
        gains = np.diff(self.path, prepend=0)
        return [int(game) for game in np.argsort(-gains)[:most] if gains[game] > 0]


class Weighed(NamedTuple):
    """How many games were weighed in each way."""

    with_answer: int
    by_colours: int
    by_score: int
    lacking_answer: int
    """Those with a grid whose answer was not given: what a host can mend."""


class Finding(NamedTuple):
    grade: Grade
    verdict: Verdict
    rejected: list[Evidence]
    """Against each explanation that the games rule out, most ordinary first."""
    standing: Evidence | None
    """Against the first explanation that they do not. None for `improbable`."""
    by_streak: bool
    """The grade rests on the streak: the games, one by one, would give a milder one."""
    games: Weighed

    @property
    def weighed(self) -> list[Evidence]:
        return self.rejected + ([self.standing] if self.standing else [])

    @property
    def unaided(self) -> Evidence:
        """The evidence against unaided play, on which the grade rests."""
        return self.weighed[0]

    @property
    def deciding(self) -> Evidence:
        """The evidence against the last explanation left, or against `human` if none was."""
        return (self.rejected or self.weighed)[-1]

    @property
    def games_needed(self) -> int:
        return ENOUGH_GAMES - len(self.unaided.path) if self.grade is Grade.TOO_FEW_GAMES else 0


def threshold(*, players: int, alpha: float) -> float:
    """Return the log of the e-value that rejects an explanation."""
    return float(np.log(players / (alpha * (1 - STREAK_SHARE))))


def check(
    history: History,
    *,
    players: int,
    alpha: float,
    streak_chance: float = 1.0,
    streak_flagged: bool = False,
    books: Books | None = None,
) -> Finding:
    """Return the grade of one of `players` records, and the most ordinary explanation that fits.

    `streak_flagged` comes from a streak test at `alpha * STREAK_SHARE` over the group, and
    `streak_chance` is the chance that this one player has a streak as rare as their rarest.

    If everyone plays as a rung describes, the chance that anyone is ever placed above it is at
    most `alpha`, however often this is asked. That assumes that a day's answer is as hard to
    foresee as a draw from the pool, and that nobody outdoes the styles that were fitted.
    """
    line = threshold(players=players, alpha=alpha)
    rejected: list[Evidence] = []
    standing = None
    for evidence in _weigh(history, books or fitted_books()):
        if evidence.peak < line:
            standing = evidence
            break
        rejected.append(evidence)
    games = len(history.scores)
    rare = standing is not None and standing.chance <= UNUSUAL * (1 - STREAK_SHARE)
    by_games = _grade(games, beyond=bool(rejected), rare=rare)
    grade = _grade(
        games,
        beyond=bool(rejected) or streak_flagged,
        rare=rare or streak_chance <= UNUSUAL * STREAK_SHARE,
    )
    rung = RUNGS[max(len(rejected), streak_flagged)]
    verdict = Verdict.TOO_FEW_GAMES if grade is Grade.TOO_FEW_GAMES else rung
    grids = sum(map(bool, history.grids))
    lacking = sum(bool(g and not a) for g, a in zip(history.grids, history.answers, strict=True))
    weighed = Weighed(grids - lacking, lacking, games - grids, lacking)
    return Finding(grade, verdict, rejected, standing, grade is not by_games, weighed)


def _grade(games: int, *, beyond: bool, rare: bool) -> Grade:
    if beyond:
        return Grade.BEYOND_UNAIDED
    if games < ENOUGH_GAMES:
        return Grade.TOO_FEW_GAMES
    return Grade.UNUSUAL if rare else Grade.ORDINARY


def _weigh(history: History, books: Books) -> Iterator[Evidence]:
    features = describe(history.scores, history.grids)

    def returns(book: Book) -> NDArray[np.float64]:
        # A missed day loses the stake, which is the worst that a hidden game could have done.
        won = np.where(history.comebacks, 0, book.log_returns(features))
        return won + np.log1p(-book.stakes)[:, None] * history.missed

    yield Evidence(Verdict.HUMAN, _pot(returns(books.human), books.human.shares))
    yield Evidence(Verdict.SOLVER, _pot(returns(books.solver), books.solver.shares))
    # Each game meets the odds for the longest fitted list that is no longer than that day's.
    shortest, *longer = sorted(books.answer_list)
    by_date = returns(books.answer_list[shortest])
    for size in longer:
        early = LIST_SIZE - history.puzzles >= size
        by_date = np.where(early, returns(books.answer_list[size]), by_date)
    yield Evidence(Verdict.ANSWER_LIST, _pot(by_date, books.answer_list[shortest].shares))


def _pot(log_returns: NDArray[np.float64], shares: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return the log of the whole pot after each game, over every bet and every start."""
    games = np.arange(1, log_returns.shape[1] + 1)
    kept = _KEPT_FOR_LATER * _HALF_FED_AFTER / (_HALF_FED_AFTER + games)
    fed = np.log(-np.diff(kept, prepend=1))
    grown = log_returns.cumsum(axis=1)
    pots = grown + np.logaddexp.accumulate(fed - (grown - log_returns), axis=1)
    in_play = np.logaddexp.reduce(pots + np.log(shares / shares.sum())[:, None], axis=0)
    return np.asarray(np.logaddexp(in_play, np.log(kept)))
