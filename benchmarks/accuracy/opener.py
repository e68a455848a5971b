"""How often the inferred opener is the word played: `python -m benchmarks.accuracy.opener`."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from bot.files.answers import read_answers
from stats.check.opener import SURE_ENOUGH, openers_by_day
from stats.check.positions import PlayedGame


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=Path, required=True, help="player,puzzle,grid,words")
    parser.add_argument("--answers", type=Path, required=True)
    options = parser.parse_args()
    answers = read_answers(options.answers)
    played: dict[str, dict[PlayedGame, str]] = defaultdict(dict)
    with options.words.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            puzzle, words = int(row["puzzle"]), row["words"].split()
            game = PlayedGame(puzzle, len(words), row["grid"], answers.get(puzzle))
            if game.grid and game.sure_answer:
                played[row["player"]][game] = words[0]
    right = [
        opener.word == opened[game]
        for opened in played.values()
        for game, opener in zip(sorted(opened), openers_by_day(sorted(opened)), strict=True)
        if opener.confidence >= SURE_ENOUGH
    ]
    print(f"Sure on {len(right):,} of {sum(map(len, played.values())):,} days.")
    print(f"The habit was that day's first word on {sum(right) / len(right):.1%} of those.")


if __name__ == "__main__":
    main()
