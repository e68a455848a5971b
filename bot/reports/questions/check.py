"""Questions about honest play."""

from dataclasses import dataclass

from bot.reports.questions.base import Question, Who


@dataclass(frozen=True)
class PlayerCheck(Question):
    code = "check"
    private = True
    who: Who = None
    alpha: float | None = None
    """None is the group's own."""
    details: bool = False


@dataclass(frozen=True)
class GroupCheck(Question):
    code = "check-all"
    private = True
    alpha: float | None = None
