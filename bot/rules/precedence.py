"""The rules of the record, for one player and one puzzle.

They are a function of the set of stored facts, so the order of arrival cannot matter.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.model.facts import Change, Oddity, Source
from bot.model.times import to_millis
from stats.wordle.puzzles import closes_at, opens_at

DAY = 86_400_000
FIRST_OPENING = to_millis(opens_at(0))
FIRST_CLOSING = to_millis(closes_at(0))
_SAME_MESSAGE_WITHIN = 60_000

Changes = Mapping[int, Sequence[tuple[int, int]]]
"""For each message id, the kind and time of its changes."""


class Claim(NamedTuple):
    """One version of one report, with the fields of `record.ROW`."""

    player: int
    puzzle: int
    score: int
    hard: int
    grid: str
    oddities: int
    source: int
    message_id: int
    posted_at: int
    edited_at: int
    late: bool

    @property
    def written_at(self) -> int:
        return self.edited_at or self.posted_at


def standing(claims: Sequence[Claim], changes: Changes) -> list[Claim]:
    """Return each message's final word, unless it was withdrawn, with the one that counts first."""
    by_message: dict[int, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_message[claim.message_id].append(claim)
    without_id = by_message.pop(0, [])
    found = [
        final
        for message_id, versions in by_message.items()
        if (final := _final_word(versions, changes.get(message_id, ())))
    ]
    # Some exports carry no ids. Their copy of a message must not outlive its deletion.
    times = [claim.posted_at for claim in claims if claim.message_id and claim.posted_at]
    found += [
        claim
        for claim in without_id
        if all(abs(claim.posted_at - time) >= _SAME_MESSAGE_WITHIN for time in times)
    ]
    return sorted(found, key=_precedence)


def settle(claims: Sequence[Claim], changes: Changes) -> Claim | None:
    """Return the result that counts, filled in from the reports that agree with it."""
    ranked = standing(claims, changes)
    if not ranked:
        return None
    counted = ranked[0]
    agreeing = [claim for claim in ranked if claim.score == counted.score]
    oddities = 0
    for claim in agreeing:
        oddities |= claim.oddities
    pasted = next((claim for claim in ranked if claim.source == Source.MEMBER), None)
    if pasted and counted.source == Source.APP and pasted.score != counted.score:
        oddities |= Oddity.DIFFERS_FROM_APP.value
    if pasted is counted and any(
        claim.score > counted.score
        and claim.message_id
        and 0 < claim.written_at < counted.written_at
        for claim in claims
    ):
        oddities |= Oddity.IMPROVED.value
    return counted._replace(
        hard=next((claim.hard for claim in agreeing if claim.hard >= 0), -1),
        grid=next((claim.grid for claim in agreeing if claim.grid), ""),
        oddities=oddities,
    )


def _final_word(versions: list[Claim], changes: Sequence[tuple[int, int]]) -> Claim | None:
    closing = FIRST_CLOSING + versions[0].puzzle * DAY
    # A catch-up cannot tell a purge from a deletion as well as the event itself, which is earlier.
    removals = [(at, kind != Change.PURGE) for kind, at in changes if kind >= Change.DELETION]
    removed_at, by_itself = min(removals, default=(closing, False))
    if by_itself and removed_at < closing:
        return None
    if in_time := [claim for claim in versions if claim.written_at < closing]:
        latest = min(in_time, key=lambda claim: (-claim.edited_at, _precedence(claim)))
        edits = (at for kind, at in changes if kind in (Change.EDIT, Change.WITNESSED_EDIT))
        return None if any(latest.edited_at < at < closing for at in edits) else latest
    earliest = min(versions, key=lambda claim: (claim.edited_at, _precedence(claim)))
    # History cannot show what an edit changed, so there the time of posting is believed.
    if not earliest.late and (Change.WITNESSED_EDIT, earliest.edited_at) in changes:
        return earliest._replace(posted_at=earliest.edited_at, late=True)
    return earliest


def _precedence(claim: Claim) -> tuple[object, ...]:
    return (
        claim.source == Source.DOUBTFUL,
        claim.late,
        claim.source,
        not claim.posted_at,
        claim.posted_at,
        claim.message_id,
        -claim.score,  # where nothing says which came first, the worse one counts
        not claim.grid,
        claim[3:],
    )
