import pytest

from bot.model.errors import UserError
from bot.model.facts import Source
from bot.model.record import Result
from bot.reports.questions.admin import SetUp
from bot.reports.questions.daily import Today
from tests.bot.reports.daily.test_golf import TEE, card, noon, ten_players
from tests.support.asking import ask, assert_fits_a_phone, buttons, words
from tests.support.records import make_record


def today_report(record, now, **options):
    return ask(Today(**options), record, None, now)


def test_standings_and_who_is_still_out():
    games = {
        "Ann": card("43"),
        "Bob": card("43"),
        "Cat": card("47"),
        "Dee": card("4"),
        "Gone": card("4", TEE - 20),
    }
    reply = today_report(make_record(games), noon(TEE + 1))
    assert [(row["player"], row["place"]) for row in reply.data["played"]] == [
        ("Ann", 1),
        ("Bob", 1),
        ("Cat", 3),
    ]
    assert reply.data["still_out"] == ["Dee"]
    assert "3/6 👑 Ann and Bob\nX/6 Cat" in words(reply)


def test_no_grid_is_shown():
    record = make_record({"Ann": [Result(TEE, 2, grid="BYBBB/GGGGG")]})
    reply = today_report(record, noon(TEE))
    assert "2/6 Ann" in words(reply)
    assert not any(sign in words(reply) + str(reply.data) for sign in ("BYBBB", "🟩"))


def test_players_on_yesterdays_or_tomorrows_puzzle_still_find_themselves():
    record = make_record({"West": card("4"), "East": card("--3")})
    text = words(today_report(record, noon(TEE + 1)))
    assert "Yesterday\n4/6 West" in text
    assert "Already on tomorrow's\nEast" in text


def test_nobody_is_waited_for_on_a_spoiled_day():
    reply = today_report(make_record({"Ann": card("44")}, spoiled=[TEE + 1]), noon(TEE + 1))
    assert "voided" in words(reply)
    assert reply.data["still_out"] == []


@pytest.mark.parametrize("played", range(0, 11, 2))
def test_ten_players_fit_a_phone_at_any_time_of_day(played):
    games = ten_players(TEE + 6)
    for name in list(games)[played:]:
        games[name].pop(TEE + 6, None)
    reply = today_report(make_record(games), noon(TEE + 6))
    assert_fits_a_phone(reply)
    assert all(name in words(reply) for name in games)
    assert "hole 7 of 18" in words(reply)


def test_hard_mode_and_an_admins_entry_are_marked_and_an_x_costs_what_is_set():
    games = {"Ann": [Result(TEE, 3, hard=True)], "Bob": [Result(TEE, 7, source=Source.ADMIN)]}
    reply = today_report(make_record(games, x_cost=10), noon(TEE))
    assert "averaging 6.5\n3/6 👑 Ann\\*\nX/6 Bob†" in words(reply)
    assert reply.footer.startswith("* Hard mode. † Entered by an admin.")
    assert [list(row)[3:] for row in reply.data["played"]] == [["hard"], ["by_admin"]]


def test_doubtful_dates_are_marked_and_the_time_zone_is_asked_for():
    record = make_record({"Ann": [Result(TEE, 3, source=Source.DOUBTFUL, doubtful=True)]})
    reply = today_report(record, noon(TEE + 1))
    assert "3/6 Ann?" in words(reply)
    assert "set the time zone" in reply.footer
    assert buttons(reply)["Set time zone"].question == SetUp()


def test_other_days():
    record, now = make_record({"Ann": card("234"), "Bob": card("5")}), noon(TEE + 2)
    reply = today_report(record, now, day="yesterday")
    assert words(reply).startswith(
        "Yesterday: Wordle 1,801, Monday 25 May\n1 player, averaging 3.0"
    )
    assert reply.data["still_out"] == []
    first = ask(buttons(reply)["Day before"].question, record, None, now)
    assert "2/6 👑 Ann" in words(first)
    assert "Day before" not in buttons(first)
    with pytest.raises(UserError, match="still to come"):
        today_report(record, now, day=TEE + 9)


def test_a_crowd_is_a_press_away():
    record = make_record({f"Player {number:03}": card("4") for number in range(200)})
    everyone = buttons(today_report(record, noon(TEE)))["Everyone"].question
    assert ask(everyone, record, None, noon(TEE)).pages == 14
