"""Wordle, as one of the games."""

from bot.games.game import Game
from bot.games.scoring import OUT_OF_SIX
from bot.games.wordle.readers import SCOREDLE, SHARE
from stats.wordle.puzzles import date_of

WORDLE = Game(
    id="wordle", name="Wordle", scoring=OUT_OF_SIX, first_date=date_of(1), readers=(SHARE, SCOREDLE)
)
