"""Writing a group's record as the CSV that an import reads back whole."""

from typing import TextIO

from bot.files.sheets.own import write_export
from bot.model.facts import WORDLE_ID, Oddity, Person, Report, Source
from bot.model.record import Player
from bot.model.times import from_millis
from bot.rules.precedence import Claim
from bot.store.database import Database
from bot.store.results.load import record_in, stored_results
from bot.store.results.roster import Roster


def export_group(database: Database, group_id: int, out: TextIO, *, only: int | None = None) -> int:
    """Write the record, voided results included, or `only` one Discord member's; count the rows."""
    with database.read() as connection:
        roster, spoiled = Roster(connection, group_id), record_in(connection, group_id).spoiled
        own = roster.ids.get(Person.discord(only or 0).key, 0)
        rows = stored_results(
            connection, group_id, WORDLE_ID, [roster.owner(own)] if only else None
        )
        players = {each: roster.player(each) for each in roster.keys}
    order = {each: (p.name.casefold(), p.name, p.key) for each, p in players.items()}
    rows.sort(key=lambda row: (row[0].puzzle, order[row[0].player]))
    reports = (_report(players[claim.player], claim, void) for claim, void in rows)
    write_export(out, reports, [] if only else sorted(spoiled))
    return len(rows)


def _report(player: Player, claim: Claim, void: bool) -> Report:
    return Report(
        Person(player.key, player.name),
        claim.puzzle,
        claim.score,
        hard=None if claim.hard < 0 else bool(claim.hard),
        grid=claim.grid or None,
        oddities=Oddity(claim.oddities),
        source=Source(claim.source),
        message_id=claim.message_id or None,
        posted_at=from_millis(claim.posted_at) if claim.posted_at else None,
        edited_at=from_millis(claim.edited_at) if claim.edited_at else None,
        void=void,
    )
