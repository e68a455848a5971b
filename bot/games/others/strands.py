"""Strands: `Strands #410`, a theme, and rows of four emoji, in which a bulb is a hint.

Themed days draw the words with any emoji, so the rows are told from chat by their shape.
"""

import re
from datetime import date

from bot.games.game import Game, Reader, Share
from bot.games.scoring import Count
from bot.games.text import GAP, rows_under
from bot.model.numbers import NUMBER, number_in

_HEADER = re.compile(rf"(?:NYT )?strands{GAP}{{1,8}}\\?#{NUMBER}", re.I)
_THEME = re.compile(r'[^\w“"„🔵🟡💡]{0,12}[“"„][^\n🔵🟡]{0,100}[”"“]')
_CELL = re.compile("[🇦-🇿]{2}|(?![🟥-🟫])[\u2600-\u27bf⭐🌀-\U0001faff][🏻-🏿]?")
_ROW = re.compile(f"(?:{_CELL.pattern})++")
_CHAT = re.compile(r" *[^\W_]")
_USUAL_WORDS = frozenset("🔵🟡")
_HINT_OF_PUZZLE = {607: "🕯"}
_WIDTH = 4


def _read(header: re.Match[str], body: str) -> Share | None:
    puzzle = number_in(header["puzzle"])
    theme = _THEME.match(body)
    body = body[theme.end() :] if theme else body
    rows = _rows(body.replace(_HINT_OF_PUZZLE.get(puzzle, "💡"), "💡"))
    cells = [cell for row in rows for cell in row]
    usual = len(_USUAL_WORDS.intersection(cells)) > 0 and (theme or len(cells) >= _WIDTH)
    themed = len(cells) >= _WIDTH and len(set(cells) - {"💡"}) > 1 and (theme or len(rows) > 1)
    return Share(puzzle, cells.count("💡")) if usual or themed else None


def _rows(body: str) -> list[list[str]]:
    """Return the rows, less any emoji of the chat around them. No game ends on a hint."""
    rows: list[list[str]] = []
    words = set(_USUAL_WORDS)
    for found in rows_under(body, _ROW):
        row = _CELL.findall(found[0])
        chat_follows = _CHAT.match(found.string, found.end()) is not None
        no_word = words.isdisjoint(row)
        if rows and len(rows[-1]) < _WIDTH and (no_word or chat_follows):
            break
        if len(row) < _WIDTH and no_word and (not rows or chat_follows or row[-1] == "💡"):
            continue
        while chat_follows and row and row[-1] == "💡":
            row.pop()
        rows.append(row)
        words |= set(row) - {"💡"}
    return rows


STRANDS = Game(
    id="strands",
    name="Strands",
    first_date=date(2024, 3, 4),
    scoring=Count("hint", "hints", range(31), perfect=0),
    readers=(Reader("strands", _HEADER, _read),),
)
