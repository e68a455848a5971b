"""Reading a text for its results, and writing shares of the games other than Wordle."""

import json

from bot.games.chat import shares_in
from bot.games.registry import GAMES
from stats.wordle.puzzles import date_of
from tests.support.records import CASES

GAME_CASES = [json.loads(line) for line in (CASES / "games.jsonl").read_text().splitlines()]


def results_in(text):
    """Return each result as `connections 640 2`."""
    return [
        f"{found.game.id} {found.game.label(found.day)} {found.share.score}"
        for found in shares_in(text)
    ]


def scores_in(text):
    return [found.share.score for found in shares_in(text)]


def connections(number, mistakes):
    rows = ["🟨🟩🟨🟨"] * mistakes + [square * 4 for square in "🟨🟩🟦🟪"] * (mistakes < 4)
    return "\n".join(["Connections", f"Puzzle #{number}", *rows])


def connections_on(day, mistakes):
    return connections(GAMES["connections"].number_of(day), mistakes)


def mini_on(day, seconds):
    day = date_of(day)
    return (
        f"I solved the {day.month}/{day.day}/{day.year} New York Times Mini Crossword "
        f"in {seconds // 60}:{seconds % 60:02}!"
    )
