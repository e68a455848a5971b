from bot.model.record import Result
from bot.reports.daily.today import today_report
from tests.bot.reports.daily.test_golf import TEE, card, noon, words
from tests.support.records import make_record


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
