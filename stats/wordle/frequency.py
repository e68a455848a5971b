"""How common a word is, from wordfreq (Robyn Speer; data CC BY-SA 4.0, SUBTLEX among it)."""

from functools import cache

RARE_BELOW = 4.0


def zipf(word: str) -> float:
    """Return log10 of a five-letter word's uses per billion words, or 0 if it was never seen."""
    return _five_letter_words().get(word, 0.0)


@cache
def _five_letter_words() -> dict[str, float]:
    # wordfreq's own look-up would keep all of its 320,000 English words in memory for good.
    from wordfreq import available_languages, read_cBpack

    by_centibel = read_cBpack(available_languages("large")["en"])
    return {
        word.lower(): (900 - centibels) / 100  # a copy, so that the big list's memory is given back
        for centibels, words in enumerate(by_centibel)
        for word in words
        if len(word) == 5
    }
