"""Rebuild the strategies that `/word` shows: `python -m tools.build_strategy`."""

from stats.wordle.guessing.routes import OPENER, strategy_file
from stats.wordle.guessing.solver import best_strategy
from stats.wordle.wordlists import answer_pool


def main():
    for hard in (False, True):
        routes = sorted(best_strategy(OPENER, answer_pool(), hard=hard).values())
        file = strategy_file(hard=hard)
        file.write_text("".join(" ".join(route) + "\n" for route in routes))
        print(f"Wrote {len(routes):,} routes of {sum(map(len, routes)):,} guesses to {file}")


if __name__ == "__main__":
    main()
