"""Wordle's shares in a text."""

from bot.games.game import Share
from bot.games.shares import GameShare, ShareFinder
from bot.games.wordle.game import WORDLE

_SHARES = ShareFinder([WORDLE])


def read_shares(text: str) -> list[Share]:
    return [found.share for found in _SHARES.find(text) if isinstance(found, GameShare)]
