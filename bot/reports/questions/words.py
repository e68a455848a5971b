"""Questions about words."""

from dataclasses import dataclass, field

from bot.reports.questions.base import Question, TypedQuestion
from stats.wordle.guessing.measures import GuessMeasure


@dataclass(frozen=True)
class Review(TypedQuestion):
    """The words are keyword-only, which keeps them out of every button."""

    code = "review"
    private = True
    title = "Review a game"
    prompt = "Your guesses, then the answer if you missed"

    text: str = field(default="", kw_only=True, repr=False)
    answer: str | None = field(default=None, kw_only=True, repr=False)


@dataclass(frozen=True)
class Openers(Question):
    code = "op"  # short, so that ten words fit in a button
    words: str = ""
    """With none, the best are ranked."""
    by: GuessMeasure = GuessMeasure.BITS
    pool: int = 2315
    hard: bool = False
    colours: bool = False
    """Shows the squares to expect, in place of the words left."""


@dataclass(frozen=True)
class Letters(Question):
    code = "letters"
    pool: int = 2315


@dataclass(frozen=True)
class WordDifficulty(Question):
    code = "word"
    subject: str | None = None
    """A word, a phrase or a day. None is the last puzzle to close."""


@dataclass(frozen=True)
class WordRoute(Question):
    code = "route"
    private = True
    word: str
    hard: bool = False
