"""One chat message in, its facts out: the same for live messages, history and exports."""

from bot.games.registry import GAMES
from bot.games.shares import GameShare, ShareFinder
from bot.games.wordle.app.messages import has_useful_picture, is_playing, read_app_message
from bot.model.facts import Edit, Fact, Person, Source
from bot.model.message import APP_KEY, Message

_SHARES = ShareFinder(GAMES.values())


def read_message(message: Message, picture: bytes | None = None) -> list[Fact]:
    """Return a message's facts. Give its first picture too if `wants_picture` says so."""
    if message.from_app:
        facts = read_app_message(message, picture)
        if is_playing(message):
            return facts  # a finished game stands, whoever joins the message later
    elif message.from_bot:
        return []
    else:
        facts = _SHARES.facts(message, message.author, Source.MEMBER)
    if message.id is not None and message.edited_at is not None:
        facts.append(Edit(message.id, message.edited_at))
    return facts


def may_give_facts(author: Person, text: str) -> bool:
    """Tell most chat from a result, in less time than it takes to make a `Message` of it."""
    return author.key == APP_KEY or _SHARES.is_cued(text)


def wants_picture(message: Message) -> bool:
    """Say whether a message's picture may add to its facts."""
    return message.from_app and has_useful_picture(message)


def shares_in(text: str) -> list[GameShare]:
    """Return the shares in a text that is not a message, such as a spreadsheet's cell."""
    return [found for found in _SHARES.find(text) if isinstance(found, GameShare)]
