"""Grids, written as rows such as `BYBBB/GGGGG`: B absent, Y elsewhere, G in place."""

from stats.wordle.puzzles import grid_score

SQUARES_TO_LETTERS = str.maketrans("⬛⬜◼◻🟨🟦🟩🟧", "BBBBYYGG", "\ufe0f")
"""In high contrast, orange is in place and blue is elsewhere."""


def grid_agrees(grid: str, score: int) -> bool:
    """Say whether this is the whole grid of a game with that score."""
    return grid_score(grid) == score
