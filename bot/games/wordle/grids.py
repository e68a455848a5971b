"""Grids, written as rows such as `BYBBB/GGGGG`: B absent, Y elsewhere, G in place."""

import re

from stats.wordle.puzzles import MISS

WINNING_ROW = "GGGGG"
MOST_ROWS = 6
SQUARES_TO_LETTERS = str.maketrans("⬛⬜🟨🟦🟩🟧", "BBYYGG", "\ufe0f")

_WRONG_ROW = f"(?!{WINNING_ROW})[BYG]{{5}}"
_GRID_OF = {
    score: re.compile(f"(?:{_WRONG_ROW}/){{{min(score, MOST_ROWS) - 1}}}{last_row}")
    for score, last_row in enumerate([WINNING_ROW] * MOST_ROWS + [_WRONG_ROW], 1)
}


def grid_agrees(grid: str, score: int) -> bool:
    """Say whether this is the whole grid of a game with that score."""
    return 1 <= score <= MISS and _GRID_OF[score].fullmatch(grid) is not None


def score_of(mark: str) -> int:
    """Read the 1-6 or X that stands before `/6`."""
    return MISS if mark in "xX" else int(mark)
