"""Bets that a record holds more early finishes than honest play gives.

Each day a bet stakes a share of its pot, and an early finish pays according to the row and the
colours above it. The odds are set so that no honest style gains on average. A pot that grows is
therefore evidence, and by Ville's inequality an honest player's ever reaches k times its start
with chance at most 1/k.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MOST_PAID = 60.0
"""No finish but an ace pays more, however rare its position was among the fitted games."""


class Book(NamedTuple):
    """The bets against one explanation of a record."""

    shares: NDArray[np.float64]
    """The first pot is split between the bets in proportion to these."""
    stakes: NDArray[np.float64]
    odds: NDArray[np.float64]
    """For each bet, the coefficients that turn a game's features into the log of its payout."""

    def log_returns(self, features: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return the log of what each game (columns) multiplies each bet's pot (rows) by."""
        payouts = np.exp(self.odds @ features.T) * features.any(axis=1)
        payouts = np.minimum(payouts, np.where(features[:, 0], np.inf, MOST_PAID))
        return np.asarray(np.log(1 - self.stakes[:, None] + payouts))


class Books(NamedTuple):
    human: Book
    solver: Book
    answer_list: dict[int, Book]
    """By the number of answers not yet used."""

    def to_json(self) -> str:
        named = {"human": self.human, "solver": self.solver}
        named |= {str(size): book for size, book in self.answer_list.items()}
        lines = (
            f'"{name}": {json.dumps([part.tolist() for part in book], separators=(",", ":"))}'
            for name, book in named.items()
        )
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, text: str) -> "Books":
        named = {name: Book(*map(np.array, parts)) for name, parts in json.loads(text).items()}
        human, solver = named.pop("human"), named.pop("solver")
        return cls(human, solver, {int(size): book for size, book in named.items()})


@cache
def fitted_books() -> Books:
    """Return the bets that ship with Birdie. `python -m tools.fit_check` refits them."""
    return Books.from_json(files("stats").joinpath("data", "check.json").read_text("ascii"))
