"""The club word's schedule, which is a function of a seed alone.

The 2,309 answers are dealt in shuffles numbered from 0. Shuffle N sorts the words by the SHA-256
digest of `N/word/seed` in UTF-8. No random generator is used, so no release of Python or NumPy can
change the order, and past words say nothing of those left to someone without the seed.

After the first, a shuffle begins with its first 365 words that were not among the last 365 dealt,
and the others follow in order. So more than 365 days lie between two uses of a word.

A change to this method or to the list of answers would change every running game's word.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count, islice

from stats.arguments import whole_numbers
from stats.wordle.wordlists import answer_pool

MOST_DAYS = 100_000
REST_DAYS = 365


def club_words(seed: str, days: int) -> list[str]:
    """Return the words of a seed's first `days` days."""
    return list(islice(_dealt(seed), int(whole_numbers("days", days, least=1, most=MOST_DAYS))))


def _dealt(seed: str) -> Iterator[str]:
    resting: set[str] = set()
    for number in count():
        words = _shuffle(seed, number)
        opening = [word for word in words if word not in resting][:REST_DAYS]
        words = list(dict.fromkeys(opening + words))
        yield from words
        resting = set(words[-REST_DAYS:])


def _shuffle(seed: str, number: int) -> list[str]:
    def digest(word: str) -> bytes:
        return sha256(f"{number}/{word}/{seed}".encode(errors="surrogatepass")).digest()

    return sorted(answer_pool(2309), key=digest)
