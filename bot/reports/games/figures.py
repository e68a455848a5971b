"""One player's figures in a game other than Wordle."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.games.game import Game
from bot.model.record import Player, Record, Result
from bot.reports.games.ranking import typical_scores
from stats.rates import Kind
from stats.runs import current_run, longest_run, run_probability
from stats.wordle.puzzles import MISS


class PerfectGames(NamedTuple):
    games: int
    longest_streak: int
    current_streak: int
    chance: float
    """Of a streak as long as the longest, in as many games at the player's own rate."""


class GameFigures(NamedTuple):
    results: list[Result]
    """Late ones included, as they count in a player's own totals."""
    typical: float
    best: Result
    losses: int
    perfect: PerfectGames | None


def game_figures(
    record: Record, game: Game, player: Player, puzzles: range, *, closed: int
) -> GameFigures | None:
    """Return None if the player has no such games. `closed` is the last day that is over."""
    record = record.of(game.id)
    if not (results := record.results(player, puzzles[0], puzzles[-1])):
        return None
    scores = np.array([[result.score for result in results]])
    days = [day for day in range(results[0].puzzle, puzzles.stop) if day not in record.spoiled]
    perfect = game.scoring.perfect
    return GameFigures(
        results,
        float(typical_scores(game, scores, np.ones(scores.shape, dtype=bool))[0]),
        min(results, key=lambda result: result.score),
        sum(result.score == game.scoring.loss for result in results),
        None if perfect is None else _perfect_games(results, perfect, days, closed),
    )


def _perfect_games(
    results: Sequence[Result], perfect: int, days: Sequence[int], closed: int
) -> PerfectGames:
    # To the mathematics of streaks, a perfect game is an ace and any other a miss.
    ace = Kind.ACE.score
    on_time = {r.puzzle: ace if r.score == perfect else MISS for r in results if not r.late}
    row = [on_time.get(day, 0) for day in days]
    longest = longest_run(row, Kind.ACE).length
    current = current_run(row, Kind.ACE, live=sum(day > closed for day in days)).length
    games = sum(result.score == perfect for result in results)
    chance = run_probability(games / len(results), longest, games=len(on_time)) if longest else 1.0
    return PerfectGames(games, longest, current, chance)
