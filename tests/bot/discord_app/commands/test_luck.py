from tests.bot.discord_app.conftest import text_of
from tests.support.records import share


async def test_how_lucky_is_on_a_shares_menu_and_can_be_posted(club):
    bo = club.join("Bo")
    message = await bo.send(club.channel, share(club.today, 2))
    chat = await bo.send(club.channel, "Good morning")
    private = await club.ann.context_menu(club.channel, "How lucky?", message)
    assert private.ephemeral
    assert "Luck: Bo" in text_of(private.response)
    assert "colours alone until the puzzle closes" in text_of(private.response)
    assert not (await club.ann.click(private.response, label="Post")).response.ephemeral
    refused = await club.ann.context_menu(club.channel, "How lucky?", chat)
    assert "no Wordle result" in text_of(refused.response)


async def test_a_game_or_a_period(club):
    club.store({club.ann: {club.today - 1: 2, club.today: 5}})
    latest = (await club.ask("luck")).response
    assert "Took 5" in text_of(latest)
    assert "in 2 games" in text_of((await club.ann.click(latest, label="All time")).response)
    assert "Took 2" in await club.text("luck", puzzle="yesterday")
    assert "in 1 game." in await club.text("luck", **{"from": "today"})
    assert "not both" in await club.text("luck", puzzle="today", period="week")
