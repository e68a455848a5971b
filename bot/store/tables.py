"""The schema. It holds facts; `load` applies the rules of the record to them.

Times are milliseconds since 1970. Where a time or an id is part of a key, 0 means unknown.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _owner(name: str, table: str, *, key: bool = True, index: bool = False) -> Column[int]:
    owner = ForeignKey(f"{table}.id", ondelete="CASCADE")
    return Column(name, Integer, owner, primary_key=key, nullable=False, index=index)


groups = Table(
    "groups",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("guild_id", BigInteger, unique=True),
    Column("alpha", Double, nullable=False),
    Column("timezone", Text, nullable=False),
    Column("check_access", Text, nullable=False),
    Column("recap_channel_id", BigInteger),
    Column("recap_hour", SmallInteger, nullable=False),
    Column("golf_holes", SmallInteger, nullable=False),
    Column("golf_x", Double, nullable=False),
    Column("golf_missed", Double, nullable=False),
    # Every message up to this id has been read. Null until the bot has been in the server.
    Column("read_to", BigInteger),
    Column("removed_at", BigInteger),
    sqlite_autoincrement=True,  # an id is never given to a second group
)

# Channels that results came from, directly or in a thread.
channels = Table(
    "channels",
    metadata,
    _owner("group_id", "groups"),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("first_message_id", BigInteger, nullable=False),
    # Messages after this id were missed, and the bot lacked the permission to read them.
    Column("gap_after", BigInteger),
)

# Recent messages with results, which may be deleted while the bot is away.
watched = Table(
    "watched",
    metadata,
    _owner("group_id", "groups"),
    Column("message_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
)

# When a group has any "record" rule, only those channels are read; "ignore" ones never are.
channel_rules = Table(
    "channel_rules",
    metadata,
    _owner("group_id", "groups"),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("record", Boolean, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("group_id", "groups", key=False),
    Column("key", Text, nullable=False),
    # Set by an admin. A player linked to itself is kept apart from any namesake.
    Column("linked_to", Integer),
    Column("wants_reminder", Boolean, nullable=False),
    UniqueConstraint("group_id", "key"),
    sqlite_autoincrement=True,
)

names = Table(
    "names",
    metadata,
    _owner("player_id", "players"),
    Column("name", Text, primary_key=True),
    Column("on_show", Boolean, primary_key=True),  # see Sighting.current
    Column("first_seen", BigInteger, nullable=False),
    Column("last_seen", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# One row for each version of each message that reported a result.
reports = Table(
    "reports",
    metadata,
    _owner("player_id", "players"),
    Column("puzzle", Integer, primary_key=True),
    Column("message_id", BigInteger, primary_key=True),
    Column("posted_at", BigInteger, primary_key=True),
    Column("edited_at", BigInteger, primary_key=True),
    Column("score", SmallInteger, primary_key=True),
    Column("source", SmallInteger, primary_key=True),
    Column("hard", SmallInteger, nullable=False),  # -1 is unknown
    Column("grid", Text, nullable=False),  # empty is unknown
    Column("oddities", SmallInteger, nullable=False),
    Index(None, "message_id", sqlite_where=text("message_id > 0")),
    sqlite_with_rowid=False,
)

changes = Table(
    "changes",
    metadata,
    _owner("group_id", "groups"),
    Column("message_id", BigInteger, primary_key=True),
    Column("kind", SmallInteger, primary_key=True),
    Column("changed_at", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

# One row for each version, and each exporter's wording, of a summary of the official app.
summaries = Table(
    "summaries",
    metadata,
    Column("id", Integer, primary_key=True),
    _owner("group_id", "groups", key=False),
    Column("fingerprint", Text, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger),
    Column("posted_at", BigInteger, nullable=False),
    Column("edited_at", BigInteger, nullable=False),
    Column("streak", Integer),
    Column("title", Integer),
    UniqueConstraint("group_id", "fingerprint"),
    Index(None, "group_id", "posted_at"),
)

summary_lines = Table(
    "summary_lines",
    metadata,
    _owner("summary_id", "summaries"),
    Column("place", Integer, primary_key=True),
    _owner("player_id", "players", key=False, index=True),
    Column("score", SmallInteger, nullable=False),
    Column("grid", Text, nullable=False),
    sqlite_with_rowid=False,
)

voids = Table(
    "voids", metadata, _owner("player_id", "players"), Column("puzzle", Integer, primary_key=True)
)

spoiled_days = Table(
    "spoiled_days",
    metadata,
    _owner("group_id", "groups"),
    Column("puzzle", Integer, primary_key=True),
)

# Hashes of the ids and names of people who asked to be forgotten.
opt_outs = Table(
    "opt_outs",
    metadata,
    _owner("group_id", "groups"),
    Column("digest", Text, primary_key=True),
    Column("owner", Text, primary_key=True),
    # For an account, when it asked. For a name, from when it may mean that person.
    Column("since", BigInteger, nullable=False),
    # Someone else goes by the name too, so it is recorded, but tied to nobody.
    Column("shared", Boolean, nullable=False),
)

backfills = Table(
    "backfills",
    metadata,
    _owner("group_id", "groups"),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("notice_channel_id", BigInteger, nullable=False),
    Column("notice_id", BigInteger),
    Column("reading_id", BigInteger, nullable=False),
    Column("read_to", BigInteger, nullable=False),
    Column("messages", Integer, nullable=False),
    Column("results", Integer, nullable=False),
)

posts = Table(
    "posts",
    metadata,
    _owner("group_id", "groups"),
    Column("kind", Text, primary_key=True),
    Column("puzzle", Integer, primary_key=True),
    Column("claimed_at", BigInteger, nullable=False),
    Column("sent", Boolean, nullable=False),
)

answers = Table(
    "answers",
    metadata,
    Column("puzzle", Integer, primary_key=True, autoincrement=False),
    Column("word", Text, nullable=False),
)
