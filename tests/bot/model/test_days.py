from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.discord_app.ui.components import decode, encode
from bot.model.days import parse_day
from bot.model.errors import UserError
from bot.model.spans import Span
from bot.reports.questions.standings import Versus
from stats.wordle.puzzles import date_of, puzzle_on

TODAY = puzzle_on(date(2027, 1, 1))  # a Friday
DAYS = {
    "2027-01-01": ["today", " Friday ", "2022", "#2,022", "Wordle 2,022", "1 Jan", "1/1/2027"],
    "2026-12-31": ["Yesterday", "thurs", "1 day ago", "Dec 31st", "31/12/26", "12/31/2026"],
    "2026-12-30": ["the day before yesterday", "two days ago", "2026/12/30", "20261230"],
    "2026-12-25": ["last friday", "a week ago", "25th of December", "December 25, 2026"],
    "2026-09-01": ["4 months ago", "1 Sept", "2026-9-1"],
    "2026-01-02": ["2 Jan"],
    "2024-02-29": ["29 feb"],
    "2021-06-19": ["0"],
}


@pytest.mark.parametrize("day", DAYS)
def test_days_as_people_type_them(day):
    assert {str(date_of(parse_day(text, TODAY))) for text in DAYS[day]} == {day}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("03/04/2025", "2025-03-04 or 2025-04-03"),
        ("2020-01-01", "Wordle began"),
        ("9999 years ago", "Wordle began"),
        ("March", "one day"),
        ("30 Feb", "can't read"),
        ("9999-12", "can't read"),
        ("", "can't read"),
    ],
)
def test_a_refusal_names_its_cause(text, words):
    with pytest.raises(UserError, match=words):
        parse_day(text, TODAY)


@pytest.mark.parametrize(
    ("span", "label", "days"),
    [
        (Span.of("last-30-days", None, None), "last 30 days", 30),
        (Span.of(None, "monday", "yesterday"), "28–31 Dec 2026", 4),
        (Span.of(None, "November", "last month"), "1 Nov–31 Dec 2026", 61),
        (Span.of("all", None, "9"), "up to 28 Jun 2021", 10),
        (Span.typed("From 30 Dec to today"), "30 Dec 2026–1 Jan 2027", 3),
        (Span.typed("Feb 2024"), "1–29 Feb 2024", 29),
        (Span.typed("since yesterday"), "since 31 Dec 2026", 4),
    ],
)
def test_spans_hold_both_ends_and_fit_in_a_button(span, label, days):
    assert (span.label(TODAY), len(span.puzzles(TODAY))) == (label, days)
    question = Versus(10**9, 10**9, span.pinned(TODAY), True, "connections")
    assert decode(encode(question))[0] == question
    assert question.span.puzzles(TODAY) == span.puzzles(TODAY)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("week", "monday", None), "not both"),
        ((None, "today", "yesterday"), "is after"),
        ((None, "2030-01-01", None), "still to come"),
    ],
)
def test_impossible_spans(options, words):
    with pytest.raises(UserError, match=words):
        Span.of(*options).puzzles(TODAY)


@given(st.text("0123456789-/ #,.to days ago mar", max_size=14))
def test_any_text_is_read_or_refused(text):
    with suppress(UserError):
        assert Span.typed(text).puzzles(TODAY)[0] >= 0
