import pytest

from bot.model.errors import UserError
from bot.model.record import Result
from bot.reports.words.word import word_report
from stats.wordle.puzzles import closes_at
from tests.support.records import make_record

NOW = closes_at(1000)
CLUB = make_record({"Ann": {1000: 4}, "Bob": {1000: 7}, "Cy": [Result(1000, 1, late=True)]})


def ask(*texts, answers=None, record=CLUB):
    return word_report(record, NOW, texts=texts, answers=answers or {1000: "catch"})


def in_the_open(reply):
    assert reply.chart is None
    shown = [(block.heading, None if block.spoiler else block.lines) for block in reply.blocks]
    return reply.title, shown, reply.footer


@pytest.mark.parametrize(
    "texts",
    [["1000"], ["#1,000"], ["Wordle 1,000"], ["No. 1000"], ["Wordle No. 1000"], ["2024-03-15"], []],
)
def test_a_closed_puzzle_beside_what_the_group_did(texts):
    reply = ask(*texts)
    assert reply.blocks[0].lines == ["Here, 2 players averaged 5.50, with 1 X."]
    (word,) = reply.data["words"]
    assert (word["word"], word["family"]["shape"]) == ("catch", "_atch")
    assert word["puzzles"] == [{"puzzle": 1000, "players": 2, "average": 5.5, "lost": 1}]


def test_nothing_in_the_open_depends_on_the_word():
    assert in_the_open(ask("1000")) == in_the_open(ask("1000", answers={1000: "guano"}))
    assert in_the_open(ask("catch")) == in_the_open(ask("fuzzy"))


@pytest.mark.parametrize("word", ["fuzzy", "catch", "qqqqq"])
def test_a_live_answer_changes_nothing_even_if_it_is_stored(word):
    assert ask(word, answers={1000: "catch", 1001: word}) == ask(word)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1001", "No spoilers"),
        ("2030-01-01", "No spoilers"),
        ("15 March 2024", "a date like"),
        ("-5", "puzzle number"),
        ("слово", "letters A to Z"),
        ("a" * 201, "too long"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(UserError, match=message):
        ask(text, answers={1001: "fuzzy"})


def test_a_typed_past_answer_tells_its_history():
    assert "It was puzzle 1000, on 15 Mar 2024. Here, 2 players" in ask("Catch").blocks[0].lines[-1]


def test_an_unknown_answer_and_a_voided_day():
    reply = ask("999", record=make_record({"Ann": {999: 3}}, spoiled=[999]))
    assert "voided" in reply.blocks[0].lines[0]
    assert "don't have its answer" in reply.blocks[0].lines[1]
    assert reply.data["words"][0]["word"] is None


def test_an_answer_outside_the_accepted_words_gets_the_whole_report():
    assert ask("1000", answers={1000: "qqqqq"}).data["words"][0]["route"][-1]["guess"] == "qqqqq"


def test_a_date_without_its_year_is_not_scored_as_a_word():
    with pytest.raises(UserError, match="2024-11-04"):
        ask("15 March")
