"""Finding the players of a group who may be one person, and linking them on an admin's word."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from bot.model.facts import Person
from bot.model.record import Player
from bot.rules.matches import Candidate, names_alike, suggest_matches
from bot.store.admin.players import link_players
from bot.store.database import Database, fetch
from bot.store.groups import lock_group
from bot.store.results.load import record_in
from bot.store.results.roster import Roster

EVERY_MATCH = "all"
"""In place of a fingerprint, accepts whatever is suggested."""

# An import's chats, which have times, count as one file and its sheets as another. The app's
# summaries are file 0.
_FILES = """SELECT player_id, CASE WHEN last_seen > 0 THEN -import_id ELSE import_id END
    FROM names JOIN players ON id = player_id
    WHERE group_id = ? AND import_id > 0 AND NOT on_show
    UNION SELECT id, 0 FROM players
    WHERE group_id = ? AND EXISTS (SELECT 1 FROM summary_lines WHERE player_id = id)"""
_PLAYING = """SELECT id FROM players
    WHERE group_id = ? AND EXISTS (SELECT 1 FROM results WHERE player_id = id)"""
_IMPORTED = """SELECT player_id FROM names JOIN players ON id = player_id
    WHERE group_id = ? AND import_id = ?"""


class Match(NamedTuple):
    """A player whose results may be another's, and the days on which both have a Wordle score."""

    source: Player
    target: Player
    agreeing: int
    days: int


def find_matches(
    connection: Connection, group_id: int, import_id: int | None = None
) -> list[Match]:
    """Return the group's suggested matches, or only those that one import brought up."""
    roster = Roster(connection, group_id)
    ownership, playing = roster.ownership, _without_accounts(connection, roster, group_id)
    if not playing:
        return []
    people = [
        roster.player(each)
        for each, key in roster.keys.items()
        if each in playing or (key.discord_id and ownership.linked(each) == each)
    ]
    names, files = _names(roster), defaultdict(set)
    for each, file in fetch(connection, _FILES, group_id, group_id):
        if not (file and roster.keys[each].discord_id):
            files[ownership.linked(each)].add(file)
    # Undoing an import could not put back the links to a player whom it had moved.
    fixed = {to for each, to in ownership.links.items() if import_id or each == to}
    people.sort(key=lambda player: _rank(player, names[player.id], fixed))
    candidates = [
        Candidate(
            names[each.id], not each.discord_id and each.id not in fixed, frozenset(files[each.id])
        )
        for each in people
    ]
    record = record_in(connection, group_id)
    table = record.scores(late=True).table
    rows = {player.id: row for row, player in enumerate(record.players)}
    scores = np.pad(table, ((0, 1), (0, 0)))[[rows.get(each.id, -1) for each in people]]
    found = [
        Match(people[pair.source], people[pair.target], pair.agreeing, pair.days)
        for pair in suggest_matches(candidates, scores)
    ]
    if import_id:
        brought = {each for (each,) in fetch(connection, _IMPORTED, group_id, import_id)}
        found = [match for match in found if {match.source.id, match.target.id} & brought]
    return sorted(found, key=lambda match: (match.target.name.casefold(), match.source.key))


def fingerprint(matches: Iterable[Match]) -> str:
    """Return what a button holds, so that a press links only those who were shown."""
    pairs = sorted((match.source.key, match.target.key) for match in matches)
    return hashlib.sha256(ascii(pairs).encode()).hexdigest()[:16]


def accept_matches(
    connection: Connection,
    group_id: int,
    matches: Sequence[Match],
    accept: str | None,
    import_id: int = 0,
) -> list[Match]:
    """Link all of the matches, or the one, that `accept` is the fingerprint of; return those."""
    if accept not in (EVERY_MATCH, fingerprint(matches)):
        matches = [match for match in matches if fingerprint([match]) == accept]
    if matches:
        links = {match.source.id: match.target.id for match in matches}
        link_players(connection, group_id, links, import_id=import_id)
    return list(matches)


def review_matches(
    database: Database, group_id: int, accept: str | None = None, import_id: int | None = None
) -> tuple[list[Match], list[Match]]:
    """Return the matches that `accept` linked, and those that are still open."""
    with database.write() if accept else database.read() as connection:
        if accept:
            lock_group(connection, group_id)
        matches = find_matches(connection, group_id, import_id)
        linked = accept_matches(connection, group_id, matches, accept, import_id or 0)
    return linked, [match for match in matches if match not in linked]


def lookalikes(connection: Connection, group_id: int, person: Person) -> list[Player]:
    """Return the players with results and no account whose name or scores are like a member's."""
    roster = Roster(connection, group_id)
    names = _names(roster)
    theirs = [*names[roster.ids.get(person.key, 0)], person.name or ""]
    by_name = [
        roster.player(each)
        for each in sorted(_without_accounts(connection, roster, group_id))
        if names_alike(theirs, names[each])
    ]
    matches = find_matches(connection, group_id)
    return [*dict.fromkeys([*(m.source for m in matches if m.target.key == person.key), *by_name])]


def unclaimed_lookalikes(database: Database, group_id: int, person: Person) -> list[Player]:
    with database.read() as connection:
        return lookalikes(connection, group_id, person)


def _without_accounts(connection: Connection, roster: Roster, group_id: int) -> set[int]:
    """Return the players who have results of their own and no Discord account."""
    playing = (each for (each,) in fetch(connection, _PLAYING, group_id))
    return {
        each
        for each in playing
        if not (roster.keys[each].discord_id or roster.keys[each].anonymous)
    }


def _names(roster: Roster) -> dict[int, list[str]]:
    """Return every name of each player, with those of the players linked to them."""
    names: dict[int, list[str]] = defaultdict(list)
    for each in roster.keys:
        seen = (sighting.name for sighting in roster.seen[each])
        names[roster.ownership.linked(each)] += [*seen, roster.name(each)]
    return names


def _rank(player: Player, names: list[str], fixed: set[int]) -> tuple[int, ...]:
    """Results move towards an account, and away from a bare phone number."""
    lettered = any(each.isalpha() for name in names for each in name)
    return not player.discord_id, not lettered, player.id not in fixed, player.id
