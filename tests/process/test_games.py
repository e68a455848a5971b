"""The other games, when they are not seen live."""

from bot.store.groups import all_groups
from bot.store.results.load import open_record
from stats.wordle.puzzles import puzzle_on
from tests.support.shares import connections_on, mini_on
from tests.support.standin.process import until
from tests.support.standin.world import now


def games_stored(database):
    with open_record(database, all_groups(database)[0].id) as record:
        return record.games


async def test_a_backfill_and_a_catch_up_read_every_game(discord, start, database):
    channel, today = discord.add_channel(), puzzle_on(now().date())
    discord.post(channel, 1, connections_on(today, 0))
    running = await start().ready()
    discord.ask(channel, 1, "admin backfill")
    await until(lambda: "Finished" in "".join(discord.said_by_bot(channel)))
    assert games_stored(database) == {"connections"}
    running.kill()
    missed = discord.post(channel, 2, mini_on(today, 72))
    start()
    await until(lambda: discord.reactions(channel, missed))
    assert games_stored(database) == {"connections", "mini"}
