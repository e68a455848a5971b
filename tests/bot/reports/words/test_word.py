from datetime import timedelta

import pytest

from bot.model.errors import UserError
from bot.model.record import Result
from bot.reports.words.word import WordBook
from stats.wordle.puzzles import closes_at
from tests.support.records import make_record

NOW = closes_at(1000) + timedelta(hours=12)
CLUB = make_record({"Ann": {1000: 4}, "Bob": {1000: 7}, "Cy": [Result(1000, 1, late=True)]})


def ask(text=None, answers=None, record=CLUB, now=NOW):
    book = WordBook(answers or {1000: "catch"}, now, record)
    return book.reply([book.look_up(text)])


def in_the_open(reply):
    assert reply.chart is None
    shown = [(block.heading, None if block.spoiler else block.lines) for block in reply.blocks]
    return reply.title, shown, reply.footer


@pytest.mark.parametrize(
    "text",
    ["1000", "#1,000", "Wordle No. 1000", "2024-03-15", "15 March", "2 days ago", "Friday", None],
)
def test_a_closed_puzzle_beside_what_the_group_did(text):
    reply = ask(text)
    assert reply.blocks[-1].lines == ["Here, 2 players averaged 5.5, with 1 X."]
    (word,) = reply.data()["words"]
    assert (word["word"], word["family"]["shape"]) == ("catch", "_atch")
    assert word["puzzles"] == [{"puzzle": 1000, "players": 2, "average": 5.5, "lost": 1}]


def test_nothing_in_the_open_depends_on_the_word():
    assert in_the_open(ask("1000")) == in_the_open(ask("1000", answers={1000: "guano"}))
    assert in_the_open(ask("catch")) == in_the_open(ask("fuzzy"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1002", "No spoilers"),
        ("2030-01-01", "No spoilers"),
        ("tomorrow", "No spoilers"),
        ("-5", "can't read that day"),
        ("слово", "letters A to Z"),
        ("a" * 201, "too long"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(UserError, match=message):
        ask(text)


def test_a_typed_past_answer_tells_its_history():
    assert (
        "It was puzzle 1,000, on 15 Mar 2024. Here, 2 players" in ask("Catch").blocks[0].lines[-1]
    )


def test_an_unknown_answer_and_a_voided_day():
    reply = ask("999", record=make_record({"Ann": {999: 3}}, spoiled=[999]))
    assert "voided" in reply.blocks[0].lines[0]
    assert "don't have its answer" in reply.blocks[0].lines[1]
    assert reply.data()["words"][0]["word"] is None


def test_an_answer_outside_the_accepted_words_gets_the_whole_report():
    assert ask("1000", answers={1000: "qqqqq"}).data()["words"][0]["route"][-1]["guess"] == "qqqqq"


def test_yesterday_gives_the_groups_average_while_it_is_still_live_elsewhere():
    reply = ask("yesterday", record=make_record({"Ann": {1001: 7}}, x_cost=9))
    assert reply.blocks[0].lines == [
        "Here, 1 player averaged 9.0, with 1 X.",
        "No spoilers: it is still being played somewhere, for 12 hours.",
    ]


@pytest.mark.parametrize("word", ["today", "march", "sat", "ice cream"])
def test_a_short_word_is_a_word_even_if_it_names_a_day(word):
    assert ask(word).data()["words"][0]["word"] == word


def test_logarithms_say_so():
    (word,) = ask("catch").data()["words"]
    assert 2 ** word["predictors"]["log2_family_size"] == pytest.approx(7)
    assert word["predictors"]["family_size"] == word["predictors"]["log2_family_size"]
