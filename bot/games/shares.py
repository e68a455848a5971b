"""Finding the shares in a message: the rules that hold for every game."""

import re
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from bot.games.game import Game, Reader, Share
from bot.games.text import is_daily, is_labelled, is_talk, own_text
from bot.model.facts import Fact, Oddity, Person, Report, Skipped, Source
from bot.model.message import Message

SOMEONE_ELSES = "the share may be someone else's"
IMPOSSIBLE = "the game has no such puzzle or score"

_WORD = re.compile(r"[^\W\d_]{2}")


class GameShare(NamedTuple):
    game: Game
    day: int | None
    """In the record's count. None where the share names no puzzle."""
    share: Share


class _Candidate(NamedTuple):
    share: Share
    labelled: bool
    body: str


class ShareFinder:
    """Finds an author's own results for today's and earlier puzzles of some games."""

    def __init__(self, games: Iterable[Game]) -> None:
        self._readers = [(game, reader) for game in games for reader in game.readers]
        self._cues = re.compile("|".join({re.escape(reader.cue) for _, reader in self._readers}))

    def facts(self, message: Message, player: Person, source: Source) -> list[Fact]:
        """Return a report for each share in a message, and a note of each that was left out."""
        return [
            found._replace(where=message.where)
            if isinstance(found, Skipped)
            else _report(found, message, player, source)
            for found in self.find(message.text)
        ]

    def is_cued(self, text: str) -> bool:
        """Say whether a text names any of the games."""
        return self._cues.search(text.lower()) is not None

    def find(self, text: str) -> list[GameShare | Skipped]:
        """Return one result for each game and puzzle, in the order of the text."""
        cues = self._cues.findall(text.lower())
        if not cues:
            return []
        found: list[GameShare | Skipped] = []
        puzzles: dict[tuple[Game, int | None], list[_Candidate]] = {}
        sections = self._sections(own_text(text), set(cues))
        forms = {(game, reader.cue) for game, reader, _, _ in sections}
        for game, reader, header, body in sections:
            share = reader.read(header, body) if is_daily(header) else None
            if isinstance(share, Skipped):
                found.append(share)
            if not isinstance(share, Share) or (share.typed and is_talk(header)):
                continue
            # A share without a number, beside another form of its game, retells that one.
            if share.puzzle is None and sum(other is game for other, _ in forms) > 1:
                continue
            day = None if share.puzzle is None else game.day_of(share.puzzle)
            if share.score not in game.scoring.scores or (day is None) != (share.puzzle is None):
                found.append(Skipped(IMPOSSIBLE))
                continue
            candidate = _Candidate(share, is_labelled(header), body)
            puzzles.setdefault((game, day), []).append(candidate)
        for (game, day), candidates in puzzles.items():
            own = _authors_own(candidates)
            found.append(GameShare(game, day, own) if own else Skipped(SOMEONE_ELSES))
        return found

    def _sections(self, text: str, cues: set[str]) -> list[tuple[Game, Reader, re.Match[str], str]]:
        """Return each header, with the text between it and the next header."""
        headers = [
            (header.start(), header, game, reader)
            for game, reader in self._readers
            if reader.cue in cues
            for header in reader.header.finditer(text)
        ]
        sections, end = [], len(text)
        for start, header, game, reader in sorted(headers, key=itemgetter(0))[::-1]:
            sections.append((game, reader, header, text[header.end() : end]))
            end = start
        return sections[::-1]


def _authors_own(candidates: list[_Candidate]) -> Share | None:
    """Return the first whole share of one puzzle, or None where they are several people's."""
    if len(candidates) == 1 and not candidates[0].labelled:
        return candidates[0].share
    best = min(candidates, key=lambda found: (found.share.typed, found.labelled))
    if not best.share.typed:
        rivals = sum(found.labelled and not found.share.typed for found in candidates)
        return None if best.labelled and rivals > 1 else best.share
    # Typed standings have a name before a score, or words after each one but the last.
    listed = len(candidates) > 1 and all(_WORD.search(found.body) for found in candidates[:-1])
    return None if listed or any(found.labelled for found in candidates) else best.share


def _report(found: GameShare, message: Message, player: Person, source: Source) -> Report:
    share = found.share
    return Report(
        player,
        -1 if found.day is None else found.day,
        share.score,
        share.hard,
        share.grid,
        Oddity.GRID_MISMATCH if share.mismatch else Oddity.NONE,
        source,
        message.id,
        message.posted_at,
        message.edited_at,
        game=found.game.id,
        typed=share.typed,
        unnumbered=found.day is None,
    )
