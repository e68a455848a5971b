"""How often summaries are dated wrongly, over generated years in every time zone.

python -m benchmarks.accuracy.dating [--seeds 5]
"""

import argparse
import random
import time
from collections import Counter
from datetime import timedelta, timezone
from itertools import product

from bot.rules.dating.summaries import date_summaries
from tests.support.summary_year import HABITS, simulate_year

EVIDENCE = {
    "titles": (1.0, 0.0, False),
    "a fifth of games pasted": (0.0, 0.2, False),
    "text alone, zone set": (0.0, 0.0, True),
    "text alone": (0.0, 0.0, False),
}


def date_year(year, zone):
    return date_summaries(year.summaries, lambda puzzle: year.pasted.get(puzzle, {}), zone)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = range(parser.parse_args().seeds)
    for (name, (titles, pastes, zone_set)), habit in product(EVIDENCE.items(), HABITS):
        tally, shifted, seconds = Counter(), set(), 0.0
        for seed, offset in product(seeds, range(-12, 15)):
            rng = random.Random(f"{seed} {offset} {habit}")
            year = simulate_year(rng, offset, habit, titles=titles, pastes=pastes)
            start = time.process_time()
            datings = date_year(year, timezone(timedelta(hours=offset)) if zone_set else None)
            seconds += time.process_time() - start
            wrong = [d for d, true in zip(datings, year.puzzles, strict=True) if d.puzzle != true]
            tally["summaries"] += len(datings)
            tally["certain"] += sum(dating.certain for dating in datings)
            tally["certain but wrong"] += sum(dating.certain for dating in wrong)
            if len(wrong) > len(datings) / 2:
                shifted.add(offset)
                tally["years a day out"] += 1
            else:
                tally["others wrong"] += len(wrong)
        print(f"{name}; {habit}: {dict(tally)} {sorted(shifted) or ''}", end=" ")
        print(f"{seconds / tally['summaries'] * 1e6:.0f} ms per 1,000")


if __name__ == "__main__":
    main()
