"""How far each server has been read, so that a restart knows where the gap begins."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.store.database import Database, execute_many
from bot.store.groups import ChannelRules, lock_server, rules_of
from bot.store.results.names import clean_name
from bot.store.tables import channels, groups, watched
from stats.wordle.puzzles import LIVE_FOR


def id_span(time: timedelta) -> int:
    """Return how much Discord's ids grow in this time."""
    return time // timedelta(milliseconds=1) << 22


LIVE_SPAN = id_span(LIVE_FOR)


class Gap(NamedTuple):
    """Where to start reading a server after time away."""

    group_id: int
    first_visit: bool
    after: int
    """Every message up to this id has been read."""
    recorded: Mapping[int, int]
    """Each channel that results came from, with an earlier id that takes in its live puzzles."""
    watched: Mapping[int, set[int]]
    """Each channel or thread's messages that held results when last seen."""
    rules: ChannelRules


def arrive(database: Database, guild_id: int, name: str, now_id: int) -> Gap:
    """Note that the bot is in a server. Its time outside the server is not a gap."""
    with database.write() as connection:
        group_id = lock_server(connection, guild_id, name)
        group = connection.execute(select(groups).where(groups.c.id == group_id)).one()
        after = now_id if group.read_to is None or group.removed_at else group.read_to
        present = {"name": clean_name(name) or group.name, "read_to": after, "removed_at": None}
        if any(getattr(group, column) != value for column, value in present.items()):
            connection.execute(groups.update().where(groups.c.id == group_id).values(present))
        recorded = {}
        for channel in connection.execute(select(channels).where(channels.c.group_id == group_id)):
            since = channel.gap_after or after
            recorded[channel.id] = min(since, max(since - LIVE_SPAN, channel.first_message_id - 1))
        messages = defaultdict(set)
        for row in connection.execute(select(watched).where(watched.c.group_id == group_id)):
            messages[row.channel_id].add(row.message_id)
        rules = rules_of(connection, group_id)
    return Gap(group_id, group.read_to is None, after, recorded, dict(messages), rules)


def advance(connection: Connection, read_to: Mapping[int, int]) -> None:
    execute_many(
        connection,
        "UPDATE groups SET read_to = ? WHERE guild_id = ? AND read_to < ?",
        [(message_id, guild_id, message_id) for guild_id, message_id in sorted(read_to.items())],
    )


def watch(connection: Connection, group_id: int, sources: Sequence[tuple[int, int, int]]) -> None:
    """Remember messages with results, each given with its channel or thread and its channel."""
    execute_many(
        connection,
        "INSERT INTO watched (group_id, message_id, channel_id) VALUES (?, ?, ?)"
        " ON CONFLICT DO NOTHING",
        [(group_id, message_id, channel_id) for message_id, channel_id, _ in sources],
    )
    execute_many(
        connection,
        "INSERT INTO channels (group_id, id, first_message_id) VALUES (?, ?, ?)"
        " ON CONFLICT (group_id, id) DO UPDATE SET first_message_id = excluded.first_message_id"
        " WHERE excluded.first_message_id < channels.first_message_id",
        [(group_id, channel_id, message_id) for message_id, _, channel_id in sources],
    )


def unwatch(connection: Connection, group_id: int, message_ids: Sequence[int]) -> None:
    execute_many(
        connection,
        "DELETE FROM watched WHERE group_id = ? AND message_id = ?",
        [(group_id, message_id) for message_id in message_ids],
    )


def note_unreadable(database: Database, gap: Gap, channel_ids: set[int]) -> None:
    """Keep the gap open in these channels, for when permission returns; close it in the rest."""
    ours = channels.update().where(channels.c.group_id == gap.group_id)
    unreadable, has_gap = channels.c.id.in_(channel_ids), channels.c.gap_after.is_not(None)
    with database.write() as connection:
        connection.execute(ours.where(unreadable, ~has_gap).values(gap_after=gap.after))
        read = channels.c.id.in_(gap.recorded.keys() - channel_ids)
        connection.execute(ours.where(read, has_gap).values(gap_after=None))
