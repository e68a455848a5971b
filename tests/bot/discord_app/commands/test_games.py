"""The other games, from a pasted share to a reply."""

from stats.wordle.puzzles import date_of
from tests.bot.discord_app.commands.test_standings import choose
from tests.bot.discord_app.conftest import text_of
from tests.bot.discord_app.recording.test_recording import reactions
from tests.support.records import share
from tests.support.shares import connections_on, mini_on


def scores(club, game):
    record = club.record().of(game)
    return {
        player.name: [each.score for each in record.results(player)] for player in record.players
    }


async def offered(club, typed=""):
    choices = await club.ann.autocomplete(club.channel, "leaderboard", "game", typed)
    return [choice["name"] for choice in choices]


async def test_other_games_follow_wordles_rules(club):
    texts = [connections_on(club.today + offset, 1) for offset in (0, 0, 5, -5)]
    texts.append(f"{mini_on(club.today, 72)}\n{share(club.today, 3)}")
    sent = [await club.ann.send(club.channel, text) for text in texts]
    assert [reactions(club, each) for each in sent] == [["✅"], ["🔁"], ["🚫"], ["⏰"], ["🐦"]]

    await club.env.advance_time(5)
    await club.ann.edit(sent[-1], share(club.today, 3))
    await club.ann.edit(sent[0], connections_on(club.today, 0))
    assert (scores(club, "mini"), scores(club, "wordle")) == ({}, {"Ann": [3]})
    assert scores(club, "connections") == {"Ann": [1, 0]}


async def test_a_game_is_offered_once_it_is_played_and_until_it_is_turned_off(club):
    await club.ann.send(club.channel, share(club.today, 3))
    assert await offered(club) == []
    await club.admin.send(club.channel, mini_on(club.today, 72))
    assert await offered(club) == ["Wordle", "Mini", "All games"]
    assert await offered(club, "MI") == ["Mini"]

    club.configure(games_off=frozenset({"mini"}))
    assert await offered(club) == []
    assert reactions(club, await club.ann.send(club.channel, mini_on(club.today, 9))) == []
    assert "turned Mini off" in await club.text("leaderboard", game="mini")


async def test_presses_lead_from_wordles_board_to_another_games_player(club):
    await club.ann.send(club.channel, share(club.today, 3))
    await club.admin.send(club.channel, mini_on(club.today, 72))
    shown = (await choose(club.ann, (await club.ask("leaderboard")).response, "Mini")).response
    assert "Admin leads" in text_of(shown)
    box = await choose(club.ann, shown, "Other dates…")
    shown = (await club.ann.submit_modal(box, {"text": str(date_of(club.today))})).response
    shown = (await choose(club.ann, shown, "Admin")).response
    assert "Median time: 1:12" in text_of(shown)


async def test_scoredle_stands_for_a_day_with_no_other_share(club):
    scoredle = "Scoredle 2/6\n\n14,855\n⬛🟨⬛⬛🟩 ||SLATE|| 9\n🟩🟩🟩🟩🟩"
    await club.ann.send(club.channel, scoredle)
    await club.admin.send(club.channel, share(club.today - 1, 2))
    await club.admin.send(club.channel, scoredle)
    assert club.scores() == {"Ann": {club.today: 2}, "Admin": {club.today - 1: 2}}
    await club.ann.send(club.channel, share(club.today, 4))
    assert club.scores()["Ann"] == {club.today: 4}


async def test_being_forgotten_covers_every_game(club):
    await club.ann.send(club.channel, mini_on(club.today, 72))
    await club.ask("privacy", action="forget", confirm=True)
    await club.ann.send(club.channel, connections_on(club.today, 0))
    assert club.record().all_games == frozenset()
