"""The study's files: how many players took each score each day, and how familiar words are."""

import re
from pathlib import Path
from typing import NamedTuple

from bot.files.text.cells import is_blank, plain_value, puzzle_in
from bot.files.text.tables import read_columns
from bot.model.errors import UserError
from stats.wordle.difficulty.days import Day

_SCORES = ("n1", "n2", "n3", "n4", "n5", "n6", "unsolved")
_WHOLE = re.compile(r"([1-9]\d{0,2}(?:[,.'’ ]\d{3}){1,3})(?:[.,]00?)?|(\d{1,12})(?:[.,]0+)?")


class DailyScores(NamedTuple):
    days: dict[int, Day]
    words: dict[int, str]
    """The answers that the file names."""


def read_daily_scores(path: Path, mode: str = "normal") -> DailyScores:
    """Read the rows of one mode. A row that names no mode is normal."""
    scores = DailyScores({}, {})
    for line, row in read_columns(path, ("puzzle", *_SCORES), ("word", "mode", "players")):
        played_as = plain_value(row["mode"]) or "normal"
        if played_as not in ("normal", "hard"):
            raise _bad_cell(path, line, row, "mode", "normal or hard")
        if played_as != mode:
            continue
        puzzle, word = puzzle_in(row["puzzle"]), plain_value(row["word"])
        if puzzle is None:
            raise _bad_cell(path, line, row, "puzzle", "a puzzle number")
        if not re.fullmatch("([a-z]{5})?", word):
            raise _bad_cell(path, line, row, "word", "five letters")
        counts = [_whole(path, line, row, column) for column in _SCORES]
        if row["players"] and _whole(path, line, row, "players") != sum(counts):
            raise _bad_cell(path, line, row, "players", f"the sum of the scores, {sum(counts):,}")
        if not any(counts):
            continue
        day = Day.of(counts)
        if scores.days.setdefault(puzzle, day) != day:
            raise UserError(f"Line {line} of {path.name} repeats puzzle {puzzle}. Keep one row.")
        if word:
            scores.words[puzzle] = word
    if not scores.days:
        raise UserError(f"{path.name} has no scores for {mode} mode.")
    return scores


def read_familiarity(path: Path) -> list[tuple[str, float, int]]:
    """Return the word, rating and raters of each rated sense, such as `barge (boat)`."""
    ratings = []
    for line, row in read_columns(path, ("word", "familiarity"), ("raters",)):
        rating = plain_value(row["familiarity"]).replace(",", ".")
        if is_blank(rating):
            continue
        if not (re.fullmatch(r"\d+(\.\d*)?(e[+-]?\d+)?", rating) and 1 <= float(rating) <= 7):
            raise _bad_cell(path, line, row, "familiarity", "a rating from 1 to 7")
        word = plain_value(row["word"].partition("(")[0])
        if not word:
            raise _bad_cell(path, line, row, "word", "the word that was rated")
        if raters := _whole(path, line, row, "raters") if row["raters"] else 1:
            ratings.append((word, float(rating), raters))
    if not ratings:
        raise UserError(f"{path.name} has no ratings.")
    return ratings


def _whole(path: Path, line: int, row: dict[str, str], column: str) -> int:
    match = _WHOLE.fullmatch(plain_value(row[column]))
    if not match:
        raise _bad_cell(path, line, row, column, "a whole number")
    return int(re.sub(r"\D", "", match[1] or match[2]))


def _bad_cell(path: Path, line: int, row: dict[str, str], column: str, wanted: str) -> UserError:
    found = f'"{row[column][:30]}"' if row[column] else "empty"
    return UserError(f"On line {line} of {path.name}, {column} is {found}. It should be {wanted}.")
