import asyncio
import random
import resource
import sqlite3
from contextlib import closing

import pytest

import bot.discord_app.recording.listeners
import bot.store.database
from bot.store.jobs.retention import joined_servers
from tests.process.conftest import Chatter, stored
from tests.support.postgres import administer
from tests.support.records import share
from tests.support.standin.process import skip_waits, until


def impatient():
    skip_waits()
    bot.store.database.LOCK_WAIT_SECONDS = 0.1
    bot.discord_app.recording.listeners.MOST_WAITING = 10


async def test_kills_at_any_moment_lose_nothing_acknowledged(discord, start, database):
    chatter = Chatter(discord, [discord.add_channel() for _ in range(3)])
    running = await start().ready()
    await until(lambda: len(joined_servers(database)) == 3)
    moments = random.Random(1)
    for kill in range(30):
        if kill % 5:  # the others die while starting
            await running.ready()
        for _ in range(moments.randrange(6)):
            chatter.share()
            await asyncio.sleep(moments.uniform(0, 0.02))
        running.kill()
        assert chatter.acknowledged.items() <= stored(database).items()
        running = start()
        await asyncio.sleep(moments.uniform(0, 0.1))
    await chatter.all_stored(database)
    await chatter.all_acknowledged()


async def test_a_write_that_fails_for_good_is_set_aside(running, chatter, database):
    with closing(sqlite3.connect(database.file)) as rival:
        rival.execute("CREATE TABLE once (score CHECK (score < 0))")
        for member, fault in (1, "INSERT INTO once VALUES (1)"), (2, "SELECT json('{')"):
            rival.execute(
                f"CREATE TRIGGER fault{member} BEFORE INSERT ON players"
                f" WHEN NEW.key = 'discord:{member}' BEGIN {fault}; END"
            )
    (channel,) = chatter.channels
    doomed = []
    for member in (1, 2):
        chatter.share()
        doomed.append(chatter.discord.post(channel, member, share(chatter.today, 3)))
        chatter.share()
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected
    for message_id in doomed:
        assert f"Set aside message {message_id}" in running.log
        assert not chatter.discord.reactions(channel, message_id)


async def post_through_fault(running, chatter):
    """Post more than the queue holds, and see that none of it is acknowledged."""
    before = chatter.acknowledged
    for _ in range(30):
        chatter.share()
        await asyncio.sleep(0.01)
    question = chatter.discord.ask(chatter.channels[0], 1, "admin backfill")
    await until(lambda: question.answer)
    assert "scorebook" in question.text
    assert chatter.acknowledged == before
    assert running.process.is_alive()


@pytest.fixture
async def running(start, chatter):
    running = await start(prepare=impatient).ready()
    chatter.share()
    await chatter.all_acknowledged()
    return running


async def test_a_locked_database(running, chatter, database):
    with closing(sqlite3.connect(database.file)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await post_through_fault(running, chatter)
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_full_disk(running, chatter, database):
    full = database.file.with_name("birdie.db-wal").stat().st_size
    limits = resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, (full, limits[1]))
    await post_through_fault(running, chatter)
    resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, limits)
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected


async def test_a_database_file_that_goes_away_and_returns(running, chatter, database, tmp_path):
    database.file.rename(tmp_path / "elsewhere")
    await post_through_fault(running, chatter)
    assert not database.file.exists()
    (tmp_path / "elsewhere").rename(database.file)
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected


async def test_a_database_server_that_goes_away_and_returns(start, chatter, postgres):
    running = await start(postgres.url.render_as_string(False), prepare=impatient).ready()
    chatter.share()
    await chatter.all_acknowledged()
    name = postgres.url.database
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    administer(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'")
    await post_through_fault(running, chatter)
    administer(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await chatter.all_acknowledged()
    assert stored(postgres) == chatter.expected


async def test_a_result_that_waited_for_the_database_survives_a_kill(
    running, start, chatter, database
):
    with closing(sqlite3.connect(database.file)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await post_through_fault(running, chatter)
        running.kill()
    start()
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected


@pytest.mark.parametrize("statuses", [[429], [500, 502, 503, 504]], ids=["429", "5xx"])
async def test_a_storm_of_errors(discord, running, chatter, database, statuses):
    weather = random.Random(2)
    discord.trouble = lambda request: (
        weather.choice(statuses) if "/channels/" in request.path else None
    )
    for _ in range(8):
        chatter.share()
        await chatter.all_stored(database)  # results do not wait for reactions
    await discord.gateway.drop(resumable=False)
    for _ in range(8):
        chatter.share()
    await until(lambda: discord.requests["_history"] >= 2)
    discord.trouble = lambda request: None
    await chatter.all_stored(database)
    latest = chatter.share()
    await until(lambda: discord.reactions(chatter.channels[0], latest))


@pytest.mark.parametrize("resumable", [True, False])
async def test_a_dropped_gateway(discord, running, chatter, database, resumable):
    for _ in range(3):
        await until(lambda: discord.gateway.sockets and discord.gateway.sessions)
        await discord.gateway.drop(resumable=resumable)
        for _ in range(10):
            chatter.act()
        await chatter.all_stored(database)
    await chatter.all_acknowledged()


async def test_a_server_outage_is_not_a_removal(discord, running, start, chatter, database):
    guild_id = chatter.channels[0].guild_id
    discord.gateway.dispatch(guild_id, "GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
    discord.gateway.unavailable.add(guild_id)
    chatter.share()
    await asyncio.sleep(0.2)
    running.kill()
    await start().ready()
    await asyncio.sleep(0.3)
    assert joined_servers(database) == [(guild_id, None)]

    discord.gateway.unavailable.clear()
    discord.gateway.dispatch(guild_id, "GUILD_CREATE", discord.guild_payload(guild_id))
    await chatter.all_acknowledged()
    assert stored(database) == chatter.expected


@pytest.mark.parametrize("restart", [True, False])
async def test_a_removal_while_away_is_noticed(discord, running, start, database, restart):
    discord.guilds.clear()
    if restart:
        running.kill()
        start()
    else:
        await discord.gateway.drop(resumable=False)
    await until(lambda: joined_servers(database)[0].removed_at)
    await discord.gateway.drop(resumable=True)
    await until(lambda: discord.gateway.sockets)
    await asyncio.sleep(0.3)
    assert joined_servers(database)[0].removed_at
    assert len(stored(database)) == 1
