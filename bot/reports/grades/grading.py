"""The one place where a player is graded: on their games one by one, and on their streaks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.model.facts import Source
from bot.model.record import Player, Result
from bot.reports.asking import Asking
from bot.reports.grades.access import may_check
from bot.reports.grades.streak_record import DatedStreak, StreakRecord
from bot.store.answers import closed_answers
from stats.check.attendance import breaks
from stats.check.verdicts import RUNGS, Finding, Grade, History, Verdict, check, threshold
from stats.streaks import ANSWER_LIST_REACH, EVERYDAY_REACH, SHORTEST_STREAK

GRADE_WORDS = {
    Grade.TOO_FEW_GAMES: "too few games",
    Grade.ORDINARY: "ordinary",
    Grade.UNUSUAL: "unusual",
    Grade.BEYOND_UNAIDED: "beyond unaided play",
}


def answers_to(results: Iterable[Result], answers: Mapping[int, str]) -> dict[int, str]:
    """Return the answers to a player's games. A game whose date is a guess may have had another."""
    dated = (each.puzzle for each in results if each.source != Source.DOUBTFUL)
    return {puzzle: answers[puzzle] for puzzle in dated if puzzle in answers}


@dataclass(frozen=True)
class Case:
    """All that the check has on one player."""

    player: Player
    results: list[Result]
    """The games that were weighed, in the order of `history`."""
    history: History
    finding: Finding
    verdict: Verdict
    """What would explain both the games and any flagged streak."""
    streak: DatedStreak | None
    """The rarest streak, where it is flagged or the grade rests on it."""

    @property
    def grade(self) -> Grade:
        return self.finding.grade

    @property
    def games(self) -> int:
        return len(self.results)


class Grading:
    """Grades on request, as most replies want one player. It does not ask who may see them."""

    def __init__(self, asking: Asking, streaks: StreakRecord | None = None) -> None:
        self._asking = asking
        self.streaks = streaks or StreakRecord(asking.record, asking.now, alpha=asking.group.alpha)
        self.alpha = self.streaks.test.alpha
        self.players = max(1, sum(map(bool, self.streaks.test.games)))
        """How many records alpha is shared among."""
        self.line = threshold(players=self.players, alpha=self.alpha)
        self._group_breaks = breaks(np.asarray(self.streaks.test.table.any(axis=0)))

    @cached_property
    def answers(self) -> dict[int, str]:
        return closed_answers(self._asking.database, self._asking.now)

    def case(self, player: Player) -> Case:
        puzzles, test = self.streaks.puzzles, self.streaks.test
        scores = test.table[self.streaks.row(player)]
        counted = set(puzzles[scores > 0].tolist())
        results = [each for each in self._asking.record.results(player) if each.puzzle in counted]
        grids = [each.grid for each in results]
        answers = answers_to(results, self.answers)
        history = History.of(puzzles, scores, grids, self._group_breaks, answers)

        flagged = [each for each in self.streaks.flagged if each.player == player]
        longest = [
            each
            for each in self.streaks.longest
            if each.player == player and each.length >= SHORTEST_STREAK
        ]
        rarest = min(flagged or longest, key=lambda each: each.chance, default=None)
        finding = check(
            history,
            players=self.players,
            alpha=self.alpha,
            streak_chance=test.own_p_value(rarest.odds) if rarest else 1.0,
            streak_flagged=bool(flagged),
        )
        verdict = finding.verdict
        if flagged:
            verdict = max(verdict, *map(self._explanation, flagged), key=RUNGS.index)
        telling = rarest if flagged or finding.by_streak else None
        return Case(player, results, history, finding, verdict, telling)

    def _explanation(self, flagged: DatedStreak) -> Verdict:
        reaches = {Verdict.SOLVER: EVERYDAY_REACH, Verdict.ANSWER_LIST: ANSWER_LIST_REACH}
        within = self.streaks.test.within
        fitting = (verdict for verdict, reach in reaches.items() if within(flagged.odds, reach))
        return next(fitting, Verdict.IMPROBABLE)


def shown_case(asking: Asking, player: Player, streaks: StreakRecord | None = None) -> Case | None:
    """Return a player's case for a reply about something else, if its readers may see a grade.

    The channel never may: a grade is posted on purpose or not at all.
    """
    if asking.public or player.anonymous or not may_check(asking):
        return None
    return Grading(asking, streaks).case(player)
