"""The words that people think of, and those that they open with.

data/openers.txt gives the most played first guesses of 2025, per 100,000 games. It is derived
from NYT WordleBot's counts, by way of crtez/is_wordle_harder_or_am_i_just_stupid.
"""

from functools import cache
from importlib.resources import files

from stats.wordle.frequency import zipf
from stats.wordle.wordlists import accepted_guesses, answer_pool

_COMMON_FROM = 2.5  # Zipf
_OUTSIDE_POOL = 0.3
_INFLECTED = 0.1  # people know that a plural or a past tense is seldom the answer
_OBSCURE = 0.01
_POPULAR_OPENINGS = 0.8


def answer_weight(word: str) -> float:
    """Return how readily a word comes to mind, if it looks like an answer."""
    return float(10 ** (0.3 * zipf(word)))


@cache
def word_weights() -> dict[str, float]:
    """Return how readily each accepted word comes to mind: the pool first, then by weight."""
    pool = set(answer_pool())

    def weight(word: str) -> float:
        if word in pool:
            return answer_weight(word)
        if zipf(word) < _COMMON_FROM:
            return _OBSCURE
        inflected = word.endswith(("s", "ed")) and not word.endswith(("ss", "us"))
        return answer_weight(word) * _OUTSIDE_POOL * (_INFLECTED if inflected else 1)

    weights = {word: weight(word) for word in accepted_guesses()}
    return dict(sorted(weights.items(), key=lambda item: (item[0] not in pool, -item[1])))


@cache
def opener_prior() -> dict[str, float]:
    """Return the chance that a stranger opens with each accepted word, likeliest first."""
    lines = files("stats").joinpath("data", "openers.txt").read_text("ascii").splitlines()
    plays = {word: int(count) for word, count in map(str.split, lines)}
    by_plays = _POPULAR_OPENINGS / sum(plays.values())
    by_weight = (1 - _POPULAR_OPENINGS) / sum(word_weights().values())
    prior = {
        word: by_plays * plays.get(word, 0) + by_weight * weight
        for word, weight in word_weights().items()
    }
    return dict(sorted(prior.items(), key=lambda item: -item[1]))
