"""Measure the check: python -m benchmarks.accuracy.check --group FILE --answers FILE

The group file holds real games, with the columns of `birdie export`; the other is `puzzle,word`.
Prints false accusations, the real players' verdicts, cheats caught, and speed.
"""

import argparse
import math
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.accuracy.check_groups import DAYS, PLAYERS, Honest, honest_groups
from bot.files.answers import read_answers
from bot.files.text.tables import read_columns
from bot.model.record import Result
from bot.reports.check.check import check_report
from stats.check.attendance import breaks
from stats.check.players import CASUAL, Simulator, peek, score_of
from stats.check.verdicts import RUNGS, History, Verdict, check, threshold
from stats.streaks import StreakTest
from stats.wordle.feedback import feedback_table
from stats.wordle.wordlists import accepted_guesses, answer_pool
from tests.support.records import make_record
from tests.support.stats.reference import plain_pattern

ALPHA = 0.01
STRETCH = 200
HONEST_START = 500
HEADINGS = f"{'mean  accused   solver    list improb.':>79}"
CHEATS = {
    "ace on 5%": (0.05, [1]),
    "guess 2 on 10%": (0.1, [2]),
    "guess 2 on 20%": (0.2, [2]),
    "guess 3 on 70%": (0.7, [3]),
    "guess 2, 3 or 4 on a third": (1 / 3, [2, 3, 4]),
    "guess 2, 3 or 4 on a fifth": (0.2, [2, 3, 4]),
    "guess 4 on all": (1, [4]),
}


def read_histories(path: Path) -> dict[str, History]:
    """Return each player's games that have a grid."""
    rows = [row for _, row in read_columns(path, ["player", "puzzle", "grid"]) if row["grid"]]
    names = sorted({row["player"] for row in rows})
    puzzles = np.arange(max(int(row["puzzle"]) for row in rows) + 1)
    table = np.zeros((len(names), len(puzzles)), dtype=np.int8)
    grids = np.empty(table.shape, dtype=object)
    for row in rows:
        game = names.index(row["player"]), int(row["puzzle"])
        table[game], grids[game] = score_of(row["grid"]), row["grid"]
    resting = breaks(table.any(axis=0))
    return {
        name: History.of(puzzles, scores, own[scores > 0].tolist(), resting)
        for name, scores, own in zip(names, table, grids, strict=True)
    }


def print_honest(kind: Honest, groups: int, rng: np.random.Generator, **options) -> None:
    accusing = RUNGS[RUNGS.index(kind.accused_from) :]
    accused, verdicts = 0, Counter()
    groups = groups * PLAYERS // kind.players
    for _ in range(groups):
        # A verdict rests on the most evidence ever held, so the last day's covers every day.
        year = [check(one, players=kind.players, alpha=ALPHA, **options) for one in kind.year(rng)]
        accused += any(finding.verdict in accusing for finding in year)
        verdicts.update(finding.verdict for finding in year)
    shares = " ".join(f"{verdicts[rung] / verdicts.total():7.1%}" for rung in RUNGS[1:])
    print(f"  {kind.name:38} {kind.scores.mean():4.2f} {accused:4}/{groups:<5}{shares}", flush=True)


def print_real(name: str, history: History, **options) -> None:
    found = check(history, players=PLAYERS, alpha=ALPHA, **options)
    peak = math.exp(found.weighed[0].peak)
    games = f"{len(history.scores):5} games, average {history.scores.mean():.2f}"
    print(f"  {name} {games}, evidence at most {peak:5.1f}: {found.verdict}")


class Planted(NamedTuple):
    """A stretch of a real record, with cheating from game `start` on."""

    history: History
    start: int

    def days_to_catch(self, *, grids: bool = True) -> int | None:
        history = self.history
        if not grids:
            history = history._replace(grids=[None] * len(history.grids))
        found = check(history, players=PLAYERS, alpha=ALPHA)
        if found.verdict not in (Verdict.ANSWER_LIST, Verdict.IMPROBABLE):
            return None
        line = threshold(players=PLAYERS, alpha=ALPHA)
        game = max(int(np.argmax(evidence.path >= line)) for evidence in found.rejected[:2])
        return int(history.puzzles[game] - history.puzzles[self.start]) + 1

    def by_streaks(self, others: Sequence[History], rng: np.random.Generator) -> bool:
        """Run the streak test, beside nine players who draw their scores from real ones."""
        days = self.history.puzzles - self.history.puzzles[0]
        real = np.concatenate([other.scores for other in others])
        table = rng.choice(real, (PLAYERS, days[-1] + 1))
        table[0] = 0
        table[0, days] = self.history.scores
        return any(streak.player == 0 for streak in StreakTest(table, alpha=ALPHA).flagged())


