"""A small WhatsApp export of given results."""

from stats.wordle.puzzles import date_of
from tests.support.records import share

CHATTER = "my secret recipe"


def whatsapp(games):
    """Return the text of a chat that holds {name: {puzzle: score}}, with some talk."""
    posts = sorted(
        (puzzle, name, score) for name, played in games.items() for puzzle, score in played.items()
    )
    return "".join(
        f"{date_of(puzzle):%d/%m/%Y}, 10:53 - {name}: {text}\n"
        for puzzle, name, score in posts
        for text in (share(puzzle, score), CHATTER)
    )
