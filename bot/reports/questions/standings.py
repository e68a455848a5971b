"""The leaderboard, a player's figures and head to head."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.spans import Span
from bot.reports.questions.base import Question, Who


class Measure(StrEnum):
    """What a leaderboard ranks by."""

    AVERAGE = "average"
    STROKES = "strokes"
    BIRDIES = "birdies"
    EAGLES = "eagles"
    ACES = "aces"
    WINS = "wins"
    GAMES = "games"

    @property
    def label(self) -> str:
        return {
            Measure.STROKES: "strokes gained",
            Measure.BIRDIES: "birdie rate",
            Measure.ACES: "holes-in-one",
            Measure.WINS: "daily wins",
        }.get(self, self.value)


@dataclass(frozen=True)
class Leaderboard(Question):
    code = "board"

    span: Span | None = None
    """None for the latest period with enough play to be worth a look."""
    by: Measure = Measure.AVERAGE
    page: int | None = 1
    """None for every row."""
    hard: bool = False
    """Whether to count only games in hard mode."""
    game: str = "wordle"


@dataclass(frozen=True)
class Stats(Question):
    code = "stats"

    who: Who = None
    span: Span | None = None
    """None for all time."""
    hard: bool = False
    game: str = "wordle"


@dataclass(frozen=True)
class Versus(Question):
    code = "versus"

    who: Who = None
    rival: Who = None
    """None for the most frequent opponent."""
    span: Span | None = None
    """None for all time."""
    hard: bool = False
    game: str = "wordle"
