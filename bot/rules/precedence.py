"""Which report counts, for one player, game and puzzle.

It is a function of the set of stored facts, so the order of arrival cannot matter.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.model.facts import Change, Oddity, Source
from bot.model.times import MINUTE, closing_of

TIME_TO_MEND = 15 * MINUTE
_SAME_MESSAGE_WITHIN = MINUTE
_REMOVALS = Change.DELETION, Change.PURGE

Changes = Mapping[int, Sequence[tuple[int, int]]]
"""For each message id, the kind and time of its changes."""


class Form(IntEnum):
    """How much a share shows: a number and rows, a header alone, or rows with no number."""

    WHOLE = 0
    TYPED = 1
    UNNUMBERED = 2


class Claim(NamedTuple):
    """One version of one report. An unknown id or time is 0, `hard` is -1 and a grid is empty."""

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
    entered_by: int | None = None
    form: int = Form.WHOLE
    grandfathered: bool = False
    """Stored when any change counted until closing, and an edit found later was believed."""
    listed_at: int = 0
    """When its summary was posted, if it is from one."""

    @property
    def written_at(self) -> int:
        return self.edited_at or self.posted_at


class _Standing(NamedTuple):
    """What one message still claims."""

    claim: Claim
    since: int
    retracted_at: int = 0
    """When it was taken back, if its puzzle was live but it was too late to withdraw it."""


def counted(claims: Sequence[Claim], changes: Changes) -> Claim | None:
    """Return the result that counts, filled in from the reports that agree with it."""
    if len(claims) == 1 and claims[0].message_id not in changes:
        return claims[0]
    ranked = [each.claim for each in _ranked(claims, changes)]
    if not ranked:
        return None
    best = ranked[0]
    agreeing = [claim for claim in ranked if claim.score == best.score]
    oddities = 0
    for claim in agreeing:
        oddities |= claim.oddities
    pasted = next((claim for claim in ranked if claim.source == Source.MEMBER), None)
    if pasted and best.source == Source.APP and pasted.score != best.score:
        oddities |= Oddity.DIFFERS_FROM_APP.value
    if pasted is best and any(
        claim.score > best.score and claim.message_id and 0 < claim.written_at < best.written_at
        for claim in claims
    ):
        oddities |= Oddity.IMPROVED.value
    return best._replace(
        hard=next((claim.hard for claim in agreeing if claim.hard >= 0), -1),
        grid=next((claim.grid for claim in agreeing if claim.grid), ""),
        oddities=oddities,
    )


def verdicts(claims: Sequence[Claim], changes: Changes) -> dict[int, Claim | None]:
    """Return for each message that still stands the result, if it is the first to give that."""
    ranked = [each.claim for each in _ranked(claims, changes)]
    messages = [claim for claim in ranked if claim.message_id and claim.posted_at]
    found: dict[int, Claim | None] = dict.fromkeys(claim.message_id for claim in messages)
    for claim in messages:
        if (claim.score, claim.late) == (ranked[0].score, ranked[0].late):
            return found | {claim.message_id: ranked[0]}
    return found


def repeats(unnumbered: Claim, other: Claim) -> bool:
    """Say whether a share with no number is the same game as a claim about a neighbouring day."""
    if other.form == Form.UNNUMBERED:  # one message, read before and after a change of time zone
        return other.puzzle < unnumbered.puzzle and 0 < other.posted_at == unnumbered.posted_at
    return other.grid == unnumbered.grid if other.grid else other.score == unnumbered.score


def _ranked(claims: Sequence[Claim], changes: Changes) -> list[_Standing]:
    """Return each message's last word, unless it was withdrawn, with the one that counts first."""
    by_message: dict[int, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_message[claim.message_id].append(claim)
    without_id = by_message.pop(0, [])
    found = [
        standing
        for message_id, versions in by_message.items()
        if (standing := _last_word(versions, changes.get(message_id, ())))
    ]
    # Some exports carry no ids. Their copy of a message must not outlive its deletion.
    times = [claim.posted_at for claim in claims if claim.message_id and claim.posted_at]
    found += [
        _Standing(claim, claim.posted_at)
        for claim in without_id
        if claim.source == Source.ADMIN
        or all(abs(claim.posted_at - time) >= _SAME_MESSAGE_WITHIN for time in times)
    ]
    found = [_held_if_hidden(each, found) for each in found]
    found.sort(key=lambda each: _precedence(each.claim, each.since))
    while found and found[0].retracted_at:
        if (heir := next((each for each in found[1:] if _replaces(each, found[0])), None)) is None:
            break
        found = [heir, *(each for each in found[1:] if each is not heir)]
    return found


def _held_if_hidden(standing: _Standing, rivals: list[_Standing]) -> _Standing:
    """A header taken back too late, and before any share with rows came, binds as a share does."""
    claim, at = standing.claim, standing.retracted_at
    if claim.form != Form.TYPED or not at:
        return standing
    if any(each.claim.form != Form.TYPED and 0 < each.since < at for each in rivals):
        return standing
    return standing._replace(claim=claim._replace(form=Form.WHOLE))


def _replaces(later: _Standing, retracted: _Standing) -> bool:
    """A share that was taken back too late gives way only to one that is no better."""
    new, old = later.claim, retracted.claim
    shared_in_time = new.source == Source.MEMBER and new.message_id > 0 and not new.late
    return shared_in_time and new.score >= old.score


def _last_word(versions: list[Claim], changes: Sequence[tuple[int, int]]) -> _Standing | None:
    versions = sorted(
        versions, key=lambda each: (each.edited_at, _precedence(each, each.posted_at))
    )
    first, closing = versions[0], closing_of(versions[0].puzzle)
    grandfathered = any(claim.grandfathered for claim in versions)
    if first.source != Source.MEMBER and not grandfathered:
        return _Standing(first, first.posted_at)  # no player can take back the app's word
    deadline = closing if grandfathered else first.written_at + TIME_TO_MEND
    if first.written_at < closing:
        deadline = min(deadline, closing)
    signed = [at for kind, at in changes if kind == Change.SIGNING]
    deadline = min([deadline, *signed])

    deleted_at = _deleted_at(changes)
    if deleted_at is not None and deleted_at < deadline:
        return None
    edits = [at for kind, at in changes if kind in (Change.EDIT, Change.WITNESSED_EDIT)]
    mended = max(versions, key=lambda claim: (claim.written_at < deadline) * claim.edited_at)
    edited_away = any(mended.edited_at < at < deadline for at in edits)
    held = [] if edited_away else [mended]
    held += [claim for claim in versions if deadline <= claim.written_at < closing]
    if not held:
        return None
    worst = max(held, key=lambda claim: (claim.score, bool(claim.grid)))
    worst = worst._replace(form=Form.WHOLE if signed else min(claim.form for claim in held))

    if first.written_at >= closing and not worst.late:
        # Nothing shows what the message said while its puzzle was live.
        witnessed = (Change.WITNESSED_EDIT, first.edited_at) in changes
        if witnessed if grandfathered else first.edited_at in edits:
            worst = worst._replace(posted_at=first.edited_at, late=True)
    if grandfathered:
        return _Standing(worst, worst.posted_at)
    taken_back = [at for at in edits if at > held[-1].edited_at] + [deleted_at or closing]
    return _Standing(worst, first.written_at, min(taken_back) if min(taken_back) < closing else 0)


def _deleted_at(changes: Sequence[tuple[int, int]]) -> int | None:
    """Return when a message was deleted, unless a moderator purged it."""
    # A catch-up cannot tell a purge from a deletion as well as the event itself, which is earlier.
    removals = [(at, kind != Change.PURGE) for kind, at in changes if kind in _REMOVALS]
    at, by_itself = min(removals, default=(0, False))
    return at if by_itself else None


def _precedence(claim: Claim, since: int) -> tuple[object, ...]:
    return (
        -claim.posted_at if claim.source == Source.ADMIN else 1,
        claim.source == Source.DOUBTFUL,
        claim.late,
        claim.source,
        not claim.posted_at,
        claim.form == Form.TYPED,
        claim.form,
        since,
        claim.message_id,
        -claim.score,  # where nothing says which came first, the worse one counts
        not claim.grid,
        (claim.hard, claim.grid, claim.oddities, claim.edited_at, claim.posted_at),
        claim.entered_by or 0,
    )
