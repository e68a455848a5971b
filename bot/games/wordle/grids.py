"""Grids, written as rows such as `BYBBB/GGGGG`: B absent, Y elsewhere, G in place."""

import re

from stats.wordle.puzzles import MISS

WINNING_ROW = "GGGGG"
MOST_ROWS = 6
SQUARES_TO_LETTERS = str.maketrans("⬛⬜◼◻🟨🟦🟩🟧", "BBBBYYGG", "\ufe0f")
"""In high contrast, orange is in place and blue is elsewhere."""

_WRONG_ROW = f"(?!{WINNING_ROW})[BYG]{{5}}"
_FINISHED = re.compile(f"(?:{_WRONG_ROW}/){{,5}}{WINNING_ROW}|(?:{_WRONG_ROW}/){{5}}{_WRONG_ROW}")


def grid_score(grid: str) -> int | None:
    """Return the score of a finished game's whole grid, and None for anything else."""
    if not _FINISHED.fullmatch(grid):
        return None
    return grid.count("/") + 1 if grid.endswith(WINNING_ROW) else MISS


def grid_agrees(grid: str, score: int) -> bool:
    """Say whether this is the whole grid of a game with that score."""
    return grid_score(grid) == score
