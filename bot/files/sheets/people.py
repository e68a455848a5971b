"""The people in one spreadsheet, and which of their results came first."""

import re
from collections import defaultdict

from bot.files.sheets.own import LONGEST_NAME, unguarded
from bot.files.text.cells import discord_id, folded, tidy
from bot.games.game import Game
from bot.model.facts import Person

CONTRADICTS = "an earlier row gives this player another result for the puzzle"
CACHED_PEOPLE = 20_000
_SHORTEST_ID = 10**16  # smaller ids are some other program's own
_SUMMARY = re.compile(r"(?:group |daily )?(?:totals?|sum|average|avg|mean|median):?", re.I)

Played = dict[int, int]
"""For each puzzle, the first row's score, with the hash of any grid above its lowest 20 bits."""


class Namebook:
    def __init__(self) -> None:
        self._people: dict[str, Person] = {}
        self._played: defaultdict[tuple[str, Game], Played] = defaultdict(dict)

    def person(self, name: str) -> Person | None:
        """Return the same person for `Ann`, `ann` and `ANN.`, as first spelt."""
        name = tidy(unguarded(name.strip()))
        if not 0 < len(name) <= LONGEST_NAME or _SUMMARY.fullmatch(name):
            return None
        return self._people.setdefault(folded(name).removesuffix("."), Person.named(name))

    def player(self, name: str, user_id: str, game: Game) -> tuple[Person | None, Played]:
        """Return whom a row is about, with what earlier rows say that they scored."""
        person = self.person(name)
        if (number := discord_id(user_id.strip())) and number >= _SHORTEST_ID:
            shown = person.name if person and name != user_id else None
            person = Person.discord(number, shown and re.sub(r"#(0|\d{4})$", "", shown))
        return person, self._played[person.key, game] if person else {}


def agrees(played: Played, puzzle: int, score: int, result: int) -> bool:
    """Say whether a row differs from the first only in that one of the two has no grid."""
    if played[puzzle] == score:
        played[puzzle] = result
        return True
    return result == score and played[puzzle] % 2**20 == score
