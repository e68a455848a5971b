"""Quordle and Octordle: `Daily Quordle 900`, then the guess that found each word, two to a row.

The score is their sum. Octordle's own `Score:` line is not read, as its rule once changed.
"""

import re
from datetime import date
from itertools import islice

from bot.games.game import Game, Reader, Share
from bot.games.scoring import Count
from bot.games.text import GAP, rows_under
from bot.model.numbers import NUMBER, number_in

_GUESSES = [*(f"{digit}\u20e3" for digit in range(1, 10)), "🔟", "🕚", "🕛", "🕐"]


def _game(name: str, *, words: int, guesses: int) -> Game:
    points = {cell: guess for guess, cell in enumerate([*_GUESSES[:guesses], "🟥"], 1)}
    row = re.compile("({0}) ?({0})".format("|".join(points)))
    header = re.compile(rf"daily\s{name}{GAP}{{1,8}}(?:\\?#)?{NUMBER}", re.I)

    def read(header: re.Match[str], body: str) -> Share | None:
        rows = islice(rows_under(body, row), words // 2)
        cells = [points[cell] for found in rows for cell in found.groups()]
        return Share(number_in(header["puzzle"]), sum(cells)) if len(cells) == words else None

    return Game(
        id=name.lower(),
        name=name,
        first_date=date(2022, 1, 25),
        scoring=Count("point", "points", range(words, words * (guesses + 1) + 1)),
        readers=(Reader(name.lower(), header, read),),
    )


QUORDLE = _game("Quordle", words=4, guesses=9)
OCTORDLE = _game("Octordle", words=8, guesses=13)
