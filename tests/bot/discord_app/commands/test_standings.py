import pytest

from tests.bot.discord_app.conftest import text_of


def buttons(message):
    return {each["label"]: not each["disabled"] for each in message.components[0]["components"]}


@pytest.mark.parametrize(
    ("command", "words"),
    [("leaderboard", "No results yet"), ("stats", "no results for"), ("versus", "no results for")],
)
async def test_an_empty_server(club, command, words):
    assert words in await club.text(command)


async def test_a_small_leaderboard_has_a_chart_and_no_buttons(club):
    club.store({club.ann: {club.today: 3}, "Bob": {club.today: 4}})
    message = (await club.ask("leaderboard")).response
    assert "Ann leads" in text_of(message)
    assert "Ann 3.00" in message.attachments[0].description
    assert not message.components


async def test_500_players_page_through_a_restart(club, make_bot):
    days = range(club.today - 5, club.today + 1)
    club.store({f"P{n:03} " + "*" * 27: dict.fromkeys(days, 2 + n // 100) for n in range(500)})
    message = (await club.ask("leaderboard", period="all", by="strokes")).response
    assert "Page 1 of 34" in text_of(message)
    assert buttons(message) == {"First": False, "Back": False, "Next": True, "Last": True}

    await club.env.restart_bot(make_bot())
    for label, page, name in (("Next", 2, "P015"), ("Last", 34, "P499"), ("Back", 33, "P480")):
        await club.admin.click(club.channel.last_message, label=label)
        message = club.channel.last_message
        for words in ("strokes gained, all time", f"Page {page} of 34", name):
            assert words in text_of(message)
        assert len(message.attachments) == 1

    name = "P499 " + "*" * 27
    assert "Average 6.00" in await club.text("stats", name=name)
    assert "6 days in common" in await club.text("versus", name=name)


async def test_members_and_players_from_files_can_be_picked(club):
    bob = club.join("Bob")
    club.store({club.ann: {100: 3, 101: 3}, bob: {100: 4, 101: 4}, "Gran": {100: 2}})
    assert "Stats: Ann" in await club.text("stats")
    assert "Stats: Bob" in await club.text("stats", member=bob)
    assert "Ann v Bob" in await club.text("versus")
    assert "Bob v Ann" in await club.text("versus", member=bob, rival=club.ann)
    [choice] = await club.ann.autocomplete(club.channel, "versus", "rival_name", "gr")
    assert "Ann v Gran" in await club.text("versus", rival_name=choice["value"])
    assert "two different" in await club.text("versus", rival=club.ann)


@pytest.mark.parametrize("command", ["leaderboard", "stats", "versus"])
async def test_names_stay_text(club, command):
    club.store({"**x**": {club.today: 3}, "@everyone": {club.today: 4}})
    options = {} if command == "leaderboard" else {"name": "**x**"}
    text = await club.text(command, **options)
    assert r"\*\*x\*\*" in text
    assert "@everyone" not in text
