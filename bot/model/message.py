"""A chat message as the readers see it, whether it came live, from history or from a file."""

from datetime import datetime
from typing import NamedTuple

from bot.model.facts import Person

WORDLE_APP_ID = 1211781489931452447
APP_KEY = Person.discord(WORDLE_APP_ID).key


class Message(NamedTuple):
    author: Person
    text: str
    """The content, followed by the text of any Components V2 displays."""
    posted_at: datetime
    edited_at: datetime | None = None
    id: int | None = None
    """Discord's id; None for other chats and for exports without one."""
    channel_id: int | None = None
    from_bot: bool = False
    """Posted by a bot or a webhook."""
    mentions: tuple[Person, ...] = ()
    launcher: Person | None = None
    """Whose command or game caused the message."""
    rendered_mentions: bool = False
    """An exporter rewrote `<@id>` as `@Nickname` or `@Unknown`."""

    @property
    def from_app(self) -> bool:
        return self.author.key == APP_KEY

    @property
    def where(self) -> str:
        """How an import names the message when it leaves something out."""
        return f"message of {self.posted_at:%Y-%m-%d %H:%M}"
