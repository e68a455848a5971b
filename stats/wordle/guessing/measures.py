"""The ways to judge a guess."""

from enum import StrEnum


class GuessMeasure(StrEnum):
    BITS = "bits"
    EXPECTED_LEFT = "expected_left"
    WORST_LEFT = "worst_left"
    PATTERNS = "patterns"
    GREENS = "greens"
    YELLOWS = "yellows"
    VOWELS = "vowels"

    @property
    def fewer_is_better(self) -> bool:
        return self in (GuessMeasure.EXPECTED_LEFT, GuessMeasure.WORST_LEFT)

    @property
    def counts_squares(self) -> bool:
        """Whether it counts colours. The others say how a guess splits the words left."""
        return self in (GuessMeasure.GREENS, GuessMeasure.YELLOWS, GuessMeasure.VOWELS)
