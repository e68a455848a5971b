"""Wordle's shares: `Wordle 1,234 4/6*` or `Scoredle 4/6*`, and the rows of squares under it."""

import re
from functools import lru_cache

from bot.games.game import Reader, Share
from bot.games.scoring import guesses_of
from bot.games.text import GAP, is_chat_word, text_before, word_before
from bot.games.wordle.grids import SQUARES_TO_LETTERS, grid_agrees
from bot.model.facts import Skipped
from bot.model.numbers import NUMBER, number_in
from stats.wordle.puzzles import MOST_ROWS, WINNING_ROW

LOOK_ALIKE = "the share may be of another game with Wordle in its name"

_OPENING = r"(?=[*_|`~ws])(?P<opening>\*{0,3})[_|`~]{0,6}"
_SCORE = r"(?P<score>[1-6x])/6(?!/?\d)(?P<stars>\\\*|\*{0,4})"
# Only its capital tells `PhewWordle` from `Crosswordle`.
_HEADER = re.compile(
    rf"""{_OPENING}(?:(?<![^\W_])|(?-i:(?=Wordle)))(?<![@/])(?<!\w-)wordle
    :?{GAP}{{1,8}}(?:\#|no\.\ ?)?{NUMBER}(?:{GAP}|[-–:,🎉]){{1,12}}{_SCORE}""",
    re.I | re.X,
)
_SCOREDLE_HEADER = re.compile(rf"{_OPENING}scoredle{GAP}{{1,8}}{_SCORE}", re.I)
_OTHER_GAME = re.compile(
    r"(?<=\S )[\dxX]/[5-9]\b(?!/)|#\d"
    r"|\b(?!(?:Wor|Mid|Rid|Mud|Han|Nee|Can|Noo)dle\b)[A-Z][a-z]*dle\b"
)
_TILE_RUN = re.compile("[⬛⬜◼◻🟥-🟫]+")
_ONLY_ROWS = re.compile(r"(?:\s++[⬛⬜🟨🟦🟩🟧]{5})++\s*")
_STRAY_TILES = 3  # up to so many on a line are chat, and more are some other game's row


def _read_share(header: re.Match[str], body: str) -> Share | Skipped | None:
    share = _share(header, body, number_in(header["puzzle"]))
    # "Bible Wordle 212" is a game of its own, but look-alikes don't group their thousands.
    if header["separator"] or not (word := word_before(header)) or is_chat_word(word):
        return share
    if word.islower() or text_before(header).endswith(f"@{word} "):
        return share
    return None if share.typed else Skipped(LOOK_ALIKE)


def _read_scoredle(header: re.Match[str], body: str) -> Share | None:
    share = _share(header, body, None)
    return share if share.grid else None


def _share(header: re.Match[str], body: str, puzzle: int | None) -> Share:
    score = guesses_of(header["score"])
    stars = header["stars"]
    # Stars that close bold or italics pair off with those that opened it.
    hard = stars == "\\*" or (stars != "" and len(stars + header["opening"]) % 2 == 1)
    rows, unbroken = _rows(body)
    grid = "/".join(rows[: min(score, MOST_ROWS)])
    if grid_agrees(grid, score):
        return Share(puzzle, score, hard, grid)
    return Share(puzzle, score, hard, None, unbroken and _contradicts(rows, score), typed=not rows)


def _rows(body: str) -> tuple[list[str], bool]:
    """Return the rows before any other game, and whether they all came before any chat."""
    if _ONLY_ROWS.fullmatch(body):  # as nearly all are, and much quicker
        return list(map(_letters, body.split())), True
    rows: list[str] = []
    chat_seen, unbroken = False, True
    for number, line in enumerate(body.splitlines()):
        if _OTHER_GAME.search(_TILE_RUN.split(line, maxsplit=1)[0]):
            break
        # Rows may share a line, and squares typed one by one have spaces between them.
        runs = _TILE_RUN.findall(line)
        tiles = "".join([run for run in runs if len(run) > _STRAY_TILES] or runs)
        tiles = tiles.translate(SQUARES_TO_LETTERS)
        if len(tiles) <= _STRAY_TILES:
            chat_seen |= bool(tiles or (number and line.strip(" \t|`*")))
        elif len(tiles) % 5 or not tiles.isascii():
            break
        else:
            rows += [tiles[start : start + 5] for start in range(0, len(tiles), 5)]
            unbroken &= not chat_seen
    return rows, unbroken


@lru_cache(1024)
def _letters(row: str) -> str:
    return row.translate(SQUARES_TO_LETTERS)


def _contradicts(rows: list[str], score: int) -> bool:
    """A grid cut short, a lone green row or several games' rows may all be honest."""
    if not rows or len(rows) > MOST_ROWS or WINNING_ROW in (rows[0], *rows[:-1]):
        return False
    return rows[-1] == WINNING_ROW or len(rows) >= min(score, MOST_ROWS)


SHARE = Reader("wordle", _HEADER, _read_share)
SCOREDLE = Reader("scoredle", _SCOREDLE_HEADER, _read_scoredle)
