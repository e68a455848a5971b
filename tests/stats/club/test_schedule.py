from hashlib import sha256

import pytest

from stats.club.schedule import MOST_DAYS, club_words
from stats.wordle.wordlists import answer_pool


def test_the_words_of_a_seed_never_change():
    words = club_words("birdie", 7000)
    assert words[:4] == ["bused", "magma", "fight", "baggy"]
    assert sha256(" ".join(words).encode()).hexdigest()[:16] == "971ae75af0d8254a"


@pytest.mark.parametrize("seed", ["birdie", "", "⛳ \udcff"])
def test_every_word_is_used_before_any_is_repeated_and_none_within_a_year(seed):
    words, last = club_words(seed, 8 * 2309), {}
    for start in range(0, len(words), 2309):
        assert sorted(words[start : start + 2309]) == list(answer_pool(2309))
    for day, word in enumerate(words):
        assert day - last.get(word, -366) > 365
        last[word] = day
    assert words[:2309] != words[2309 : 2 * 2309]


def test_more_days_only_add_words_and_another_seed_gives_others():
    assert club_words("a", 2400)[:50] == club_words("a", 50) != club_words("A", 50)


@pytest.mark.parametrize("days", [0, -1, 1.5, MOST_DAYS + 1])
def test_days_have_limits(days):
    with pytest.raises(ValueError, match="days must be"):
        club_words("a", days)
