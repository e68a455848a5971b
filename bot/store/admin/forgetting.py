"""Deleting what is a member's, and nothing that is someone else's."""

from datetime import datetime

from sqlalchemy import select

from bot.model.facts import Person
from bot.model.record import Player
from bot.store.database import Database
from bot.store.groups import lock_group
from bot.store.recording.erasure import erase_member, readmit_member
from bot.store.results.roster import digest
from bot.store.tables import opt_outs


def forget(database: Database, group_id: int, person: Person, now: datetime) -> list[Player]:
    """Return the plain names left that may hold results of theirs."""
    with database.write() as connection:
        lock_group(connection, group_id)
        return erase_member(connection, group_id, person, now)


def resume(database: Database, group_id: int, person: Person) -> bool:
    """Allow recording again. Return whether it had been stopped."""
    with database.write() as connection:
        lock_group(connection, group_id)
        return readmit_member(connection, group_id, person)


def is_forgotten(database: Database, group_id: int, person: Person) -> bool:
    theirs = opt_outs.c.group_id == group_id, opt_outs.c.owner == digest(group_id, person.key)
    with database.read() as connection:
        return connection.execute(select(opt_outs).where(*theirs)).first() is not None
