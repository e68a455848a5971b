"""Questions about luck."""

from dataclasses import dataclass

from bot.model.errors import UserError
from bot.model.spans import ALL_TIME, Span
from bot.reports.questions.base import Question, Who


@dataclass(frozen=True)
class LuckOfGame(Question):
    code = "luck-game"
    private = True
    who: Who = None
    puzzle: int | str | None = None
    """A number or a day as typed. None is the player's latest game."""


@dataclass(frozen=True)
class LuckOfPeriod(Question):
    code = "luck"
    private = True
    who: Who = None
    span: Span = ALL_TIME


@dataclass(frozen=True)
class LuckOfShare(Question):
    code = "luck-share"
    private = True
    message_id: int = 0


def luck_question(who: Who, day: str | None, span: Span | None) -> LuckOfGame | LuckOfPeriod:
    """Return what the options of `luck` ask: with none, about the latest game."""
    if day and span:
        raise UserError("Give one puzzle or a period, not both.")
    return LuckOfPeriod(who, span) if span else LuckOfGame(who, day or None)
