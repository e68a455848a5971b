import random

import pytest
from sqlalchemy import func, select

from bot.store.groups import all_groups
from bot.store.tables import groups
from stats.wordle.puzzles import puzzle_on
from tests.support.records import load_record, share
from tests.support.standin.process import BotProcess, until
from tests.support.standin.server import StandIn
from tests.support.standin.world import now


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def start(discord, database_url, tmp_path):
    """Start a bot. Whatever still runs at the end is killed, and must have logged no traceback."""
    started = []

    def start(url=database_url, port=None, **options):
        log = tmp_path / f"bot-{len(started)}.log"
        started.append(BotProcess(port or discord.port, url, log, **options))
        return started[-1]

    yield start
    for bot in started:
        bot.kill()
    for bot in started:
        print(bot.log)
        assert "Traceback" not in bot.log


def stored(database):
    """Return {(server, member, puzzle): score} for every result that counts."""
    return {
        (group.guild_id, player.discord_id, result.puzzle): result.score
        for group in all_groups(database)
        for record in [load_record(database, group.id)]
        for player in record.players
        for result in record.results(player)
    }


def cursor_of(database):
    """Return the lowest of the servers' cursors."""
    with database.read() as connection:
        return connection.scalar(select(func.min(groups.c.read_to))) or 0


class Chatter:
    """Members who post, edit and delete, with the record that their doings should leave."""

    def __init__(self, discord, channels, seed=0):
        self.discord, self.channels, self.random = discord, channels, random.Random(seed)
        self.today = puzzle_on(now().date())
        self.shares = {}
        self._members = iter(range(1000, 10**6))

    def share(self, channel=None):
        channel = channel or self.random.choice(self.channels)
        member, score = next(self._members), self.random.randint(1, 7)
        message_id = self.discord.post(channel, member, share(self.today, score))
        self.shares[message_id] = channel, member, score
        self.discord.post(channel, member, "tough one today")
        return message_id

    def act(self):
        roll = self.random.random()
        if roll < 0.8 or not self.shares:
            self.share()
            return
        message_id = self.random.choice(list(self.shares))
        channel, member, _ = self.shares.pop(message_id)
        if roll < 0.88:
            self.shares[message_id] = channel, member, (score := self.random.randint(1, 7))
            self.discord.edit(channel, message_id, share(self.today, score))
        elif roll < 0.92:
            self.discord.edit(channel, message_id, "never mind")
        else:
            self.discord.delete(channel, message_id)

    @property
    def expected(self):
        return {
            (c.guild_id, member, self.today): score for c, member, score in self.shares.values()
        }

    @property
    def acknowledged(self):
        return {
            (channel.guild_id, member, self.today): score
            for message_id, (channel, member, score) in self.shares.items()
            if self.discord.reactions(channel, message_id)
        }

    async def all_stored(self, database):
        await until(lambda: stored(database) == self.expected)

    async def all_acknowledged(self):
        await until(lambda: self.acknowledged == self.expected)


@pytest.fixture
def chatter(discord):
    return Chatter(discord, [discord.add_channel()])
