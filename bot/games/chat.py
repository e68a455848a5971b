"""One chat message in, its facts out: the same for live messages, history and exports."""

from bot.games.wordle.app.messages import read_app_message
from bot.games.wordle.shares import share_reports
from bot.model.facts import Edit, Fact, Source
from bot.model.message import Message


def read_message(message: Message) -> list[Fact]:
    facts: list[Fact]
    if message.from_app:
        facts = read_app_message(message)
    elif message.from_bot:
        return []
    else:
        facts = [*share_reports(message, message.author, Source.MEMBER)]
    if message.id is not None and message.edited_at is not None:
        facts.append(Edit(message.id, message.edited_at))
    return facts
