"""The people in one spreadsheet, and which of their results came first."""

from collections import defaultdict

from bot.files.text.cells import folded, tidy
from bot.model.facts import Person

CONTRADICTS = "an earlier row gives this player another result for the puzzle"
CACHED_PEOPLE = 20_000
LONGEST_NAME = 200


class Roster:
    def __init__(self) -> None:
        self._people: dict[str, Person] = {}
        self._first: defaultdict[Person, dict[int, int]] = defaultdict(dict)

    def person(self, name: str) -> Person | None:
        """Return the same person for `Ann`, `ann` and `ANN `, as first spelt."""
        name = tidy(name)
        if not 0 < len(name) <= LONGEST_NAME:
            return None
        return self._people.setdefault(folded(name), Person.named(name))

    def admits(self, person: Person, puzzle: int, score: int, grid: str | None = None) -> bool:
        """Say whether a result agrees with those above it. With no times, the first counts."""
        played = self._first[person]
        # One number in place of a score and a grid keeps millions of rows small.
        result = hash(grid) << 3 | score if grid else score
        first = played.setdefault(puzzle, result)
        if first == result:
            return True
        if first == score:  # the first had no grid, and takes this one
            played[puzzle] = result
            return True
        return not grid and first & 7 == score
