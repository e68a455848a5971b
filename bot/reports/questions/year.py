"""The year in review. With no year given, it is the one just ended in January, else this one."""

from dataclasses import dataclass

from bot.reports.questions.base import Question, Who


@dataclass(frozen=True)
class GroupYear(Question):
    code = "year"

    year: int | None = None


@dataclass(frozen=True)
class PlayerYear(Question):
    code = "player-year"

    who: Who = None
    year: int | None = None
