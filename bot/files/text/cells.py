"""The values in a spreadsheet's cells, as typed by people or altered by Excel."""

import re
import unicodedata
from functools import lru_cache

from bot.files.text.dates import MONTH, Order, month_number, readings
from bot.games.game import Game
from bot.games.registry import GAMES, WORDLE, game_called
from bot.games.wordle.grids import SQUARES_TO_LETTERS
from bot.model.numbers import NUMBER, number_in
from stats.wordle.puzzles import MISS

EARLIEST_LIKELY = 100
"""Hardly anyone played before this puzzle, so a smaller number may well be something else."""

_BLANKS = frozenset({"", "-", "--", "–", "—", ".", "na", "n/a", "#n/a", "nan", "null", "none"})
_INVISIBLE = re.compile("[\0\u200b\u200e\ufeff]")
# With fewer digits than these, 1.23E+03 has lost which puzzle it was.
_SCIENTIFIC = re.compile(r"\d(?:[.,](?:\d{3,15}e\+?0?[0-3]|\d\de\+?0?[0-2])|(?:[.,]0)?e\+?00?)")
_MONTH_AND_DAY = re.compile(rf"(?:0?([1-6])\W{{1,2}})?{MONTH}\.?(?:\W0?([1-6]))?")
_PUZZLE = re.compile(rf"(?:puzzle|game|day|no\.?|[\s#']){{0,5}}{NUMBER}(?:[.,]0+)?")
_YES = re.compile(r"1(?:[.,]0)?|t(?:rue)?|y(?:es)?|[x*✓✔✅]|hard|wahr|vrai|w(?:[io]n)?|solved")
_NO = re.compile(r"0(?:[.,]0)?|f(?:alse|alsch|aux|ail(?:ed)?)?|no?|normal|easy|l(?:os[set])?|❌")
_ENGLISH = ("en", "english")  # in a column of languages
_CACHED = 8192  # a long sheet repeats a few thousand different cells


def tidy(cell: str) -> str:
    """Drop invisible marks and spare spaces, and spell accents one way."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def folded(cell: str) -> str:
    """Also ignore letter case, and the wide letters and digits of East Asian keyboards."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


def is_blank(cell: str) -> bool:
    """Say whether a cell is empty, or holds a mark for nothing such as `-` or `N/A`."""
    return cell.strip().casefold() in _BLANKS


def plain_value(cell: str) -> str:
    """Also drop a text mark or a full stop, and write out a number such as 1.240E+03."""
    cell = folded(cell).removeprefix("'").removesuffix(".")
    return f"{float(cell.replace(',', '.')):g}" if _SCIENTIFIC.fullmatch(cell) else cell


@lru_cache(_CACHED)
def score_in(cell: str, game: Game = WORDLE) -> int | None:
    """Read a score of this game, also where a spreadsheet program has made a date of it."""
    cell = plain_value(cell)
    if (score := game.scoring.parse(cell)) is not None:
        return score
    if game.scoring.loss != MISS or cell.count(" ") > 2:
        return None
    # Excel takes 4/6 for 6 April or 4 June. Either way, the score is the part that is not the 6.
    pairs = [(day.day, day.month) for day in readings(cell).values()]
    if (match := _MONTH_AND_DAY.fullmatch(cell)) and (number := match[1] or match[3]):
        pairs = [(int(number), month_number(match[2]))]
    scores = {min(pair) for pair in pairs if max(pair) == 6}
    return scores.pop() if len(scores) == 1 else None


@lru_cache(_CACHED)
def puzzle_in(cell: str, order: Order = Order.YEAR_FIRST, game: Game = WORDLE) -> int | None:
    """Read a puzzle's number or its date, as the record's day."""
    cell = plain_value(cell)
    if days := readings(cell):
        return game.day_of(days[order]) if order in days else None
    match = _PUZZLE.fullmatch(cell.removeprefix(game.name.casefold()))
    return game.day_of(number_in(match["puzzle"])) if match else None


@lru_cache(_CACHED)
def game_in(cell: str) -> Game | None:
    """Read a game's name, which may have a puzzle's number after it."""
    name = folded(cell)
    name = name[: match.start()] if (match := re.search(rf"#? ?{NUMBER}$", name)) else name
    return WORDLE if name in _ENGLISH else game_called(name) or GAMES.get(cell.strip())


@lru_cache(_CACHED)
def flag_in(cell: str) -> bool | None:
    """Read a yes or a no."""
    cell = plain_value(cell)
    return True if _YES.fullmatch(cell) else False if _NO.fullmatch(cell) else None


def grid_in(cell: str) -> str:
    """Return squares, or letters of either case with any separators, in the form of a grid."""
    return "/".join(re.findall(r"\w{1,5}", cell.upper().translate(SQUARES_TO_LETTERS)))


def discord_id(value: object) -> int | None:
    text = str(value)
    return int(text) if re.fullmatch("[0-9]{1,19}", text) and 0 < int(text) < 2**63 else None
