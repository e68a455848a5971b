"""What became of each pasted share, so that its reaction can say so."""

from collections import defaultdict
from enum import Enum, auto

from sqlalchemy import Connection, bindparam, literal_column

from bot.rules.precedence import Claim, standing
from bot.store.results.load import CHANGES, claim_columns, group_changes
from bot.store.tables import changes, players, reports


class Outcome(Enum):
    LATE = auto()
    DUPLICATE = auto()
    REFUSED = auto()


Mark = int | Outcome | None
"""The score that counts, why it does not, or None for a message that no longer holds a share."""

_CATCH_UP_DAYS = 7  # one message may hold several days' shares
_own = reports.alias("own")
_NEARBY_CLAIMS = (
    claim_columns()
    .distinct()
    .join(_own, _own.c.player_id == reports.c.player_id)
    .join(players, players.c.id == _own.c.player_id)
    .where(
        _own.c.message_id == bindparam("message"),
        _own.c.message_id > literal_column("0"),
        # "+ 0" keeps SQLite from starting with every player of the group.
        players.c.group_id + 0 == bindparam("group"),
        reports.c.puzzle.between(_own.c.puzzle - _CATCH_UP_DAYS, _own.c.puzzle + _CATCH_UP_DAYS),
    )
)
_CHANGES = CHANGES.where(
    changes.c.group_id == bindparam("group"),
    changes.c.message_id.in_(bindparam("messages", expanding=True)),
)


def marks_around(connection: Connection, group_id: int, message_id: int) -> dict[int, Mark]:
    """Return the mark of a message, and of each other that reports the same player and puzzle."""
    by_puzzle: dict[int, list[Claim]] = defaultdict(list)
    for row in connection.execute(_NEARBY_CLAIMS, {"group": group_id, "message": message_id}):
        by_puzzle[row.puzzle].append(Claim._make(row))
    if not by_puzzle:
        return {}
    ids = [{claim.message_id for claim in claims} - {0} for claims in by_puzzle.values()]
    rivals = set().union(*(each for each in ids if message_id in each))
    changed = group_changes(
        connection.execute(_CHANGES, {"group": group_id, "messages": list(set().union(*ids))})
    )
    marks: dict[int, Mark] = dict.fromkeys(rivals)
    for _, claims in sorted(by_puzzle.items()):
        for place, claim in enumerate(standing(claims, changed)):
            if claim.message_id in rivals and place == 0:
                marks[claim.message_id] = Outcome.LATE if claim.late else claim.score
            elif claim.message_id in rivals:
                marks[claim.message_id] = marks[claim.message_id] or Outcome.DUPLICATE
    return marks
