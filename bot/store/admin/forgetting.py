"""Deleting what is a member's, and nothing that is someone else's."""

from datetime import datetime

from sqlalchemy import Connection, select

from bot.model.facts import Person, Sighting
from bot.model.times import to_millis
from bot.store.database import Database, execute_many
from bot.store.groups import lock_group
from bot.store.recording.opt_outs import bar
from bot.store.recording.recorder import Recorder
from bot.store.results.names import Roster, digest, time_of
from bot.store.results.summaries import load_summaries
from bot.store.tables import opt_outs, players, reports, summaries, summary_lines


def forget(database: Database, group_id: int, person: Person, now: datetime) -> None:
    with database.write() as connection:
        lock_group(connection, group_id)
        recorder = Recorder(connection, group_id, now)
        recorder.add(Sighting(person, now, current=True))  # the app may know them by name alone
        recorder.flush()
        roster = Roster(connection, group_id)
        if (own := roster.ids.get(person.key)) is None:
            return
        load_summaries(connection, group_id, roster)  # which shows the names that are shared
        # An admin's link never makes another Discord account theirs to delete.
        linked = {each for each in roster.keys if roster.owner(each) == roster.owner(own)}
        gone = {own} | {
            each for each in linked & roster.linked if not roster.keys[each].startswith("discord:")
        }
        owner = digest(group_id, person.key)
        for each in gone:
            since = to_millis(now) if each == own else 0
            bar(connection, group_id, roster.keys[each], owner, since=since)
        for name in {seen.name for each in gone for seen in roster.seen[each]}:
            namesake, shared = roster.ids.get(f"name:{name}"), False
            if namesake and namesake not in gone:
                others = _delete_share_of(connection, roster, namesake, own)
                shared = namesake in others or (bool(others) and namesake in roster.links)
                gone |= set() if others else {namesake}
            bar(connection, group_id, f"name:{name}", owner, since=0, shared=shared)
        dangling = players.update().where(players.c.linked_to.in_(gone))
        connection.execute(dangling.values(linked_to=None))
        connection.execute(players.delete().where(players.c.id.in_(gone)))


def resume(database: Database, group_id: int, person: Person) -> bool:
    """Allow recording again. Return whether it had been stopped."""
    theirs = opt_outs.c.group_id == group_id, opt_outs.c.owner == digest(group_id, person.key)
    with database.write() as connection:
        lock_group(connection, group_id)
        return connection.execute(opt_outs.delete().where(*theirs)).rowcount > 0


def is_forgotten(database: Database, group_id: int, person: Person) -> bool:
    theirs = opt_outs.c.group_id == group_id, opt_outs.c.owner == digest(group_id, person.key)
    with database.read() as connection:
        return connection.execute(select(opt_outs).where(*theirs)).first() is not None


def _delete_share_of(connection: Connection, roster: Roster, namesake: int, own: int) -> set[int]:
    """Delete the results under a plain name that are tied to `own`; return who has the rest."""
    listed = select(summaries.c.id, summaries.c.posted_at).join_from(summary_lines, summaries)
    lines = connection.execute(listed.where(summary_lines.c.player_id == namesake)).all()
    puzzles = connection.scalars(select(reports.c.puzzle).where(reports.c.player_id == namesake))
    others = set()
    for sql, found in (
        (
            "DELETE FROM summary_lines WHERE player_id = ? AND summary_id = ?",
            list(map(tuple, lines)),
        ),
        (
            "DELETE FROM reports WHERE player_id = ? AND puzzle = ?",
            [(p, time_of(p)) for p in puzzles],
        ),
    ):
        theirs = []
        for key, at in found:
            owner = roster.owner(namesake, at)
            if owner == roster.owner(own) and own in roster.holders(
                roster.keys[namesake].removeprefix("name:"), at
            ):
                theirs.append((namesake, key))
            else:
                others.add(owner)
        execute_many(connection, sql, theirs)
    return others
