import numpy as np
import pytest

from bot.files.answers import read_answers
from stats.check.opener import likely_opener
from stats.check.positions import PlayedGame
from stats.wordle.feedback import feedback
from stats.wordle.wordlists import answer_pool
from tests.support.records import real_record, shared


def opening_with(words, seed=0):
    answers = np.random.default_rng(seed).choice(answer_pool(), len(words)).tolist()
    return [
        PlayedGame(900 + day, 2, f"{feedback(word, answer)}/GGGGG", answer)
        for day, (word, answer) in enumerate(zip(words, answers, strict=True))
    ]


@pytest.mark.parametrize("word", ["crane", "salet", "pzazz"])
def test_a_habit_is_found_even_if_the_word_is_rare(word):
    opener = likely_opener(opening_with([word] * 30))
    assert opener.word == word
    assert 0.9 <= opener.confidence <= 1


def test_a_stray_day_is_forgiven_and_a_new_habit_followed():
    assert likely_opener(opening_with(["crane"] * 20 + ["pygmy", "crane"])).word == "crane"
    assert likely_opener(opening_with(["crane"] * 99 + ["house"] * 10)).word == "house"


def test_a_new_word_every_day_is_hardly_ever_taken_for_a_habit():
    rng = np.random.default_rng(1)
    records = [opening_with(rng.choice(answer_pool(), 15).tolist(), seed) for seed in range(1, 61)]
    assert sum(likely_opener(games) is not None for games in records) <= 1


def test_games_without_a_grid_or_an_answer_or_a_possible_row_say_nothing():
    games = opening_with(["crane"] * 20)
    assert likely_opener([game._replace(answer=None) for game in games]) is None
    assert likely_opener([game._replace(grid=None) for game in games]) is None
    assert likely_opener([*games, PlayedGame(999, 2, "GGGGY/GGGGG", "cigar")]).word == "crane"


def test_the_real_groups_openers():
    record, answers = real_record(), read_answers(shared("data/answers.csv"))
    for name, word in {"p002": "raise", "p003": "anime", "p004": "stare", "p005": "crane"}.items():
        results = record.results(record.find(name))
        games = [PlayedGame(r.puzzle, r.score, r.grid, answers[r.puzzle]) for r in results]
        assert likely_opener(games).word == word
