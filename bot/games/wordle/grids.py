"""Grids, written as rows such as `BYBBB/GGGGG`: B absent, Y elsewhere, G in place."""

from stats.wordle.puzzles import score_of

WINNING_ROW = "GGGGG"
MOST_ROWS = 6
SQUARES_TO_LETTERS = str.maketrans("⬛⬜◼◻🟨🟦🟩🟧", "BBBBYYGG", "\ufe0f")
"""In high contrast, orange is in place and blue is elsewhere."""

_ROWS_OF_SHAPE = {"/".join([WINNING_ROW] * rows): rows for rows in range(1, MOST_ROWS + 1)}


def grid_score(grid: str) -> int | None:
    """Return the score of a finished game's whole grid, and None for anything else."""
    rows = _ROWS_OF_SHAPE.get(grid.replace("B", "G").replace("Y", "G"))
    won_at = grid.find(WINNING_ROW)
    finished = rows == MOST_ROWS if won_at < 0 else won_at == len(grid) - len(WINNING_ROW)
    return score_of(grid) if rows and finished else None


def grid_agrees(grid: str, score: int) -> bool:
    """Say whether this is the whole grid of a game with that score."""
    return grid_score(grid) == score
