"""What a spreadsheet's columns hold, going by their headings and their top rows."""

from typing import NamedTuple

from bot.files.text.cells import puzzle_in, refuse_golf_scores, score_in, tidy
from bot.files.text.dates import Order, readings, settle_order
from bot.files.text.tables import Row, column_key
from bot.model.errors import UserError
from stats.wordle.puzzles import puzzle_on


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Where a sheet has several of a kind, the first named here is used.
PLAYER = _words(
    "player playername name displayname nickname username user member person who author "
    "spieler joueur jugador nom nombre naam"
)
SCORE = _words(
    "score guesses attempts tries result wordlescore guesscount numguesses numberofguesses "
    "turns strokes scores versuche essais intentos"
)
SOLVED = _words("solved won win success")
HARD = _words("hard hardmode ishard ishardmode mode")
GRID = _words("grid pattern board squares")
USER_ID = _words("discordid discorduserid userid authorid playerid memberid")
_NUMBERED = tuple(
    noun + suffix
    for noun in ("puzzle", "wordle")
    for suffix in ("", "number", "no", "num", "nr", "id", "day")
)
_DATED = _words("date puzzledate wordledate gamedate dateplayed datum fecha data timestamp")
# These may just count the rows.
_VAGUE = (*_words("gamenumber gameno game daynumber day number no num nr"), "")
WHEN = (*_NUMBERED, *_DATED, *_VAGUE)


class NoTableError(UserError):
    """The sheet is not one of results, though another in its workbook may be."""


class Layout(NamedTuple):
    sheet: str
    line: int
    headings: list[str]
    keys: list[str]

    @classmethod
    def of(cls, header: Row, sheet: str = "") -> "Layout":
        line, cells = header
        # "Score (1-7)" and "Date (dd/mm/yyyy)" are a score and a date.
        keys = [column_key(cell.partition("(")[0]) for cell in cells]
        return cls(sheet, line, [tidy(cell) for cell in cells], keys)

    def where(self, line: int) -> str:
        return f"row {line} of sheet {self.sheet}" if self.sheet else f"line {line}"

    def column(self, names: tuple[str, ...]) -> int | None:
        name = next((name for name in names if name in self.keys), None)
        if name and self.keys.count(name) > 1:
            raise UserError(f"The header ({self.where(self.line)}) has two {name} columns.")
        return self.keys.index(name) if name else None

    def score_column(self, sample: list[Row]) -> int:
        """Return the column of scores. Another may hold the words guessed, or points."""
        places = [place for name in SCORE if (place := self.column((name,))) is not None]
        read = {place: [score_in(cell_at(row, place)) for _, row in sample] for place in places}
        best = max(places, key=lambda place: sum(map(bool, read[place])))
        for place in places:
            for (line, _), one, other in zip(sample, read[best], read[place], strict=True):
                if one and other and min(one, 6) != min(other, 6):  # an X takes six guesses
                    raise UserError(
                        f"The columns {self.headings[best]} and {self.headings[place]} give "
                        f"different scores ({self.where(line)}). Remove or rename the wrong one."
                    )
        refuse_golf_scores([cell_at(row, best) for _, row in sample])
        return best

    def puzzle_column(self, sample: list[Row]) -> tuple[int, Order]:
        """Return the column that says which puzzle a row is about, and how its dates are read."""
        # Numbers come before dates, and a "Wordle" column may turn out to hold the answers.
        for name in WHEN:
            for place in (place for place, key in enumerate(self.keys) if key == name):
                cells = [(line, cell) for line, row in sample if (cell := cell_at(row, place))]
                found = [cell for _, cell in cells if _names_puzzle(cell, name)]
                small = any(map(_is_small_number, found))
                counts_rows = small and (name in _VAGUE or self._dates_differ(place, sample))
                if found and 2 * len(found) >= len(cells) and not counts_rows:
                    return place, settle_order((self.where(line), cell) for line, cell in cells)
        raise NoTableError(
            f"No column under the header ({self.where(self.line)}) holds puzzle numbers or dates. "
            "Head one `puzzle`, with numbers like 1234, or `date`, with dates like 2024-02-01."
        )

    def _dates_differ(self, place: int, sample: list[Row]) -> bool:
        """Say whether the rows' dates are mostly far from the puzzles in this column."""
        dated = [other for other, key in enumerate(self.keys) if key in WHEN and other != place]
        far = [
            all(abs(puzzle_on(day) - puzzle) > 2 for day in days.values())
            for _, row in sample
            if (puzzle := puzzle_in(cell_at(row, place))) is not None
            for other in dated
            if (days := readings(cell_at(row, other)))
        ]
        # A count of rows starts at 0 or 1. A history stamped when it was exported does not.
        first = min(puzzle_in(cell_at(row, place)) or 0 for _, row in sample if cell_at(row, place))
        return first <= 1 and 2 * sum(far) > len(far)

    def fits(self, cells: list[str]) -> bool:
        """Say whether this could be a row of results under this header."""
        pairs = zip(self.keys, cells, strict=False)
        return any(key in WHEN and _names_puzzle(cell.strip(), key) for key, cell in pairs)


def cell_at(cells: list[str], place: int) -> str:
    return cells[place].strip() if place < len(cells) else ""


def _is_small_number(cell: str) -> bool:
    return not readings(cell) and (puzzle_in(cell) or 0) < 100


def _names_puzzle(cell: str, key: str) -> bool:
    return bool(readings(cell)) or (key not in _DATED and puzzle_in(cell) is not None)
