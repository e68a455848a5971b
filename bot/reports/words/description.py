"""One word's difficulty: the figures, and the same in plain words."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from stats.wordle.difficulty.expected import expected_guesses, pool_lexicon, stored_model
from stats.wordle.difficulty.predictors import Family, Ingredients, Predictors
from stats.wordle.difficulty.spelling import spelling
from stats.wordle.frequency import zipf
from stats.wordle.guessing.routes import stored_route

_NOTABLE = 0.25  # strokes from the typical day; about half of all days are closer
_OBSCURE_BELOW = 2.5  # Zipf


class Difficulty(NamedTuple):
    word: str
    expected: float
    predictors: Predictors
    family: Family

    def verdict(self) -> str:
        typical = stored_model().typical
        gap = self.expected - typical
        kind = (
            "about average" if abs(gap) < _NOTABLE else "a hard one" if gap > 0 else "an easy one"
        )
        return (
            f"{self.word.upper()} is {kind}: expect people to take {self.expected:.1f} guesses, "
            f"against the usual {typical:.1f}."
        )

    def reasons(self) -> Iterator[str]:
        has = Ingredients.of(self.word, self.predictors)
        if has.big_family:
            yield f"A trap: {len(self.family.words)} words fit {self.family.shape.upper()}."
        if has.repeated_letter:
            yield "It repeats a letter."
        if has.odd_letters:
            yield "Its letters are unusual, or oddly placed."
        left = round(2**self.predictors.candidates_left)
        dodged = "tell little, and " if has.dodges_openers else ""
        yield f"Common openers {dodged}leave about {left:,} words."
        if not has.rare_word:
            yield "It is an everyday word."
        else:
            yield f"It is a {'rare' if zipf(self.word) < _OBSCURE_BELOW else 'less common'} word."

    def data(self, *, hard: bool) -> dict[str, Any]:
        logarithms = {
            "log2_candidates_left": self.predictors.candidates_left,
            "log2_family_size": self.predictors.family_size,
            "surprise_bits": self.predictors.surprise,
        }
        return {
            "expected_guesses": self.expected,
            "zipf": zipf(self.word),
            "log10_uses_per_billion": zipf(self.word),
            "predictors": self.predictors._asdict() | logarithms,
            "family": self.family._asdict(),
            "route": [clue._asdict() for clue in stored_route(self.word, hard=hard)],
        }


@lru_cache(256)
def difficulty(word: str) -> Difficulty:
    lexicon = pool_lexicon()
    return Difficulty(word, expected_guesses(word), lexicon.predictors(word), lexicon.family(word))


def spelling_line(text: str) -> str:
    spelt = spelling(text)
    return f"As a hangman word it would be {spelt.band} (score {spelt.score:.2f})."


def spelling_data(text: str) -> dict[str, Any]:
    spelt = spelling(text)
    return {
        "spelling_score": spelt.score,
        "spelling_band": spelt.band,
        "spelling_parts": spelt._asdict(),
    }
