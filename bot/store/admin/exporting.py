"""Writing a group's record as the CSV that an import reads back whole."""

from collections.abc import Collection
from typing import TextIO

from bot.files.sheets.own import write_export
from bot.games.registry import GAMES
from bot.model.facts import WORDLE_ID, Oddity, Person, Report, Source, SpoiledDay
from bot.model.times import from_millis
from bot.rules.precedence import Claim
from bot.store.database import Database
from bot.store.results.load import record_in, stored_results
from bot.store.results.roster import Roster


def export_group(
    database: Database, group_id: int, out: TextIO, games: Collection[str] = (WORDLE_ID,)
) -> int:
    """Write these games' results, voided ones included, and return how many."""
    reports, spoiled = [], []
    with database.read() as connection:
        roster, record = Roster(connection, group_id), record_in(connection, group_id)
        people = {each: Person(key, roster.name(each)) for each, key in roster.keys.items()}
        order = {
            each: (roster.name(each).casefold(), roster.name(each), key)
            for each, key in roster.keys.items()
        }
        for game in (each for each in GAMES if each in games):
            rows = stored_results(connection, group_id, game)
            rows.sort(key=lambda row: (row[0].puzzle, order[row[0].player]))
            reports += [
                as_report(people[claim.player], game, claim, void=void) for claim, void in rows
            ]
            spoiled += [SpoiledDay(puzzle, game) for puzzle in record.of(game).spoiled]
    write_export(out, reports, spoiled)
    return len(reports)


def as_report(person: Person, game: str, claim: Claim, *, void: bool = False) -> Report:
    return Report(
        person,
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
        game=game,
        entered_by=claim.entered_by,
    )
