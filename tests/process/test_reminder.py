"""The day's play in the official app, from its message to /today and the reminder."""

from bot.discord_app.jobs import scheduler
from bot.model.facts import Person
from bot.store.admin.players import set_reminder
from bot.store.groups import server_group, update_group
from tests.process.conftest import stored
from tests.process.test_app import APP
from tests.support.pictures import draw_summary
from tests.support.standin.process import skip_waits, until
from tests.support.standin.world import now, user


def tick_often():
    skip_waits()
    scheduler.TICK_SECONDS = 0.1


async def test_a_game_finished_alone_is_on_today_and_stops_the_reminder(discord, start, database):
    channel = discord.add_channel()
    hours_ahead = (20 - now().hour + 12) % 24 - 12  # so that it is evening
    group = server_group(database, channel.guild_id, "Club")
    group = update_group(database, group.id, timezone=f"Etc/GMT{-hours_ahead:+}")
    for member in (1, 2):
        set_reminder(database, group.id, Person.discord(member), now(), wanted=True)
    await start(prepare=tick_often).ready()

    picture = discord.attach(draw_summary(group.today(now()), ["BYBBB/GGGGG"], tile=20))
    launch = {"id": "1", "type": 2, "user": user(1, "Ann"), "authorizing_integration_owners": {}}
    discord.post(channel, APP, "Ann is playing", attachments=[picture], interaction_metadata=launch)
    await until(lambda: stored(database))
    assert "2/6 Ann" in (await discord.ask(channel, 2, "today").answered()).text

    update_group(database, group.id, recap_channel_id=channel.id)

    def reminders():
        return [m["content"] for m in channel.messages.values() if m["content"].startswith("⏰")]

    await until(reminders)
    assert [text.split("\n")[1] for text in reminders()] == ["<@2>"]
