"""Writing a group's record as the CSV that an import reads back whole."""

from collections.abc import Iterator
from typing import TextIO

import numpy as np
from numpy.typing import NDArray

from bot.files.sheets.own import write_export
from bot.model.facts import Oddity, Person, Report, Source
from bot.model.times import from_millis
from bot.rules.precedence import Claim
from bot.store.database import Database
from bot.store.results.load import Ledger


def export_group(database: Database, group_id: int, out: TextIO, *, only: int | None = None) -> int:
    """Write the record, voided results included, or `only` one Discord member's; count the rows."""
    with database.read() as connection:
        ledger = Ledger(connection, group_id)
    wanted = np.ones(len(ledger.rows), dtype=bool)
    if only is not None:
        player = ledger.record_with_voided().member(only)
        wanted = ledger.rows["player"] == (player.id if player else 0)
    write_export(out, _reports(ledger, wanted), [] if only else sorted(ledger.spoiled))
    return int(wanted.sum())


def _reports(ledger: Ledger, wanted: NDArray[np.bool_]) -> Iterator[Report]:
    players = ledger.record_with_voided().players
    people = {player.id: Person(player.key, player.name) for player in players}
    places = {player.id: place for place, player in enumerate(players)}
    chosen = np.flatnonzero(wanted)
    rows = ledger.rows[chosen]
    by_name = np.array([places[player] for player in rows["player"].tolist()])
    for index in chosen[np.lexsort((by_name, rows["puzzle"]))].tolist():
        claim = Claim._make(ledger.rows.item(index))
        yield Report(
            people[claim.player],
            claim.puzzle,
            claim.score,
            hard=None if claim.hard < 0 else bool(claim.hard),
            grid=claim.grid or None,
            oddities=Oddity(claim.oddities),
            source=Source(claim.source),
            message_id=claim.message_id or None,
            posted_at=from_millis(claim.posted_at) if claim.posted_at else None,
            edited_at=from_millis(claim.edited_at) if claim.edited_at else None,
            void=bool(ledger.void[index]),
        )
