"""The values in a spreadsheet's cells, as typed by people or altered by Excel."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from bot.files.text.dates import MONTH, Order, month_number, readings
from bot.model.errors import UserError
from stats.wordle.puzzles import MISS, puzzle_on

BAD_SCORE = "the score is not 1-6 or X"
BAD_PUZZLE = "the row has no puzzle number, nor a date with its year"
NOT_PLAYED = frozenset({"", "-", "--", "–", "—", ".", "na", "n/a", "#n/a", "nan", "null", "none"})

_INVISIBLE = re.compile("[\0\u200b\u200e\ufeff]")
# With fewer digits than these, 1.23E+03 has lost which puzzle it was.
_SCIENTIFIC = re.compile(r"\d(?:[.,](?:\d{3,15}e\+?0?[0-3]|\d\de\+?0?[0-2])|(?:[.,]0)?e\+?00?)")
_SCORE = re.compile(r"'?0?([1-7x])(?:[.,]0+)?(?:\s*/\s*6)?\s*\*?")
_SIGNED = re.compile(r"[-+−][1-3]")
_MISSES = frozenset({"fail", "failed", "lost", "❌", "×"})
_MONTH_AND_DAY = re.compile(rf"(?:0?([1-6])\W{{1,2}})?{MONTH}\.?(?:\W0?([1-6]))?")
_PUZZLE = re.compile(
    r"(?:wordle|puzzle|no\.?|[\s#']){0,5}"
    r"(?:([1-9]\d?)[,.\s'’](\d{3})|(\d{1,5}))(?:[.,]0+)?"
)
_YES = frozenset({"1", "1.0", "1,0", "true", "t", "yes", "y", "x", "*", "hard", "wahr", "vrai"})
_NO = frozenset({"0", "0.0", "0,0", "false", "f", "no", "n", "normal", "easy", "falsch", "faux"})
_CACHED = 8192  # a long sheet repeats a few thousand different cells


def tidy(cell: str) -> str:
    """Drop invisible marks and spare spaces, and spell accents one way."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def folded(cell: str) -> str:
    """Also ignore letter case, and the wide letters and digits of East Asian keyboards."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


def _value(cell: str) -> str:
    cell = folded(cell)
    return f"{float(cell.replace(',', '.')):g}" if _SCIENTIFIC.fullmatch(cell) else cell


@lru_cache(_CACHED)
def score_in(cell: str) -> int | None:
    cell = _value(cell)
    if match := _SCORE.fullmatch(cell):
        return MISS if match[1] == "x" else int(match[1])
    if cell in _MISSES:
        return MISS
    # Excel takes 4/6 for 6 April or 4 June. Either way, the score is the part that is not the 6.
    pairs = [(day.day, day.month) for day in readings(cell).values()]
    if (match := _MONTH_AND_DAY.fullmatch(cell)) and (number := match[1] or match[3]):
        pairs = [(int(number), month_number(match[2]))]
    scores = {min(pair) for pair in pairs if max(pair) == 6}
    return scores.pop() if len(scores) == 1 else None


def refuse_golf_scores(cells: Sequence[str]) -> None:
    """Against par, 1 and 2 are bogeys, and would be stored as holes-in-one and eagles."""
    signed = any(_SIGNED.fullmatch(_value(cell)) for cell in cells)
    guesses = [score for cell in cells if (score := score_in(cell))]
    if signed and guesses and not {4, 5, 6}.intersection(guesses) and {1, 2}.intersection(guesses):
        raise UserError("These look like scores against par. Give guesses instead: 1 to 6, or X.")


@lru_cache(_CACHED)
def puzzle_in(cell: str, order: Order = Order.YEAR_FIRST) -> int | None:
    """Read a puzzle's number or its date."""
    cell = _value(cell)
    if days := readings(cell):
        return puzzle if order in days and (puzzle := puzzle_on(days[order])) >= 0 else None
    match = _PUZZLE.fullmatch(cell)
    return int(match[3] or match[1] + match[2]) if match else None


@lru_cache(_CACHED)
def flag_in(cell: str) -> bool | None:
    cell = _value(cell)
    return True if cell in _YES else False if cell in _NO else None


def discord_id(value: object) -> int | None:
    text = str(value)
    return int(text) if re.fullmatch("[0-9]{1,19}", text) and 0 < int(text) < 2**63 else None
