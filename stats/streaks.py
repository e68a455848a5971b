"""A group's streaks: thresholds from its own rates, and which streaks are too rare for luck.

    test = StreakTest(table, alpha=0.01)
    test.thresholds(Kind.BIRDIE)
    test.flagged()

Each player's games are taken as one unbroken stretch. Gaps only make runs harder to come by, so
this errs towards the player. A group may ask every day, so a p-value allows for many looks.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stats.arguments import as_scores, require_level, whole_numbers
from stats.memorised import FEWEST_LEFT
from stats.rates import Kind, Rate, or_better, streak_probability
from stats.runs import Run, RunTable, Thresholds, exact_threshold, run_probability, thresholds

FEWEST_INSTANCES = 5
SHORTEST_STREAK = 2
"""One lucky game is never flagged, however new the group."""
GAMES_TO_SHOW_SKILL = 20
"""A newcomer may be an expert, so games short of this many are credited at honest play's best."""
SEASON = 200
"""A shorter record is judged as a whole season, and each further one is another look."""
ALLOWANCE = {Kind.BIRDIE: 3, Kind.EAGLE: 6, Kind.ACE: 3}
"""There are three kinds to be lucky in. Eagles get double, as their rate is the least certain."""

# The most that honest play is credited with. A solver makes 3 or better in about 57% of games and 2
# or better in about 4%; the rest is room for an expert who rules out past answers. No day is easy
# enough to give away a first guess, so friends who fake their aces together excuse nobody.
EVERYDAY_REACH = {Kind.BIRDIE: 0.75, Kind.EAGLE: 0.12, Kind.ACE: 0.001}
EASY_DAY_REACH = {Kind.BIRDIE: 0.9, Kind.EAGLE: 0.3, Kind.ACE: 0.001}
ANSWER_LIST_REACH = EASY_DAY_REACH | {Kind.ACE: 1 / FEWEST_LEFT}


class Streak(NamedTuple):
    player: int
    """A row of the table."""
    kind: Kind
    run: Run
    probability: float
    """The chance of each game in it, for this player on these days."""
    own_chance: float
    """The chance of a run this long somewhere in this player's games."""
    group_chance: float
    """The chance of a run this long somewhere in the group, were they all as good."""
    p_value: float
    """The group's chance, allowing for three kinds to be lucky in and for asking every day."""
    flagged: bool


