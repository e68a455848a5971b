"""What a leaderboard can rank by. Kept free of heavy imports, for the command line."""

from enum import StrEnum


class Measure(StrEnum):
    AVERAGE = "average"
    STROKES = "strokes"
    BIRDIES = "birdies"
    EAGLES = "eagles"
    ACES = "aces"
    WINS = "wins"
    GAMES = "games"

    @property
    def label(self) -> str:
        return {
            Measure.STROKES: "strokes gained",
            Measure.BIRDIES: "birdie rate",
            Measure.ACES: "holes-in-one",
            Measure.WINS: "daily wins",
        }.get(self, self.value)
