"""Questions about streaks and their odds."""

from dataclasses import dataclass

from bot.reports.questions.base import Question, Who
from stats.memorised import LIST_SIZE


@dataclass(frozen=True)
class GroupStreaks(Question):
    code = "streaks"
    alpha: float | None = None
    """None is the group's own."""
    details: bool = False


@dataclass(frozen=True)
class PlayerStreaks(Question):
    code = "streaks-of"
    who: Who = None
    alpha: float | None = None
    details: bool = False


@dataclass(frozen=True)
class StreakOdds(Question):
    """The thresholds of an imagined group. A rate is of that exact score; None is the reference."""

    code = "odds"
    players: int = 10
    days: int = 200
    alpha: float = 0.01
    birdie: float | None = None
    eagle: float | None = None
    ace: float | None = None
    list_size: int = LIST_SIZE
