"""What a reader can find. The store takes these in any order, any number of times."""

from datetime import datetime
from enum import IntEnum, IntFlag
from typing import NamedTuple

from bot.model.keys import PlayerKey

WORDLE_ID = "wordle"


class Source(IntEnum):
    """Whose word a result is."""

    APP = 0
    MEMBER = 1
    """A pasted share, or a row of a file."""
    DOUBTFUL = 2
    """The app's word, from a summary whose date is not certain."""
    ADMIN = 3
    """Entered by hand. The latest entry beats every other report, and is never late."""


class Oddity(IntFlag):
    """Facts about how a result was reported, remembered for the check."""

    NONE = 0
    GRID_MISMATCH = 1
    IMPROVED = 2
    DIFFERS_FROM_APP = 4


class Change(IntEnum):
    EDIT = 0
    WITNESSED_EDIT = 1
    DELETION = 2
    PURGE = 3
    SIGNING = 4


class Person(NamedTuple):
    """Someone's key, and the name seen with it, if any."""

    key: PlayerKey
    name: str | None = None

    @classmethod
    def discord(cls, user_id: int, name: str | None = None) -> "Person":
        return cls(PlayerKey.discord(user_id), name)

    @classmethod
    def named(cls, name: str) -> "Person":
        return cls(PlayerKey.named(name), name)

    @classmethod
    def unknown(cls, ordinal: int) -> "Person":
        return cls(PlayerKey.unknown(ordinal), "Unknown" if ordinal == 1 else f"Unknown {ordinal}")


class Report(NamedTuple):
    """One claim that a person scored so much on a puzzle."""

    person: Person
    puzzle: int
    """The day, which is counted for every game as Wordle numbers its puzzles."""
    score: int
    """In the game's own units; lower is better. Wordle's X is 7."""
    hard: bool | None = None
    grid: str | None = None
    """Such as `BYBBB/GGGGG`, and only where it agrees with the score."""
    oddities: Oddity = Oddity.NONE
    source: Source = Source.MEMBER
    message_id: int | None = None
    """Discord's id. Other chats' ids are not unique enough to keep."""
    posted_at: datetime | None = None
    edited_at: datetime | None = None
    void: bool = False
    """Set only by Birdie's own export, for a result that an admin voided."""
    game: str = WORDLE_ID
    typed: bool = False
    """A header with no rows, which any share with rows beats."""
    unnumbered: bool = False
    """It named no puzzle. A negative `puzzle` asks for the group's day at the time of posting."""
    entered_by: int | None = None
    """The Discord id of the admin who entered it."""


class SummaryLine(NamedTuple):
    person: Person
    score: int
    grid: str | None = None


class Summary(NamedTuple):
    """A daily summary of the official app. Its puzzle has to be worked out."""

    lines: tuple[SummaryLine, ...]
    posted_at: datetime
    streak: int | None = None
    """None on a day that nobody solved."""
    title: int | None = None
    """The puzzle number in the picture."""
    channel_id: int | None = None
    message_id: int | None = None
    edited_at: datetime | None = None


class Edit(NamedTuple):
    """A Discord message changed, so what it said before may no longer stand."""

    message_id: int
    at: datetime
    witnessed: bool = False
    """Seen as it happened, rather than found later in history."""


class Removal(NamedTuple):
    message_id: int
    at: datetime
    purge: bool = False


class Signing(NamedTuple):
    """A member got help that rests on a share, so its time to mend ends at once."""

    message_id: int
    at: datetime


class Sighting(NamedTuple):
    """A name that goes with an id, which helps to tie the app's plain names to players."""

    person: Person
    at: datetime
    current: bool = False
    """It was the name on show at that moment. History and exports give a later name."""
    in_app: bool = False
    """The official app showed them playing under it."""


class Skipped(NamedTuple):
    """Something that looked like a result and was left out."""

    reason: str
    """A short phrase shared by all of its kind, such as "score is not 1-6 or X"."""
    where: str = ""
    """Such as "line 12"."""


class SpoiledDay(NamedTuple):
    """A puzzle that an admin voided for everyone, as Birdie's own export records it."""

    puzzle: int
    game: str = WORDLE_ID


Fact = Report | Summary | Edit | Removal | Signing | Sighting | Skipped | SpoiledDay