def plant(
    real: Sequence[History], cheat: str, rng: np.random.Generator, *, honest: int = 0
) -> Planted:
    """Pick evenly among all the stretches that the records hold."""
    length = honest + STRETCH
    starts = np.array([max(0, len(history.scores) - length + 1) for history in real])
    player = rng.choice(len(real), p=starts / starts.sum())
    first = rng.integers(starts[player])
    puzzles, _, grids, missed, comebacks = (part[first : first + length] for part in real[player])
    share, rows = CHEATS[cheat]
    for game in honest + np.flatnonzero(rng.random(STRETCH) < share):
        grids[game] = peek(grids[game], row=rows[rng.integers(len(rows))])
    scores = np.array([score_of(grid) for grid in grids], dtype=np.int8)
    return Planted(History(puzzles, scores, grids, np.append(0, missed[1:]), comebacks), honest)


def print_power(real: Sequence[History], trials: int, rng: np.random.Generator) -> None:
    patchy = [history for history in real if history.missed.sum() > len(history.scores) / 3]
    cases = {
        "From the first game": (real, 0),
        f"After {HONEST_START} honest games": (real, HONEST_START),
        "Players who miss over a quarter of days": (patchy, 0),
    }
    for heading, (records, honest) in cases.items():
        print(f"  {heading:40} grids (days)  scores (days)  streaks")
        if not any(len(history.scores) >= honest + STRETCH for history in records):
            continue
        for cheat in CHEATS:
            planted = [plant(records, cheat, rng, honest=honest) for _ in range(trials)]
            cells = [
                _caught([each.days_to_catch(grids=grids) for each in planted])
                for grids in (True, False)
            ]
            streaks = statistics.mean(each.by_streaks(real, rng) for each in planted[::5])
            print(f"    {cheat:38} {cells[0]:13} {cells[1]:14} {streaks:.2f}", flush=True)


def _caught(days: Sequence[int | None]) -> str:
    """Give the share caught, and the median days to detection among those."""
    caught = [day for day in days if day is not None]
    median = f"({statistics.median(caught):.0f})" if caught else ""
    return f"{len(caught) / len(days):.3f} {median}"


def print_speed(answers: dict[int, str], rng: np.random.Generator) -> None:
    guesses, pool = accepted_guesses(), answer_pool()
    table = feedback_table(guesses, pool)
    cells: NDArray[np.int64] = rng.integers(table.shape, size=(500_000, 2))
    wrong = sum(table[g, a] != plain_pattern(guesses[g], pool[a]) for g, a in cells.tolist())
    took = _cpu_time(lambda: feedback_table(guesses, pool))
    print(f"  Feedback table {table.shape}: {took:.2f} s, {wrong} of {len(cells):,} cells wrong")

    words = dict(list(answers.items())[-1000:])
    player = Simulator(CASUAL, sorted({*pool, *words.values()}))
    games = {f"Player {number}": [] for number in range(PLAYERS)}
    for results in games.values():
        for puzzle, word in words.items():
            grid = player.play(word, rng)
            results.append(Result(puzzle, score_of(grid), grid=grid))
    record = make_record(games)
    took = _cpu_time(lambda: check_report(record, answers))
    print(f"  Check of {PLAYERS} players x {len(words):,} days, oddities included: {took:.2f} s")


def _cpu_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--group", type=Path, required=True)
    parser.add_argument("--answers", type=Path, required=True)
    parser.add_argument("--groups", type=int, default=300, help="of each honest kind")
    parser.add_argument("--trials", type=int, default=1000, help="of each cheat")
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    real, answers = read_histories(options.group), read_answers(options.answers)
    honest_rng, cheat_rng, speed_rng = np.random.default_rng(options.seed).spawn(3)

    print(f"1. Honest groups of {PLAYERS}, asked daily for {DAYS} days at alpha {ALPHA}")
    grids = [grid for history in real.values() for grid in history.grids]
    for heading, kinds in honest_groups(grids, answers, honest_rng):
        print(f"{heading}\n{HEADINGS}")
        for kind in kinds:
            print_honest(kind, options.groups, honest_rng)
    print(f"2. Real players (the line is at {PLAYERS / ALPHA:,.0f})")
    for name, history in real.items():
        print_real(name, history)
    print(f"3. Share caught in {STRETCH} games of a real record, and median days to detection")
    print_power(list(real.values()), options.trials, cheat_rng)
    print("4. Speed, in CPU time")
    print_speed(answers, speed_rng)


if __name__ == "__main__":
    main()
