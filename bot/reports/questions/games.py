"""Questions about a game other than Wordle, or about all of a group's games together."""

from dataclasses import dataclass

from bot.games.registry import find_game
from bot.reports.questions.base import Question
from bot.reports.questions.daily import Today
from bot.reports.questions.standings import Leaderboard, Stats, Versus

ALL_GAMES = "all"
"""What a `game` option holds for all of the group's games together."""

GameQuestion = Leaderboard | Stats | Versus | Today


@dataclass(frozen=True)
class OtherGame(Question):
    """Hands on a question whose `game` is not Wordle. It is never in a button, so has no code."""

    asked: GameQuestion


def for_game(question: GameQuestion) -> Question:
    return OtherGame(question)


def game_id(option: str | None) -> str:
    """Return the id of the game that a `game` option names, or `ALL_GAMES`."""
    if option and option.strip().casefold() in (ALL_GAMES, "all games"):
        return ALL_GAMES
    return find_game(option).id
