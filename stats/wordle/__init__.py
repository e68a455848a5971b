"""The game itself: feedback, word lists, puzzle days, guessing and difficulty."""
