"""Which part of a group's record a query is about."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection

from bot.store.database import fetch, numbers

OF_THE_GROUP = "player_id IN (SELECT id FROM players WHERE group_id = ?)"
HAS_A_MESSAGE = "message_id > 0"
"""Lets SQLite see that its partial index applies."""


class Scope(NamedTuple):
    """The cells of one game where these players meet these puzzles. None stands for all."""

    group_id: int
    game: str
    players: Collection[int] | None = None
    puzzles: Collection[int] | None = None

    @property
    def whose(self) -> str:
        """A condition on `player_id`."""
        if self.players is None:
            return OF_THE_GROUP.replace("?", str(self.group_id))
        return f"player_id IN ({numbers(self.players)})"

    @property
    def when(self) -> str:
        """A condition on `puzzle`."""
        if self.puzzles is None:
            return "puzzle IS NOT NULL"
        if isinstance(self.puzzles, range):
            return f"puzzle BETWEEN {self.puzzles.start} AND {self.puzzles.stop - 1}"
        return f"puzzle IN ({numbers(self.puzzles)})"

    @property
    def where(self) -> str:
        """A condition on both, with one mark, for the game."""
        return f"{self.whose} AND game = ? AND {self.when}"

    def rows(self, connection: Connection, select: str, rest: str = "") -> list[tuple[Any, ...]]:
        return fetch(connection, f"{select} WHERE {self.where} {rest}", self.game)
