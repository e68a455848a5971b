"""Questions about streaks and their odds."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.options import parse_alpha, parse_rate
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

    @classmethod
    def typed(
        cls, players: int, days: int, alpha: str, rates: Sequence[str | None], list_size: int
    ) -> "StreakOdds":
        """Read alpha and the birdie, eagle and ace rates as people type them: 0.025, 2.5%, 1/40."""
        birdie, eagle, ace = (None if text is None else parse_rate(text) for text in rates)
        return cls(players, days, parse_alpha(alpha), birdie, eagle, ace, list_size)
