"""What admins and members can change about players and their results."""

from datetime import datetime

from bot.model.errors import UserError
from bot.model.facts import Person
from bot.model.record import Player, player_called
from bot.model.times import to_millis
from bot.store.database import Database
from bot.store.groups import lock_group
from bot.store.recording import corrections
from bot.store.recording.recorder import Recorder
from bot.store.results.load import record_in
from bot.store.results.roster import Roster
from bot.store.tables import players


def stored_players(database: Database, group_id: int) -> list[Player]:
    """Return everyone stored, also those whose results are credited to another player."""
    with database.read() as connection:
        roster = Roster(connection, group_id)
        return sorted(map(roster.player, roster.keys), key=lambda player: player.name.casefold())


def find_stored(database: Database, group_id: int, who: Person | str) -> Player:
    """Find a person, or a player by name or key. A bare name means the name-only player first."""
    everyone = stored_players(database, group_id)
    keys = [who.key] if isinstance(who, Person) else [who, f"name:{who.strip()}"]
    if found := next((player for player in everyone if player.key in keys), None):
        return found
    if isinstance(who, Person):
        raise UserError(f"I have no results for {who.name}.")
    return player_called(everyone, who)


def names_of(database: Database, group_id: int, person: Person) -> list[str]:
    with database.read() as connection:
        roster = Roster(connection, group_id)
        own = (each for each, key in roster.keys.items() if key == person.key)
        return sorted({seen.name for each in own for seen in roster.seen[each]})


def enrol(database: Database, group_id: int, person: Person, now: datetime) -> Player:
    """Return the player for a member, who may have no results yet."""
    with database.write() as connection:
        lock_group(connection, group_id)
        recorder = Recorder(connection, group_id, now)
        player_id = recorder.meet(person, to_millis(now), on_show=True)
        recorder.flush()
    if player_id is None:
        raise UserError(f"{person.name} asked to be forgotten. They can use /privacy resume.")
    return Player(player_id, person.name or "", person.key)


def set_reminder(
    database: Database, group_id: int, person: Person, now: datetime, *, wanted: bool
) -> None:
    player_id = enrol(database, group_id, person, now).id
    with database.write() as connection:
        connection.execute(
            players.update().where(players.c.id == player_id).values(wants_reminder=wanted)
        )


def link(database: Database, group_id: int, player_id: int, into: int) -> None:
    """Credit one player's results to another. Nothing is rewritten, so it can be undone."""
    with database.write() as connection:
        lock_group(connection, group_id)
        roster = Roster(connection, group_id)
        if roster.player(player_id).anonymous:
            raise UserError("Unknown may stand for different people on different days.")
        if (owner := roster.ownership.linked(into)) == player_id:
            raise UserError("Those are already the same player.")
        if any(target == player_id != source for source, target in roster.ownership.links.items()):
            raise UserError("Others are linked to that player. Link them the other way round.")
        corrections.set_links(connection, group_id, {player_id: owner})


def unlink(database: Database, group_id: int, player_id: int) -> None:
    """Give a player their own results back, and keep them apart from any namesake."""
    with database.write() as connection:
        lock_group(connection, group_id)
        corrections.set_links(connection, group_id, {player_id: player_id})


def set_void(database: Database, group_id: int, player_id: int, puzzle: int, *, void: bool) -> None:
    with database.write() as connection:
        lock_group(connection, group_id)
        if not corrections.set_void(connection, group_id, player_id, puzzle, void=void):
            name = Roster(connection, group_id).player(player_id).name
            raise UserError(f"{name} has no result for Wordle {puzzle:,}.")
        if not void and puzzle in record_in(connection, group_id).spoiled:
            raise UserError("That whole day is void. Restore it without naming a player.")


def set_spoiled(database: Database, group_id: int, puzzle: int, *, spoiled: bool) -> None:
    with database.write() as connection:
        lock_group(connection, group_id)
        if (
            not corrections.set_spoiled(connection, group_id, puzzle, spoiled=spoiled)
            and not spoiled
        ):
            raise UserError("That day is not void. To restore one result, name the player.")
