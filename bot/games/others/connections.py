"""Connections: `Connections`, `Puzzle #640` and rows of four squares. A mixed row is a mistake."""

import re
from datetime import date

from bot.games.game import Game, Reader, Share
from bot.games.scoring import Count
from bot.games.text import GAP, rows_under
from bot.model.numbers import NUMBER, number_in

_HEADER = re.compile(rf"connections{GAP}{{1,12}}puzzle{GAP}{{0,4}}\\?#{NUMBER}", re.I)
_ROW = re.compile("(?:[🟨🟩🟦🟪]{4})++(?![🟨🟩🟦🟪🟧⬛⬜])")
_GROUPS = _LIVES = 4


def _read(header: re.Match[str], body: str) -> Share | None:
    squares = "".join(row[0] for row in rows_under(body, _ROW))
    solved = mistakes = 0
    for start in range(0, len(squares), 4):
        if len(set(squares[start : start + 4])) == 1:
            solved += 1
        else:
            mistakes += 1
        if solved == _GROUPS or mistakes == _LIVES:
            return Share(number_in(header["puzzle"]), mistakes)
    return None


CONNECTIONS = Game(
    id="connections",
    name="Connections",
    aliases=("Connection",),
    first_date=date(2023, 6, 12),
    scoring=Count("mistake", "mistakes", range(_LIVES + 1), perfect=0, loss=_LIVES),
    readers=(Reader("connections", _HEADER, _read),),
)
