"""The games other than Wordle, and the board over all of a group's games."""

from dataclasses import dataclass

from bot.games.registry import find_game
from bot.model.errors import UserError
from bot.model.spans import Span
from bot.reports.questions.base import Question, Who
from bot.reports.questions.standings import Leaderboard, Measure, Stats, Versus

ALL_GAMES = "all"
"""What a `game` option holds for the board over all games."""


@dataclass(frozen=True)
class GameBoard(Question):
    code = "game-board"

    game: str
    span: Span | None = None
    page: int | None = 1


@dataclass(frozen=True)
class GameStats(Question):
    code = "game-stats"

    game: str
    who: Who = None
    span: Span | None = None


@dataclass(frozen=True)
class GameVersus(Question):
    code = "game-vs"

    game: str
    who: Who = None
    rival: Who = None
    span: Span | None = None


@dataclass(frozen=True)
class GameToday(Question):
    code = "game-today"

    game: str
    day: int | str | None = None
    """One of the record's days, a day as typed, or None for the group's today."""


def game_id(option: str | None) -> str:
    """Return the id of the game that a `game` option names, or `ALL_GAMES`."""
    if option and option.strip().casefold() in (ALL_GAMES, "all games"):
        return ALL_GAMES
    return find_game(option).id


def for_game(question: Leaderboard | Stats | Versus) -> Question:
    """Return the question to answer in place of one of Wordle's that names another game."""
    by_measure = isinstance(question, Leaderboard) and question.by != Measure.AVERAGE
    if question.hard or by_measure:
        raise UserError("Hard mode and the choice of ranking are for Wordle only.")
    match question:
        case Leaderboard():
            return GameBoard(question.game, question.span, question.page)
        case Stats():
            return GameStats(question.game, question.who, question.span)
        case Versus():
            return GameVersus(question.game, question.who, question.rival, question.span)
