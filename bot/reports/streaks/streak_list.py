"""A record's streaks and their odds, by player and puzzle rather than by row and column."""

from datetime import datetime
from typing import Any, NamedTuple

import numpy as np

from bot.model.record import Player, Record
from stats.memorised import aces_over_puzzles
from stats.rates import Kind
from stats.runs import Run, current_run, longest_run
from stats.streaks import Streak, StreakTest
from stats.wordle.puzzles import live_puzzles


class PlayerStreak(NamedTuple):
    player: Player
    kind: Kind
    length: int
    first_puzzle: int
    odds: Streak

    def data(self) -> dict[str, Any]:
        return {
            "player": self.player.name,
            "kind": self.kind.value,
            "length": self.length,
            "first_puzzle": self.first_puzzle,
            "probability": self.odds.probability,
            "individual_chance": self.odds.own_chance,
            "group_chance": self.odds.group_chance,
            "p_value": self.odds.p_value,
        }


class Card(NamedTuple):
    """One player's streaks. A kind is left out where there is not even one such game."""

    player: Player
    games: int
    longest: dict[Kind, PlayerStreak]
    current: dict[Kind, PlayerStreak]
    aces: int
    memorised_aces: float

    def data(self) -> dict[str, Any]:
        return {
            "player": self.player.name,
            "games": self.games,
            "longest": {kind.value: each.data() for kind, each in self.longest.items()},
            "current": {kind.value: each.data() for kind, each in self.current.items()},
            "aces": self.aces,
            "memorized_aces": self.memorised_aces,
        }


class StreakList:
    def __init__(self, record: Record, now: datetime, *, alpha: float) -> None:
        live = live_puzzles(now)
        self.puzzles, table = record.scores(last=live[-1])
        known = [row for row, player in enumerate(record.players) if not player.anonymous]
        self.players = [record.players[row] for row in known]
        self.test = StreakTest(table[known], alpha=alpha)
        self._live = int(np.count_nonzero(self.puzzles >= live[0]))

    def flagged(self) -> list[PlayerStreak]:
        return [self._named(streak) for streak in self.test.flagged()]

    def card(self, row: int) -> Card:
        scores = self.test.table[row]
        return Card(
            self.players[row],
            self.test.games[row],
            self._weighed(row, {kind: longest_run(scores, kind) for kind in Kind}),
            self._weighed(row, {kind: current_run(scores, kind, live=self._live) for kind in Kind}),
            int(np.count_nonzero(scores == Kind.ACE.score)),
            aces_over_puzzles(self.puzzles[scores > 0]),
        )

    def _weighed(self, row: int, runs: dict[Kind, Run]) -> dict[Kind, PlayerStreak]:
        return {
            kind: self._named(self.test.weigh(row, kind, run))
            for kind, run in runs.items()
            if run.length
        }

    def _named(self, streak: Streak) -> PlayerStreak:
        first = int(self.puzzles[streak.run.start])
        player = self.players[streak.player]
        return PlayerStreak(player, streak.kind, streak.run.length, first, streak)
