import re

from bot.store.answers import save_answers
from stats.wordle.puzzles import last_closed


def without_spoilers(text):
    return re.sub(r"(?s)\|\|.*?\|\|", "", text)


async def test_openers_on_an_empty_server(club):
    assert "TARSE" in await club.text("opener")
    assert "most greens" in await club.text("opener", by="greens")
    text = await club.text("opener", words="ADIEU, raise", pool=2309)
    assert "123.4" in text
    assert "cover 7 letters" in text


async def test_bad_openers_are_refused_and_stay_text(club):
    assert "not a five-letter word" in await club.text("opener", words="@everyone")
    assert "**" not in await club.text("opener", words="**x**")
    eleven = "about above abuse actor acute admit adopt adult after again agent"
    assert "up to 10" in await club.text("opener", words=eleven)


async def test_words_on_an_empty_server(club):
    assert "don't have its answer" in await club.text("word")
    text = await club.text("word", word="duck")
    assert "12.50" in text
    assert "DUCK" not in without_spoilers(text)
    assert "@" not in await club.text("word", word="@everyone || **x**")
    assert "No spoilers" in await club.text("word", word=str(club.today))


async def test_a_closed_puzzle_with_five_hundred_players_stays_behind_bars(club):
    puzzle = last_closed(club.env.now())
    save_answers(club.database, {puzzle: "catch"}, club.env.now())
    club.store({name: {puzzle: 5} for name in ["@everyone", "**x**", *map(str, range(498))]})
    text = await club.text("word", word=str(puzzle))
    assert "500 players averaged 5.00" in without_spoilers(text)
    assert "CATCH" in text
    assert not re.search("ATCH|SALET|🟩|Expect", without_spoilers(text))
