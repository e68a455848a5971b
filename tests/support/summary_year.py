"""A generated year of the official app's summaries, with the truth about each."""

from collections import defaultdict
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from bot.model.times import to_millis
from bot.rules.dating.plays import TimedGame
from bot.rules.dating.summaries import Undated
from stats.wordle.puzzles import MISS, date_of

FIRST_PUZZLE = 1480
HABITS = ("any hour", "mornings", "after midnight", "several zones")


class Year(NamedTuple):
    summaries: list[Undated]
    puzzles: list[int]
    pasted: dict[int, dict[int, int]]
    """Scores by puzzle and player."""


def simulate_year(rng, offset, habit, *, titles=0.0, pastes=0.0, days=365):
    """Six players in two channels, at `offset` hours from UTC. Some days are silent or unsolved.

    `titles` is the share of summaries with a picture and `pastes` that of games also pasted, one
    in twenty of them with another score. One summary in fifty is lost.
    """
    year = Year([], [], {})
    streaks = {1: rng.randrange(200), 2: 0}
    posted = dict.fromkeys(streaks, datetime.min.replace(tzinfo=UTC))
    for puzzle in range(FIRST_PUZZLE, FIRST_PUZZLE + days):
        mean = 9 if rng.random() < 0.02 else rng.gauss(4.1, 0.45)
        scores = {player: min(MISS, max(1, round(rng.gauss(mean, 0.95)))) for player in range(1, 7)}
        for player, score in scores.items():
            if rng.random() < pastes:
                pasted = score if rng.random() < 0.95 else rng.randint(2, 6)
                year.pasted.setdefault(puzzle, {})[player] = pasted
        for channel, members, silence in ((1, (1, 2, 3, 4, 5), 0.03), (2, (4, 5, 6), 0.15)):
            played = {player: scores[player] for player in members if rng.random() < 0.8}
            if rng.random() < silence:
                played = {}
            solved = any(score < MISS for score in played.values())
            streaks[channel] = streaks[channel] + 1 if solved else 0
            if played and rng.random() > 0.02:
                midnight = datetime.combine(date_of(puzzle + 1), time(), UTC)
                at = midnight + timedelta(hours=_hour(rng, offset, habit))
                posted[channel] = at = max(at, posted[channel] + timedelta(minutes=1))
                title = puzzle if solved and rng.random() < titles else None
                year.summaries.append(Undated(channel, at, streaks[channel] or None, title, played))
                year.puzzles.append(puzzle)
    return year


def _hour(rng, offset, habit):
    if habit == "several zones":
        offset = min(14, max(-12, offset + rng.choice((-5, 0, 5))))
    local = {
        "mornings": min(23.9, max(0, rng.gauss(8, 2))),
        "after midnight": min(23.9, rng.expovariate(1 / 4)),
    }
    return local.get(habit, rng.uniform(0, 24)) - offset


def simulate_plays(year, rng, offset, habit, *, in_app):
    """Return when each puzzle's games were posted: two a day at the group's usual hours and,
    `in_app`, the one that set the summary off on a third of the days."""
    plays = defaultdict(list)
    for summary, puzzle in zip(year.summaries, year.puzzles, strict=True):
        if summary.channel_id == 1:
            midnight = datetime.combine(date_of(puzzle + 1), time(), UTC)
            times = [midnight + timedelta(hours=_hour(rng, offset, habit)) for _ in range(2)]
            if in_app and rng.random() < 1 / 3:
                times.append(summary.posted_at + timedelta(minutes=1))
            plays[puzzle + 1] = [TimedGame(to_millis(at), in_app) for at in times]
    return plays
