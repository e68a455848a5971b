import asyncio
from datetime import timedelta
from functools import partial

import pytest

from stats.wordle.puzzles import puzzle_on
from tests.process.conftest import Chatter, stored
from tests.support.records import share
from tests.support.standin.process import until
from tests.support.standin.world import BOT, NO_HISTORY, NO_VIEW, membership, now


async def test_a_restarted_bot_has_the_record_of_one_that_never_stopped(discord, start, database):
    first = discord.add_channel()
    thread = discord.add_channel(first.guild_id, parent_id=first.id)
    chatter = Chatter(discord, [first, thread, discord.add_channel()])
    bot = await start().ready()
    for _ in range(60):
        chatter.act()
    await chatter.all_stored(database)
    bot.kill()

    chatter.channels += [
        discord.add_channel(first.guild_id),
        discord.add_channel(first.guild_id, parent_id=first.id),
    ]
    for _ in range(650):  # over 1,000 messages
        chatter.act()
    thread.archived = True
    chatter.channels.remove(thread)
    discord.history_delay = 0.05
    start()
    for _ in range(150):
        chatter.share()
        await asyncio.sleep(0.01)
    await chatter.all_stored(database)


async def test_live_messages_do_not_move_the_cursor_past_a_gap(discord, start, chatter, database):
    (channel,) = chatter.channels
    bot = await start().ready()
    chatter.share()
    await chatter.all_acknowledged()
    bot.kill()
    quiet = discord.add_channel(channel.guild_id)
    chatter.share(quiet)

    discord.trouble = lambda request: 503 if request.path.endswith("/messages") else None
    bot = await start().ready()
    discord.post(channel, 7, "much later", at=now() + timedelta(minutes=30))
    latest = chatter.share()
    await until(lambda: discord.reactions(channel, latest))
    bot.kill()

    discord.trouble = lambda request: None
    start()
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected


@pytest.mark.parametrize("seen_live", [True, False])
async def test_a_purge_erases_nothing(discord, start, chatter, database, seen_live):
    (channel,) = chatter.channels
    bot = await start().ready()
    for _ in range(4):
        chatter.share()
    await chatter.all_acknowledged()
    if not seen_live:
        bot.kill()
    discord.delete(channel, *channel.messages)
    for _ in range(2):
        latest = chatter.share()
        if bot.process.is_alive():
            await until(lambda latest=latest: discord.reactions(channel, latest))
        bot.kill()
        bot = await start().ready()
    bot.kill()
    start()
    await chatter.all_stored(database)
    await asyncio.sleep(0.5)
    assert stored(database) == chatter.expected


async def test_a_gap_is_read_when_permission_returns(discord, start, chatter, database):
    (channel,) = chatter.channels
    bot = await start().ready()
    chatter.share()
    await chatter.all_acknowledged()
    before = chatter.expected
    bot.kill()
    chatter.share()
    channel.denied = NO_HISTORY
    bot = start()
    await until(lambda: "Read Message History" in bot.log)
    assert stored(database) == before

    channel.denied = 0
    discord.gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", channel.payload())
    await chatter.all_stored(database)


async def test_access_lost_and_regained_while_running(discord, start, chatter, database):
    (channel,) = chatter.channels
    bot = await start().ready()
    chatter.share()
    await chatter.all_acknowledged()
    channel.denied = NO_HISTORY
    discord.gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", channel.payload())
    await until(lambda: "Read Message History" in bot.log)
    discord.gateway.unavailable.add(channel.guild_id)  # so that the bot is not told
    chatter.share()
    discord.gateway.unavailable.clear()
    channel.denied = 0
    discord.gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", channel.payload())
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected


async def test_access_that_goes_with_a_deleted_role_is_noticed(discord, start, chatter):
    (channel,) = chatter.channels
    bot = await start().ready()
    chatter.share()
    await chatter.all_acknowledged()
    channel.denied = NO_HISTORY
    administrator = {"id": "77", "name": "Bots", "permissions": "8"}
    for name, data in [
        ("GUILD_ROLE_CREATE", {"role": administrator}),
        ("GUILD_MEMBER_UPDATE", membership(user=BOT) | {"roles": ["77"]}),
        ("CHANNEL_UPDATE", channel.payload()),
    ]:
        discord.gateway.dispatch(channel.guild_id, name, {"guild_id": str(channel.guild_id)} | data)
    chatter.share()
    await chatter.all_acknowledged()
    assert "Read Message History" not in bot.log
    deleted = {"guild_id": str(channel.guild_id), "role_id": "77"}
    discord.gateway.dispatch(channel.guild_id, "GUILD_ROLE_DELETE", deleted)
    await until(lambda: "Read Message History" in bot.log)


async def test_says_hello_when_invited_while_not_running(discord, start, monkeypatch):
    newcomer = partial(membership, joined_at=now().isoformat())
    monkeypatch.setattr("tests.support.standin.world.membership", newcomer)
    channel = discord.add_channel()
    start()
    await until(lambda: discord.said_by_bot(channel))
    assert len(discord.said_by_bot(channel)) == 1


async def test_a_backfill_resumes_after_a_kill_and_never_reacts(discord, start, database):
    channel = discord.add_channel()
    threads = [
        discord.add_channel(channel.guild_id, parent_id=channel.id, archived=old)
        for old in (True, False)
    ]
    expected = {}
    for days_ago in range(1, 401):
        at = now() - timedelta(days=days_ago)
        for member, place in enumerate([channel, channel, *threads], 1):
            score = 2 + (days_ago + member) % 5
            discord.add_message(place, member, share(puzzle_on(at.date()), score), at=at)
            expected[channel.guild_id, member, puzzle_on(at.date())] = score
    discord.history_delay = 0.1
    bot = await start().ready()
    discord.ask(channel, 1, "admin backfill")
    await until(lambda: discord.requests["_history"] >= 5)
    bot.kill()
    assert 0 < len(stored(database)) < len(expected)

    start()
    await until(lambda: "Finished" in discord.said_by_bot(channel)[0])
    assert stored(database) == expected
    assert len(discord.said_by_bot(channel)) == 1
    assert "1,600 results" in discord.said_by_bot(channel)[0]
    assert discord.requests["_react"] == 0


async def test_says_hello_once_on_joining(discord, start):
    await start().ready()
    channel = discord.add_channel()
    joined = discord.guild_payload(channel.guild_id)
    del joined["unavailable"]
    for _ in range(2):
        discord.gateway.dispatch(channel.guild_id, "GUILD_CREATE", joined)
        await until(lambda: discord.said_by_bot(channel))
    await asyncio.sleep(0.3)
    (greeting,) = channel.messages.values()
    assert greeting["components"][0]["components"][0]["label"] == "Set up"


@pytest.mark.parametrize("told", [True, False])
async def test_a_backfill_that_loses_access_stops_and_says_why(discord, start, told):
    channel = discord.add_channel()
    general = discord.add_channel(channel.guild_id, name="general")
    for _ in range(2000):
        discord.add_message(channel, 1, "chat")
    discord.history_delay = 0.1
    await start().ready()
    discord.ask(channel, 1, "admin backfill")
    await until(lambda: discord.requests["_history"] >= 2)
    channel.denied = NO_VIEW
    if told:
        discord.gateway.dispatch(channel.guild_id, "CHANNEL_UPDATE", channel.payload())
    (notice,) = await until(lambda: discord.said_by_bot(general))
    assert notice.startswith("Stopped reading")
    assert ("View Channel" if told else "permissions") in notice
    await asyncio.sleep(0.3)
    assert discord.requests[403] <= 2
