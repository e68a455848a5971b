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
