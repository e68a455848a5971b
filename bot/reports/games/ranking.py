"""What a player typically scores in a game, and what their place goes by."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.games.game import Game
from bot.games.registry import WORDLE
from bot.reports.standings.board import wordle_absences
from bot.reports.standings.contest import Contest
from bot.reports.standings.places import Placing, in_order
from stats.standings.absences import Absences
from stats.standings.ranking import daily_winners, minimum_games
from stats.standings.times import median_times

_VERY_BAD = 0.98
"""Where a game has no score for a loss, this quantile of the field's scores stands for one."""
_HIDDEN_A_CHARGE = 8
"""Hiding slow times moves the median that they are judged by, so it leaves little trace."""
_SLOW_TIMES_A_DAY = 1.5
"""For each hidden day. Just one would only put a median back, so hiding would never cost."""


class GameRanking(NamedTuple):
    """Each array has an entry for each of the contest's players."""

    order: list[Placing]
    typical: NDArray[np.float64]
    ranked_on: NDArray[np.float64]
    """The typical score once the charged days are counted."""
    away: Absences
    least: int
    """The games that a place needs."""


def rank_game(game: Game, contest: Contest) -> GameRanking:
    """Rank a contest that has players."""
    scores, played = contest.scores, contest.played
    typical, away = typical_scores(game, scores, played), game_absences(game, contest)
    worst = game.scoring.loss or float(np.quantile(scores[played], _VERY_BAD))
    if game.scoring.timed:
        hidden = np.minimum(_HIDDEN_A_CHARGE * away.charged, away.missed.sum(axis=1))
        slow_days = np.ceil(_SLOW_TIMES_A_DAY * hidden)
        adjusted = np.minimum(median_times(scores, played, charged=slow_days), worst)
    else:
        adjusted = away.charge(typical, worst)
    ranked_on = np.maximum(typical, adjusted)
    least = minimum_games(away.games)
    qualified = (away.games >= least) & [not player.anonymous for player in contest.players]
    return GameRanking(in_order(ranked_on, away.games, qualified), typical, ranked_on, away, least)


def typical_scores(
    game: Game, scores: NDArray[Any], played: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Return each row's median time or average count. Every row must have a game."""
    if game.scoring.timed:
        return median_times(scores, played)
    means: NDArray[np.float64] = scores.mean(axis=1, where=played)
    return means


def game_absences(game: Game, contest: Contest) -> Absences:
    if game is WORDLE:
        return wordle_absences(contest)
    if game.scoring.timed:
        # A quick solver's bad day may beat the field's best, so a time is bad for its own player.
        usual = median_times(contest.scores, contest.played)
        return replace(contest, scores=contest.scores / usual[:, None]).absences()
    return contest.absences(loss=game.scoring.loss or np.inf)


def day_winners(game: Game, scores: NDArray[Any], played: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Mark each day's best scores, by Wordle's rule. There, 0 means not played."""
    return daily_winners((scores + 1) * played, loss=(game.scoring.loss or np.inf) + 1)
