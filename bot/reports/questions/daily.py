"""The day's play."""

from dataclasses import dataclass

from bot.model.facts import WORDLE_ID
from bot.reports.questions.base import Question


@dataclass(frozen=True)
class Today(Question):
    code = "today"

    day: int | str | None = None
    """A puzzle, a day as typed, or None for the group's today."""
    game: str = WORDLE_ID
