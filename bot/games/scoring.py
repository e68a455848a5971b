"""The two ways in which games are scored: by counting something, or against the clock."""

import re
from dataclasses import dataclass
from typing import ClassVar

from stats.wordle.puzzles import MISS

CLOCK = r"(?:\d{1,2}:[0-5]\d|\d{1,4}):[0-5]\d(?!:?\d)"
"""A pattern for `1:12` and `1:02:03`."""

_COUNT = re.compile(r"(\d{1,6}|x)(?:[.,]0+)?(?: ?(?:/|(?:out )?of) ?(\d{1,2}))? ?\*?(?: ([a-z]+))?")
_LOST = frozenset({"fail", "failed", "lost", "loss", "f", "dnf", "6+", "❌", "×"})
_SPELT_TIME = re.compile(
    r"(?:(\d{1,2}) ?h(?:ours?|rs?)? ?)?(?:(\d{1,4}) ?m(?:inutes?|ins?)? ?)?"
    r"(?:(\d{1,6})(?:[.,]0)? ?(?:s(?:econds?|ecs?)?)?)?"
)


@dataclass(frozen=True)
class Count:
    """A score that counts guesses, mistakes or hints."""

    singular: str
    plural: str
    scores: range
    perfect: int | None = None
    loss: int | None = None
    """The score that means a lost game, where one does."""
    timed: ClassVar[bool] = False

    def parse(self, text: str) -> int | None:
        """Read a typed score such as `4`, `4/6`, `X` or `2 hints`; None if the game has no such."""
        text = text.strip().casefold()
        if not (match := _COUNT.fullmatch(text)):
            return self.loss if text in _LOST else None
        count, out_of, unit = match.groups()
        if unit not in (None, self.singular, self.plural):
            return None
        if out_of and (self.loss is None or int(out_of) != self.loss - 1):
            return None
        score = self.loss if count == "x" else int(count)
        return score if score is not None and score in self.scores else None

    def show(self, score: int) -> str:
        """Return a score for a table: `2`, or `X` for a loss."""
        return "X" if score == self.loss else str(score)

    def say(self, score: int) -> str:
        """Return a score for a sentence: `2 mistakes`."""
        if score == self.loss:
            return "a loss"
        return f"{score or 'no'} {self.singular if score == 1 else self.plural}"

    @property
    def expected(self) -> str:
        """The scores that can be typed, for an error message."""
        worst = self.scores[-1]
        best = self.scores[0]
        return f"{best}-{worst - 1} or X" if worst == self.loss else f"{best}-{worst}"


@dataclass(frozen=True)
class Time:
    """A score in seconds. A timer left running may show days, so the limit is 100 hours."""

    scores: ClassVar[range] = range(1, 100 * 3600)
    perfect: ClassVar[None] = None
    loss: ClassVar[None] = None
    timed: ClassVar[bool] = True
    plural: ClassVar[str] = "seconds"
    expected: ClassVar[str] = "a time such as 1:12"

    def parse(self, text: str) -> int | None:
        """Read a typed time such as `1:12`, `1:02:03`, `:41`, `1m 12s` or plain seconds."""
        text = re.sub("^:", "0:", text.strip().casefold())
        if re.fullmatch(CLOCK, text):
            parts = text.split(":")
        elif spelt := _SPELT_TIME.fullmatch(text):
            parts = list(spelt.groups("0"))
        else:
            return None
        seconds = sum(int(part) * 60**place for place, part in enumerate(reversed(parts)))
        return seconds if seconds in self.scores else None

    def show(self, score: int) -> str:
        """Return a time as `1:12` or `1:02:03`."""
        minutes, seconds = divmod(score, 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

    say = show


OUT_OF_SIX = Count("guess", "guesses", range(1, MISS + 1), perfect=1, loss=MISS)


def guesses_of(mark: str) -> int:
    """Read what stands before the `/6` of a header: anything but a number is a miss."""
    return int(mark) if mark.isdecimal() else MISS
