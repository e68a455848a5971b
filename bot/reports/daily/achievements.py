"""What a day did for each player: streaks made and ended, and personal bests.

Everything here cheers. Whether a streak is too good for luck is never asked, let alone said.
"""

import numpy as np
from numpy.typing import NDArray

from bot.model.record import Record
from bot.reports.daily.rounds import Course, to_par_text
from bot.reports.streaks.thresholds import tally
from bot.reports.wording import listed, odds
from stats.rates import Kind, or_better
from stats.runs import current_run, longest_run
from stats.streaks import Streak, StreakTest
from stats.wordle.puzzles import MISS

NOTABLE = {Kind.BIRDIE: 3, Kind.EAGLE: 2, Kind.ACE: 2}
"""The shortest streak worth a line."""
RARE = 1 / 50
SOLVED_MILESTONES = (7, 14, 30, 50)
"""And then every 50."""
EARLIER_GAMES = 10
EARLIER_ROUNDS = 2
"""With less behind it than these, nearly everything is a personal best."""


def streaks_made(record: Record, table: NDArray[np.int8]) -> list[str]:
    """Describe the streaks that reach the table's last day, rarest first."""
    lines = []
    for streak in _notable_streaks(record, table):
        name, chance = record.players[streak.player].name, streak.outright_chance
        ending = f": {odds(chance)}." if chance < RARE else "."
        lines.append(f"🔥 {name} has {_run_text(streak)} in a row{ending}")
    solved = _solved_in_a_row(table)
    for days in sorted(set(solved) - {0}, reverse=True):
        if days in SOLVED_MILESTONES or days % SOLVED_MILESTONES[-1] == 0:
            names = [record.players[row].name for row, each in enumerate(solved) if each == days]
            lines.append(f"📅 {days:,} days solved in a row for {listed(names, most=3)}.")
    return lines


def streaks_ended(record: Record, table: NDArray[np.int8]) -> list[str]:
    """Describe the streaks that did not survive the table's last day."""
    before, today = table[:, :-1], table[:, -1]
    ended = {
        streak.player: _run_text(streak)
        for streak in _notable_streaks(record, before)
        if not or_better(today[streak.player], streak.kind)
    }
    for row, days in enumerate(_solved_in_a_row(before)):
        if days >= SOLVED_MILESTONES[0] and today[row] in (0, MISS):
            ended.setdefault(row, f"{days:,} days solved")
    # Someone absent may be in another time zone and yet to play, so theirs is not called over.
    return [
        f"👏 {record.players[row].name}'s run ends at {run}."
        if today[row]
        else f"💤 No game from {record.players[row].name}, after {run} in a row."
        for row, run in ended.items()
    ]


def personal_bests(record: Record, course: Course) -> list[str]:
    """Describe the bests set on the course's last day."""
    puzzles, table = course.scores
    # A late result is no part of a contest, but an eagle posted late was still the first.
    earlier = record.scores(last=int(puzzles[-1]) - 1, late=True).table
    lowest = earlier.min(axis=1, where=earlier > 0, initial=MISS)
    seasoned = np.count_nonzero(earlier, axis=1) >= EARLIER_GAMES
    lines = []
    for kind in reversed(Kind):
        first = np.flatnonzero(seasoned & (table[:, -1] == kind.score) & (lowest > kind.score))
        if names := [record.players[row].name for row in first]:
            lines.append(f"🎉 A first {kind} for {listed(names, most=3)}!")
    for row in np.flatnonzero(seasoned & or_better(table[:, -1], Kind.BIRDIE)):
        run = current_run(table[row], Kind.BIRDIE)
        best = longest_run(table[row, : run.start], Kind.BIRDIE)
        if run.length >= NOTABLE[Kind.BIRDIE] and run.length > best.length:
            lines.append(f"🎉 {record.players[row].name}'s longest birdie run yet: {run.length}.")
    return lines + _best_rounds(course)


def _best_rounds(course: Course) -> list[str]:
    latest = course.round(int(course.scores.puzzles[-1]))
    if not latest.over or not latest.gross:
        return []
    # A round cut short is no match for a whole one, in either direction.
    earlier = [
        {standing.row: standing.to_par for standing in each.gross}
        for each in course.past_rounds()[1:]
        if each.mostly_played
    ]
    lines = []
    for standing in latest.gross if latest.mostly_played else []:
        theirs = [each[standing.row] for each in earlier if standing.row in each]
        if len(theirs) >= EARLIER_ROUNDS and standing.to_par < min(theirs):
            score = to_par_text(standing.to_par)
            lines.append(f"🎉 {latest.name(standing)}'s best round yet: {score}.")
    return lines


def _notable_streaks(record: Record, table: NDArray[np.int8]) -> list[Streak]:
    """Return each player's rarest running streak, rarest first."""
    test = StreakTest(table, alpha=record.group.alpha)
    found = [
        test.weigh(row, kind, run)
        for row, scores in enumerate(table)
        for kind in Kind
        if (run := current_run(scores, kind)).length >= NOTABLE[kind]
    ]
    rarest: dict[int, Streak] = {}
    for streak in sorted(found, key=lambda each: each.outright_chance):
        rarest.setdefault(streak.player, streak)
    return list(rarest.values())


def _run_text(streak: Streak) -> str:
    return tally(streak.kind, streak.run.length) + ("" if streak.kind is Kind.ACE else " or better")


def _solved_in_a_row(table: NDArray[np.int8]) -> list[int]:
    unsolved = (table == 0) | (table == MISS)
    lengths: list[int] = (unsolved[:, ::-1].cumsum(axis=1) == 0).sum(axis=1).tolist()
    return lengths
