"""Dates, headings and marks as other languages and programs write them."""

import pytest

from bot.model.errors import UserError

SHARE = "Wordle 1,240 2/6\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    ("written", "puzzle"),
    [
        ("1731250800", 1240),
        ("1731250800000", 1240),
        ("1731250800.000200", 1240),
        ("20241110T101500", 1240),
        ("Sun Nov 10 10:00:00 2024", 1240),
        ("Sun Nov 10 10:00:00 +0000 2024", 1240),
        ("10 de noviembre de 2024", 1240),
        ("10. Dezember 2024", 1270),
        ("10. März 2024", 995),
        ("10 févr. 2024", 966),
        ("10 juin 2024", 1087),
        ("10 juil. 2024", 1117),
        ("10 août 2024", 1148),
        ("10-okt-24", 1209),
        ("10-gen-24", 935),
        ("mar 19/11/2024", 1249),  # a Tuesday, not March
    ],
)
def test_a_date_is_read_as_it_was_written(read, written, puzzle):
    assert read(f"timestamp;name;score\n{written};Ann;3").scores == [("Ann", puzzle, 3)]


@pytest.mark.parametrize("written", ["10.11.", "So., 10.11.", "10-déc."])
def test_a_date_without_its_year_is_named(read, written):
    with pytest.raises(UserError, match="has no year"):
        read(f"Datum;Name;Score\n{written};Ann;3")


@pytest.mark.parametrize(
    ("written", "score"), [("DNF", 7), ("F", 7), ("6+", 7), ("4 of 6", 4), ("04-giu", 4)]
)
def test_a_score_is_read_as_it_was_written(read, written, score):
    assert read(f"puzzle,name,score\n1240,Ann,{written}").scores == [("Ann", 1240, score)]


@pytest.mark.parametrize("heading", ["Schnitt", "Promedio", "Moyenne", "Vocales", "Semaine"])
def test_a_tally_in_another_language_is_no_player(read, heading):
    found = read(f"Datum;Ann;Bob;{heading}\n2024-11-10;3;5;4")
    assert found.scores == [("Ann", 1240, 3), ("Bob", 1240, 5)]


def test_a_surname_tells_namesakes_apart(read):
    found = read("Puzzle,First name,Last name,Score\n1240,Ann,Lee,3\n1240,Ann,Roy,4\n1240,Bo,,5")
    assert found.scores == [("Ann Lee", 1240, 3), ("Ann Roy", 1240, 4), ("Bo", 1240, 5)]


def test_chat_in_a_column_of_shares_is_no_score(read):
    chat = "".join(f"2024-11-10,Bob,{text}\n" for text in ("nice", "2", "how?", "x", "see you"))
    found = read(f'Date,Sender,Message\n2024-11-10,Ann,"{SHARE}"\n{chat}')
    assert found.scores == [("Ann", 1240, 2)]


@pytest.mark.parametrize(
    "text",
    [
        ",Ann,,Bob\nDate,Wordle,Connections,Wordle,Connections\n2024-11-10,3,1,4,2",
        ",Wordle,,Connections,\nDate,Ann,Bob,Ann,Bob\n2024-11-10,3,4,1,2",
    ],
)
def test_a_header_may_take_two_rows(read, text):
    assert {(r.person.name, r.game, r.puzzle, r.score) for r in read(text).reports} == {
        ("Ann", "wordle", 1240, 3),
        ("Bob", "wordle", 1240, 4),
        ("Ann", "connections", 1240, 1),
        ("Bob", "connections", 1240, 2),
    }


def test_the_heading_of_the_numbers_may_name_the_game(read):
    (report,) = read("Connections #,Name,Mistakes\n518,Ann,1").reports
    assert (report.game, report.puzzle, report.score) == ("connections", 1240, 1)


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ("Termo,Data,Nome,Score", "another language"),
        ("Id,Date,Name,Mistakes", "not scored in mistakes"),
        ("Id,Date,Name,Position", "needs columns headed"),
    ],
)
def test_what_is_not_a_wordle_score_is_refused(read, header, cause):
    rows = [f"{1034 + day},2024-11-{day},Ann,{day - 9}" for day in range(10, 14)]
    with pytest.raises(UserError, match=cause):
        read("\n".join([header, *rows]))


@pytest.mark.parametrize("clock", ["ÖS 1:53", "du. 1:53", "1:53 अपराह्न", "1:53 μ.μ."])
def test_a_phone_may_say_afternoon_in_its_own_language(read, clock):
    (report,) = read(f"10.11.2024 {clock} - Ann: {SHARE}").reports
    assert report.posted_at.hour == 13


@pytest.mark.parametrize("text", [f"Gefällt „{SHARE}“", f"A aimé «\xa0{SHARE}\xa0»"])
def test_a_reaction_in_another_language_is_no_share(read, text):
    assert read(f"10.11.2024, 10:53 - Bob: {text}").reports == []
