"""The mathematics of Birdie: plain values in, named results out.

Scores are 1 to 6, with 7 for an X and 0 for a day not played. A kind is "birdie", "eagle" or
"ace". Words, grids and kinds may be in either letter case. A bad value raises ValueError.

    thresholds, run_probability, streak_probability    how long a streak luck allows
    find_runs, longest_run, StreakTest                 a player's streaks, and a group's flags
    rate_of                                            a rate with its interval
    aces_over_list, aces_over_puzzles                  the aces of a memorised list
    check_group                                        each player's grade and verdict
    feedback, feedback_table                           the colours that a guess gets
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from stats.interface import *  # noqa: F403

__all__ = [  # noqa: F405
    "Kind",
    "StreakTest",
    "aces_over_list",
    "aces_over_puzzles",
    "check_group",
    "feedback",
    "feedback_table",
    "find_runs",
    "longest_run",
    "rate_of",
    "run_probability",
    "streak_probability",
    "thresholds",
]


def __getattr__(name: str) -> object:
    """Load NumPy on first use, so that `birdie --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'stats' has no attribute {name!r}")
    return getattr(import_module("stats.interface"), name)


def __dir__() -> list[str]:
    return __all__
