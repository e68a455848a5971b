"""Results pasted into chat: `Wordle 1,234 4/6*` and the rows of squares under it.

Every pattern here is bounded or anchored, so that the time is linear in the text.
"""

import re
from typing import NamedTuple

from bot.games.wordle.grids import MOST_ROWS, WINNING_ROW, grid_agrees, score_of
from bot.model.facts import Oddity, Person, Report, Source
from bot.model.message import Message


class Share(NamedTuple):
    puzzle: int
    score: int
    hard: bool
    grid: str | None
    """Only where it agrees with the score."""
    mismatch: bool = False
    """The rows under the header were plainly those of another score."""


_INVISIBLE = re.compile("[\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_QUOTE = re.compile(r"^[ \t]*(?:>>>(?=\s|wordle)(?s:.*)|>+(?=\s|wordle).*)", re.M | re.I)
_GAP = r"[\s*_|`~]"
_HEADER = re.compile(
    rf"""(?P<opening>\*{{0,3}})[_|`~]{{0,6}}(?<![^\W_])(?<![@/])(?<!\w-)wordle
    :?{_GAP}{{1,8}}(?:\#|no\.\ ?)?
    (?P<puzzle>\d{{1,2}}(?P<separator>\\?[^\w\n/])\d{{3}}|\d{{1,5}})
    (?:{_GAP}|[-–:,🎉]|(?<=:)tada:){{1,12}}
    (?P<score>[1-6x])/6(?!/?\d)(?P<stars>\\\*|\*{{0,4}})""",
    re.I | re.X,
)
_LOOK_BACK = 60
_ARCHIVE = re.compile(r"(?:\barchive\b.{0,25}\d{4}|^\W*archive)\W*\Z", re.I | re.M)
_WORD_BEFORE = re.compile(r"\b([^\W\d_][\w'’]*) \Z")
_NEVER_BEFORE = frozenset({"not", "anti", "reverse", "custom", "unlimited"})
_CHAT_BEFORE = re.compile(
    "a|and|my|the|nyt|today.?s?|yesterday.?s?|morning|finally|phew|whew|ugh|oof|wow|yay|yes|lol|ok"
    "|tough|tricky|nice|good|great|lucky|brutal|nasty|another|first|mine",
    re.I,
)
_OWN_CLAIM = re.compile(r"(?:^|\bi |[.!,] )(?:just |finally )?(?:got|did|solved) \Z", re.I | re.M)
_QUESTION = re.compile(r"[ !]{0,3}\?")
_OTHER_GAME = re.compile(
    r"\b[\dxX]/\d\b|#\d|\b(?!(?:Wor|Mid|Rid|Mud|Han|Nee|Can|Noo)dle\b)[A-Z][a-z]*dle\b"
)

# In high contrast, orange is in place and blue is elsewhere.
_TILES = {"⬛": "B", "⬜": "B", "◼": "B", "◻": "B", "🟨": "Y", "🟦": "Y", "🟩": "G", "🟧": "G"}
_LETTERS = str.maketrans(_TILES)
_NAMED_TILES = {
    **dict.fromkeys(("black", "white", "grey", "gray"), "⬛"),
    **dict.fromkeys(("yellow", "blue"), "🟨"),
    **dict.fromkeys(("green", "orange"), "🟩"),
}
_COLOUR = "|".join(_NAMED_TILES)
# Discord's and Slack's names for the squares, then the lettered tiles of the app's /status.
_SHORTCODE = re.compile(
    rf":(?:large_)?({_COLOUR})(?:_large)?_square:|<?:[a-z]({_COLOUR}):(?:\d{{1,20}}>)?"
)
_TILE_RUN = re.compile(f"[{''.join(_TILES)}🟥🟪🟫]+")
_STRAY_TILES = 3  # up to so many on a line are chat, and more are some other game's row


def read_shares(text: str) -> list[Share]:
    """Return the author's own daily Wordle results, the first for each puzzle."""
    if "/6" not in text:
        return []
    # A quote leaves behind what looks like another game, so that no grid is read across it.
    text = _QUOTE.sub("#0", _INVISIBLE.sub("", text))
    headers = list(_HEADER.finditer(text))
    ends = [header.start() for header in headers[1:]] + [len(text)]
    shares: dict[int, Share] = {}
    with_rows: dict[int, Share] = {}
    for header, end in zip(headers, ends, strict=False):
        if not _is_daily_wordle(header):
            continue
        rows, unbroken = _rows(text[header.end() : end])
        if rows or not _is_talk(header):
            share = _share(header, rows, unbroken=unbroken)
            shares.setdefault(share.puzzle, share)
            if rows:  # a whole share outranks a header that was typed above it
                with_rows.setdefault(share.puzzle, share)
    return list((shares | with_rows).values())


def share_reports(message: Message, player: Person, source: Source) -> list[Report]:
    return [
        Report(
            player,
            share.puzzle,
            share.score,
            share.hard,
            share.grid,
            Oddity.GRID_MISMATCH if share.mismatch else Oddity.NONE,
            source,
            message.id,
            message.posted_at,
            message.edited_at,
        )
        for share in read_shares(message.text)
    ]


def _before(header: re.Match[str]) -> str:
    return header.string[max(0, header.start() - _LOOK_BACK) : header.start()]


def _is_talk(header: re.Match[str]) -> bool:
    """Say whether a header with no rows is asked about, struck out, or part of a sentence."""
    if _QUESTION.match(header.string, header.end()) or "~~" in header[0]:
        return True
    word = _WORD_BEFORE.search(before := _before(header))
    return bool(word and not _CHAT_BEFORE.fullmatch(word[1]) and not _OWN_CLAIM.search(before))


def _is_daily_wordle(header: re.Match[str]) -> bool:
    before = _before(header)
    if _ARCHIVE.search(before):
        return False
    if not (match := _WORD_BEFORE.search(before)):
        return True
    word = match[1]
    if word.lower() in _NEVER_BEFORE:
        return False
    # "Bible Wordle 212" is a game of its own, but look-alikes don't group their thousands.
    named = before[: match.start()].endswith("@")
    return bool(word.islower() or named or header["separator"] or _CHAT_BEFORE.fullmatch(word))


def _share(header: re.Match[str], rows: list[str], *, unbroken: bool) -> Share:
    puzzle = int("".join(filter(str.isdecimal, header["puzzle"])))
    score = score_of(header["score"])
    stars = header["stars"]
    # Stars that close bold or italics pair off with those that opened it.
    hard = stars == "\\*" or (stars != "" and len(stars + header["opening"]) % 2 == 1)
    grid = "/".join(rows[: min(score, MOST_ROWS)])
    if grid_agrees(grid, score):
        return Share(puzzle, score, hard, grid)
    return Share(puzzle, score, hard, None, unbroken and _contradicts(rows, score))


def _rows(body: str) -> tuple[list[str], bool]:
    """Return the rows before any other game, and whether they all came before any chat."""
    body = _SHORTCODE.sub(lambda code: _NAMED_TILES[code[1] or code[2]], body)
    rows: list[str] = []
    chat_seen, unbroken = False, True
    for number, line in enumerate(body.splitlines()):
        runs = _TILE_RUN.findall(line)
        # Rows may share a line, and squares typed one by one have spaces between them.
        tiles = "".join([run for run in runs if len(run) > _STRAY_TILES] or runs)
        tiles = tiles.translate(_LETTERS)
        if _OTHER_GAME.search(_TILE_RUN.split(line, maxsplit=1)[0]):
            break
        if len(tiles) <= _STRAY_TILES:
            chat_seen |= bool(tiles or (number and line.strip(" \t|`*")))
        elif len(tiles) % 5 or not tiles.isascii():
            break
        else:
            rows += [tiles[start : start + 5] for start in range(0, len(tiles), 5)]
            unbroken &= not chat_seen
    return rows, unbroken


def _contradicts(rows: list[str], score: int) -> bool:
    """A grid cut short, a lone green row or several games' rows may all be honest."""
    if not rows or len(rows) > MOST_ROWS or WINNING_ROW in (rows[0], *rows[:-1]):
        return False
    return rows[-1] == WINNING_ROW or len(rows) >= min(score, MOST_ROWS)
