"""The recap of one day: its winners, its difficulty, its feats, and any champions now due."""

from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.model.errors import UserError
from bot.model.periods import Period
from bot.model.record import Record
from bot.reports.daily.achievements import personal_bests, streaks_ended, streaks_made
from bot.reports.daily.golf import scorecard
from bot.reports.daily.rounds import Course, span_text
from bot.reports.daily.today import (
    GOLFERS_SHOWN,
    SPOILED,
    day_data,
    day_scores,
    puzzle_text,
    score_lines,
)
from bot.reports.reply import Reply, Section, Table
from bot.reports.standings.board import rank
from bot.reports.standings.contest import Contest
from bot.reports.wording import capped, count, listed, score_text
from stats.standings.ranking import daily_winners
from stats.wordle.puzzles import MISS, PAR, date_of

CHAMPION_DAYS = 62
"""After a longer silence, older champions are no longer news."""
LINES_SHOWN = 5
USUAL_GAMES = 10
"""A player's usual score starts from so many pars, to steady a short record."""
HARD_BY = 0.5
"""A day is hard, or easy, when its average is further than this from the usual."""
_WON_WITH = ("a hole-in-one", "an eagle", "a birdie", "a par", "a bogey", "a double bogey")


class Title(NamedTuple):
    """A contest that has been won."""

    contest: str
    puzzles: range
    players: list[str]
    line: str


def recap_title(puzzle: int) -> str:
    """The bot also knows its own posts by this."""
    return f"Recap: {puzzle_text(puzzle)}"


def recap_report(
    record: Record, now: datetime, *, puzzle: int | None = None, since: int | None = None
) -> Reply:
    """Recap a finished day, by default the last, with the champions crowned after day `since`.

    That is the day of the recap before, and by default the last on which anyone played.
    """
    yesterday = record.group.today(now) - 1
    puzzle = yesterday if puzzle is None else puzzle
    if puzzle > yesterday:
        raise UserError("That day is not over yet. Pick yesterday or an earlier one.")
    scores = day_scores(record, puzzle)
    course = Course(record, puzzle, finished=True)
    days, table = course.scores
    if since is None:
        since = int(days[table.any(axis=0) & (days < puzzle)].max(initial=-1))
    titles = _titles(record, course, range(max(since, puzzle - CHAMPION_DAYS) + 1, puzzle + 1))
    winners = [record.players[row].name for row in np.flatnonzero(daily_winners(scores[:, None]))]
    data = {
        "puzzle": puzzle,
        "played": day_data(record, scores),
        "winners": winners,
        "champions": [
            {"contest": each.contest, "first_puzzle": each.puzzles[0], "players": each.players}
            for each in titles
        ],
    }
    if not scores.any():
        quiet = SPOILED if puzzle in record.spoiled else "Nobody played."
        return Reply(recap_title(puzzle), [Section(None, [quiet])], data=data | {"champions": []})

    feats = {
        "streaks": streaks_made(record, table) + streaks_ended(record, table),
        "personal_bests": personal_bests(record, course),
    }
    alone = np.count_nonzero(scores) == 1
    opening = [_headline(record, scores, winners), *_difficulty(record, puzzle, scores)]
    sections = [
        Section(None, opening),
        Section("Champions", [each.line for each in titles]),
        Section("Scores", [] if alone else score_lines(record, scores)),
        Section("Streaks", capped(feats["streaks"], LINES_SHOWN)),
        Section("Personal bests", capped(feats["personal_bests"], LINES_SHOWN)),
    ]
    blocks: list[Section | Table] = [section for section in sections if section.lines]
    golf = course.round(puzzle)
    if golf.gross:
        hole = golf.puzzles.index(puzzle) + 1
        state = "final standings" if golf.over else f"after hole {hole} of {len(golf.puzzles)}"
        blocks.append(golf.table(f"Golf, {state}", most=GOLFERS_SHOWN))
    return Reply(recap_title(puzzle), blocks, chart=scorecard(golf), data=data | feats)


def _headline(record: Record, scores: NDArray[np.int8], winners: list[str]) -> str:
    best, players = int(scores[scores > 0].min()), np.count_nonzero(scores)
    if players == 1:
        name = record.players[int(scores.argmax())].name
        return f"{name} had the course alone: {score_text(best)}/6."
    if best == MISS:
        return "The word won: nobody got it."
    if len(winners) == players:
        return f"🤝 All square, with {_WON_WITH[best - 1]} each."
    verb = "won" if len(winners) == 1 else "shared"
    return f"👑 {listed(winners, most=4)} {verb} the day with {_WON_WITH[best - 1]}."


def _difficulty(record: Record, puzzle: int, scores: NDArray[np.int8]) -> list[str]:
    """Compare the day with what the same players usually take."""
    played = scores > 0
    if played.sum() < 2:
        return []
    earlier = record.scores(last=puzzle - 1).table[played]
    usuals = (earlier.sum(axis=1) + PAR * USUAL_GAMES) / ((earlier > 0).sum(axis=1) + USUAL_GAMES)
    average, usual = round(float(scores[played].mean()), 1), round(float(usuals.mean()), 1)
    gap = round(average - usual, 1)
    day = "A hard day" if gap > HARD_BY else "An easy day" if gap < -HARD_BY else "An ordinary day"
    against = f"a usual {usual}" if earlier.sum() else f"a par of {PAR}"
    return [f"{day}: {count(int(played.sum()), 'player')} averaged {average}, against {against}."]


def _titles(record: Record, course: Course, days: range) -> list[Title]:
    """Return the months, weeks and rounds that ended on one of these days."""
    titles = []
    for day in days:
        for period in (Period.MONTH, Period.WEEK):
            puzzles = period.puzzles(day)
            if puzzles[-1] != day:
                continue
            contest = Contest.of(record, puzzles, today=day + 1)
            if best := rank(contest, x_cost=record.group.x_cost).leaders:
                names = [entry.player.name for entry in best]
                month = f"{date_of(day):%B}"
                when = month if period is Period.MONTH else f"Week of {span_text(puzzles)}"
                line = f"🏆 {when}: {listed(names, most=3)}, averaging {best[0].value:.2f}"
                titles.append(Title(period.value, puzzles, names, line))
        golf = course.round(day)
        if golf.puzzles[-1] == day and golf.gross:
            line = f"⛳ Round of {golf.dates}: {golf.result_text()}"
            titles.append(Title("round", golf.puzzles, golf.leaders(golf.gross), line))
    return titles
