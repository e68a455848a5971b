"""Rebuild the strategy that `/word` shows: `python -m tools.build_strategy`."""

from stats.wordle.guessing.routes import OPENER, STRATEGY_FILE
from stats.wordle.guessing.solver import best_strategy
from stats.wordle.wordlists import answer_pool


def main():
    routes = sorted(best_strategy(OPENER, answer_pool()).values())
    STRATEGY_FILE.write_text("".join(" ".join(route) + "\n" for route in routes))
    print(f"Wrote {len(routes):,} routes of {sum(map(len, routes)):,} guesses to {STRATEGY_FILE}")


if __name__ == "__main__":
    main()
