"""/today: who has played, how they stand, and who is still out. Scores only, so no spoilers."""

from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from bot.model.record import Record
from bot.reports.daily.rounds import Course
from bot.reports.reply import Reply, Section, Table
from bot.reports.wording import count, listed, score_text
from stats.standings.ranking import daily_winners, places
from stats.wordle.puzzles import MISS, date_of, live_puzzles

REGULAR_DAYS = 7
"""Someone who has not played for this long is not waited for."""
GOLFERS_SHOWN = 6
SPOILED = "This day was voided, so it counts for nobody."


def today_report(record: Record, now: datetime) -> Reply:
    today = record.group.today(now)
    scores, yesterday = day_scores(record, today), day_scores(record, today - 1)
    regular = record.scores(today - REGULAR_DAYS, today).table.any(axis=1)
    out = [
        player.name
        for player, waited_for in zip(record.players, regular & (scores == 0), strict=True)
        if waited_for and not player.anonymous and today not in record.spoiled
    ]

    blocks: list[Section | Table] = []
    if today in record.spoiled:
        blocks.append(Section(None, [SPOILED]))
    elif scores.any():
        average = scores[scores > 0].mean()
        heading = f"{count(int(np.count_nonzero(scores)), 'player')} in, averaging {average:.1f}"
        blocks.append(Section(heading, score_lines(record, scores)))
    else:
        blocks.append(Section(None, ["Nobody has played yet. The tee is open."]))
    if out:
        blocks.append(Section("Still out", [listed(out, most=12)]))
    # Members in other time zones are on another puzzle, and should still find themselves here.
    if not scores.any() and yesterday.any():
        blocks.append(Section("Yesterday", score_lines(record, yesterday)))
    ahead = record.scores(today + 1, live_puzzles(now)[-1]).table.any(axis=1)
    if ahead.any():
        names = [record.players[row].name for row in np.flatnonzero(ahead)]
        blocks.append(Section("Already on tomorrow's", [listed(names)]))
    current = Course(record, today).round(today)
    if current.gross:
        hole = f"Golf, hole {current.puzzles.index(today) + 1} of {len(current.puzzles)}"
        blocks.append(current.table(hole, most=GOLFERS_SHOWN))
    return Reply(
        f"Today: {puzzle_text(today)}",
        blocks,
        footer=f"The day runs on {record.group.timezone} time. "
        "Games in Discord's Wordle app arrive with its summary, the day after.",
        data={"puzzle": today, "played": day_data(record, scores), "still_out": out},
    )


def puzzle_text(puzzle: int) -> str:
    day = date_of(puzzle)
    return f"Wordle {puzzle:,}, {day:%A} {day.day} {day:%b}"


def day_scores(record: Record, puzzle: int) -> NDArray[np.int8]:
    """Return each player's score on one day; 0 is not played, as all are on a spoiled day."""
    scores: NDArray[np.int8] = record.scores(puzzle, puzzle).table.max(axis=1, initial=0)
    return scores


def score_lines(record: Record, scores: NDArray[np.int8]) -> list[str]:
    """Return a line for each score that was made, best first."""
    winners = daily_winners(scores[:, None])[:, 0]
    lines = []
    for score in range(1, MISS + 1):
        rows = np.flatnonzero(scores == score)
        if rows.size:
            names = listed([record.players[row].name for row in rows], most=5)
            lines.append(f"{score_text(score)}/6 {'👑 ' if winners[rows[0]] else ''}{names}")
    return lines


def day_data(record: Record, scores: NDArray[np.int8]) -> list[dict[str, str | int]]:
    rows = np.flatnonzero(scores)
    return [
        {"player": record.players[row].name, "score": int(scores[row]), "place": place}
        for place, row in sorted(zip(places(scores[rows]), rows, strict=True))
    ]
