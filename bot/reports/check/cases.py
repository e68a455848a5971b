"""Runs the check over a record, for the report to put into words."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from bot.model.facts import Oddity
from bot.model.record import Player, Record
from stats.check.attendance import breaks
from stats.check.oddities import odd_grids
from stats.check.verdicts import Finding, History, check
from stats.memorised import aces_over_puzzles

GAMES_SHOWN = 3


class Case(NamedTuple):
    """All that the check has on one player."""

    player: Player
    history: History
    finding: Finding
    oddities: dict[str, list[int]]
    """The puzzles with each kind of oddity that was found."""

    @property
    def games(self) -> int:
        return len(self.history.scores)

    @property
    def aces(self) -> int:
        return int(np.count_nonzero(self.history.scores == 1))

    @property
    def memorised_aces(self) -> float:
        return aces_over_puzzles(self.history.puzzles)

    def heaviest(self) -> list[tuple[int, int, str | None]]:
        """Return the puzzle, score and grid of the games that weigh most."""
        puzzles, scores, grids, *_ = self.history
        games = self.finding.deciding.heaviest(GAMES_SHOWN)
        return [(int(puzzles[game]), int(scores[game]), grids[game] or None) for game in games]

    def data(self) -> dict[str, Any]:
        return {
            "player": self.player.name,
            "games": self.games,
            "verdict": self.finding.verdict.value,
            "log10_evidence_against": {
                each.against.value: each.peak / math.log(10) for each in self.finding.weighed
            },
            "heaviest": [
                dict(zip(("puzzle", "score", "grid"), game, strict=True))
                for game in self.heaviest()
            ],
            "aces": self.aces,
            "memorized_aces": self.memorised_aces,
            "oddities": self.oddities,
        }


def examine(
    record: Record, chosen: Sequence[Player], answers: Mapping[int, str], *, alpha: float
) -> tuple[list[Case], int]:
    """Return the chosen players' cases, and the number of players that alpha is shared among."""
    puzzles, table = record.scores()
    scores = dict(zip(record.players, table, strict=True))
    players = max(1, sum(bool(own.any()) for who, own in scores.items() if not who.anonymous))
    resting = breaks(np.asarray(table.any(axis=0)))

    rows = record.rows
    rows = rows[~rows["late"] & np.isin(rows["player"], [player.id for player in chosen])]
    owners, grids = np.ascontiguousarray(rows["player"]), rows["grid"].tolist()
    odd = odd_grids(rows["puzzle"], grids, rows["hard"] == 1, answers)._asdict()
    odd |= {str(flag.name).lower(): rows["oddities"] & flag.value > 0 for flag in Oddity}

    cases = []
    for player in chosen:
        own = slice(*np.searchsorted(owners, [player.id, player.id + 1]))
        history = History.of(puzzles, scores[player], grids[own], resting)
        found = {kind: history.puzzles[marks[own]].tolist() for kind, marks in odd.items()}
        oddities = {kind: days for kind, days in found.items() if days}
        cases.append(Case(player, history, check(history, players=players, alpha=alpha), oddities))
    return cases, players
