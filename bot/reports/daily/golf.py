"""/golf: a round's standings, gross and on handicap, and the winners before it."""

from datetime import datetime
from typing import Any

import numpy as np

from bot.model.errors import UserError
from bot.model.record import Record
from bot.reports.daily.rounds import ROWS_SHOWN, Course, Round, standings_table, to_par_text
from bot.reports.reply import Chart, Reply, Section, Table
from bot.reports.wording import count, day_text, listed
from stats.wordle.puzzles import PAR

PAST_SHOWN = 4
CARDS_DRAWN = 15


def golf_report(record: Record, now: datetime, *, puzzle: int | None = None) -> Reply:
    """Show the round that holds `puzzle`: by default, the one being played."""
    group = record.group
    today = group.today(now)
    if puzzle is not None and puzzle > today:
        raise UserError("That day is still to come. Pick today or an earlier one.")
    course = Course(record, today)
    shown = course.round(today if puzzle is None else puzzle)
    past = [each for each in course.past_rounds() if each.puzzles.start < shown.puzzles.start]

    blocks: list[Section | Table] = [Section(None, _state(shown, today))]
    if shown.gross:
        blocks.append(shown.table("Gross"))
    if shown.net:
        blocks.append(_net_table(shown))
    if outside := [_part_text(shown, row) for row in _outside_cut(shown)]:
        lines = [f"{listed(outside, most=4)}.", "A place takes at least half of the holes."]
        blocks.append(Section("Outside the cut", lines))
    if past:
        lines = [f"{each.dates}: {each.result_text()}" for each in past[:PAST_SHOWN]]
        blocks.append(Section("Past winners", lines))
    return Reply(
        f"⛳ Golf, {shown.dates}",
        blocks,
        footer=f"Each day is a par {PAR}. An X counts {group.golf_x:g} and a missed day "
        f"{group.golf_missed:g}. A day that nobody played is left out."
        + (" Hcp is for a whole round, from earlier play." if shown.net else ""),
        chart=scorecard(shown),
        data=_data(shown, past),
    )


def scorecard(shown: Round) -> Chart | None:
    if not shown.gross:
        return None

    def draw() -> bytes:
        from bot.reports.daily.golf_chart import draw_scorecard

        return draw_scorecard(shown, most=CARDS_DRAWN)

    lead = "Won by" if shown.over else "In the lead:"
    return Chart(f"Golf scorecard for {shown.dates}. {lead} {shown.lead_text(shown.gross)}.", draw)


def _state(shown: Round, today: int) -> list[str]:
    if shown.over:
        return [f"🏆 {shown.result_text()}" if shown.gross else "Nobody completed this round."]
    hole, holes = shown.puzzles.index(today) + 1, len(shown.puzzles)
    lines = [f"Today is hole {hole} of {holes}."]
    if hole == holes:
        lines.append(f"The next round starts on {day_text(today + 1)}.")
    if not shown.cards.played.any():
        lines.append("Nobody has teed off yet. Share a Wordle and you are in.")
    return lines


def _net_table(shown: Round) -> Table:
    rows = [
        [
            str(each.place),
            f"{each.to_par:+.1f}" if each.to_par else to_par_text(0),
            f"{shown.handicaps[each.row] * len(shown.puzzles):z.1f}",
            shown.name(each),
        ]
        for each in shown.net
    ]
    return standings_table("On handicap", ["#", "Par", "Hcp", "Player"], rows, most=ROWS_SHOWN)


def _outside_cut(shown: Round) -> list[int]:
    return [int(row) for row in np.flatnonzero((shown.cards.played > 0) & ~shown.cards.made_cut)]


def _part_text(shown: Round, row: int) -> str:
    """Give a latecomer the score for the holes that they played, free of those they missed."""
    strokes = shown.cards.strokes[row, shown.scores.table[row] > 0]
    score = to_par_text(float((strokes - PAR).sum()))
    return f"{shown.record.players[row].name} ({score} for {count(len(strokes), 'hole')})"


def _data(shown: Round, past: list[Round]) -> dict[str, Any]:
    cards = shown.cards
    gross, net = cards.to_par(), cards.to_par(shown.handicaps)
    places = {each.row: each.place for each in shown.gross}
    net_places = {each.row: each.place for each in shown.net}
    holes = shown.scores.puzzles - shown.puzzles.start + 1
    return {
        "first_puzzle": shown.puzzles[0],
        "last_puzzle": shown.puzzles[-1],
        "over": shown.over,
        "rows": [
            {
                "player": shown.record.players[row].name,
                "place": places.get(row),
                "strokes": float(np.nansum(cards.strokes[row])),
                "to_par": float(gross[row]),
                "played": int(cards.played[row]),
                "missed": int(cards.missed[row]),
                "handicap": float(shown.handicaps[row]),
                "net_place": net_places.get(row),
                "net_to_par": float(net[row]),
                "scores": {
                    str(hole): int(score)
                    for hole, score in zip(holes, shown.scores.table[row], strict=True)
                    if score
                },
            }
            for row in [*places, *_outside_cut(shown)]
        ],
        "past_winners": [
            {
                "first_puzzle": each.puzzles[0],
                "players": each.leaders(each.gross),
                "to_par": each.gross[0].to_par,
            }
            for each in past
        ],
    }
