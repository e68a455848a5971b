"""Wordle: pasted shares, grids and the official app."""