class StreakTest:
    """Judges a table with a row for each player and a column for each day; 0 is not played."""

    def __init__(self, table: ArrayLike, *, alpha: float) -> None:
        require_level("alpha", alpha)
        self.table = as_scores(table, dimensions=2)
        self.alpha = alpha
        self._games: NDArray[np.intp] = np.count_nonzero(self.table, axis=1)
        self.games: list[int] = self._games.tolist()
        self._turnout = np.count_nonzero(self.table, axis=0)
        hits = {kind: or_better(self.table, kind) for kind in Kind}
        self._hits_by_player = {kind: hits[kind].sum(axis=1) for kind in Kind}
        self._hits_by_day = {kind: hits[kind].sum(axis=0) for kind in Kind}
        self.rates = {
            kind: Rate(int(each.sum()), sum(self.games)) for kind, each in self._hits_by_day.items()
        }
        """How often the group makes each score or better."""

    @cached_property
    def runs(self) -> dict[Kind, RunTable]:
        return {kind: RunTable(self.table, kind) for kind in Kind}

    def uses_reference(self, kind: Kind | str) -> bool:
        """Say whether the group has too few of this kind to give a rate of its own."""
        return self.rates[Kind(kind)].hits < FEWEST_INSTANCES

    def beyond_reach(self, kind: Kind | str) -> bool:
        """Say whether the group's rate is too high for flagging to take it at face value."""
        return self.probability(kind) > EVERYDAY_REACH[Kind(kind)]

    def probability(self, kind: Kind | str) -> float:
        """Return the chance of this score or better on which the thresholds rest."""
        kind = Kind(kind)
        return streak_probability(kind) if self.uses_reference(kind) else self.rates[kind].share

    def thresholds(self, kind: Kind | str, player: int | None = None) -> Thresholds:
        """Return the group's thresholds, or those for one player who was picked beforehand."""
        return thresholds(self.probability(kind), games=self._games_of(player), alpha=self.alpha)

    def weigh(self, player: int, kind: Kind, run: Run) -> Streak:
        """Return the odds of one of this player's runs."""
        own_games = self._games_of(player)
        probability = self._fair_probability(player, kind, run)
        own = run_probability(probability, run.length, games=own_games)
        group, p_value = self._chance(kind, probability, run.length)
        flagged = p_value < self.alpha and run.length >= SHORTEST_STREAK
        return Streak(player, kind, run, probability, own, group, p_value, flagged)

    def flagged(self) -> list[Streak]:
        """Return the streaks whose chance, over all players and kinds, is below alpha.

        The rarest comes first.
        """
        return list(self._flagged)

    @cached_property
    def _flagged(self) -> list[Streak]:
        candidates: list[Streak] = []
        for kind, runs in self.runs.items():
            # Fairness only ever raises the usual rate, so shorter runs need no weighing.
            floor = exact_threshold(
                self._usual(kind), games=self._games, alpha=self.alpha / ALLOWANCE[kind]
            )
            candidates += (self.weigh(row, kind, run) for row, run in runs.at_least(floor or 1))
        return sorted((each for each in candidates if each.flagged), key=lambda each: each.p_value)

    def usual_chance(self, kind: Kind, length: int) -> float:
        """Return the chance that anyone has a run this long, at the rate of the thresholds."""
        return run_probability(self.probability(kind), length, games=self._games)

    def own_p_value(self, streak: Streak) -> float:
        """Return a streak's p-value for its player alone, as if picked beforehand."""
        return self._chance(streak.kind, streak.probability, streak.run.length, streak.player)[1]

    def within(self, streak: Streak, reach: Mapping[Kind, float]) -> bool:
        """Say whether players with these chances in each game would escape a flag for it."""
        probability = max(streak.probability, reach[streak.kind])
        return self._chance(streak.kind, probability, streak.run.length)[1] >= self.alpha

    def _usual(self, kind: Kind) -> float:
        # A young group may be better than the reference, and a faker may have raised its rate.
        return min(max(self.probability(kind), self.rates[kind].share), EVERYDAY_REACH[kind])

    def _fair_probability(self, player: int, kind: Kind, run: Run) -> float:
        """Start from the better of the group's rate and the player's, then allow for easy days."""
        usual = self._usual(kind)
        skill = min(max(usual, self._rate_elsewhere(player, kind, run)), EVERYDAY_REACH[kind])
        others = Rate(
            int(self._hits_by_day[kind][run.days].sum()) - run.length,
            int(self._turnout[run.days].sum()) - run.length,
        )
        # The days were as easy as the others' scores show beyond their own luck.
        shown, _ = others.interval()
        if shown <= usual:
            return skill
        odds = _odds(skill) * _odds(shown) / _odds(usual)
        return min(odds / (1 + odds), EASY_DAY_REACH[kind])

    def _rate_elsewhere(self, player: int, kind: Kind, run: Run) -> float:
        # The games on either side are misses by definition, so they say nothing about skill.
        with_ends = self.table[player, max(0, run.start - 1) : run.days.stop + 1]
        games = self.games[player] - int(np.count_nonzero(with_ends))
        hits = int(self._hits_by_player[kind][player]) - run.length
        unseen = max(0, GAMES_TO_SHOW_SKILL - games)
        return (hits + unseen * EVERYDAY_REACH[kind]) / (games + unseen)

    def _chance(
        self, kind: Kind, probability: float, length: int, player: int | None = None
    ) -> tuple[float, float]:
        """Return the chance of such a run in these games, and its p-value."""
        games = self._games_of(player)
        days = int(games.max())
        chance = run_probability(probability, length, games=games)
        if days < SEASON:
            every_look = run_probability(probability, length, games=games * SEASON // days)
        else:
            every_look = chance * days / SEASON
        return chance, min(1.0, ALLOWANCE[kind] * every_look)

    def _games_of(self, player: int | None) -> NDArray[np.intp]:
        if player is None:
            return self._games
        return self._games[[whole_numbers("player", player, most=len(self.games) - 1)]]


def _odds(probability: float) -> float:
    return probability / (1 - probability)
