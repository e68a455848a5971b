from datetime import timedelta

import discord
import pytest

from bot.discord_app.client import Birdie
from bot.model.facts import Person
from bot.settings import Settings
from bot.store.groups import server_group, update_group
from tests.support.records import load_record, store_games


@pytest.fixture
def make_bot(database, monkeypatch):
    """Build a bot on simcord's virtual clock, as `env.restart_bot` needs."""
    monkeypatch.setattr(
        "bot.discord_app.recording.listeners.NEWLY_JOINED", timedelta(0)
    )  # no greeting
    return lambda: Birdie(Settings(shard_count=1), database, lambda: discord.utils.utcnow())


@pytest.fixture
def simcord_bot(make_bot):
    return make_bot()


class Club:
    """A server with one channel, a member (Ann) and an admin."""

    def __init__(self, env, database, name="Club"):
        self.env, self.database = env, database
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("wordle")
        self.ann = self.join("Ann")
        managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.admin = self.join("Admin", roles=[managers])

    def join(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    @property
    def group(self):
        return server_group(self.database, self.guild.id, self.guild.name)

    @property
    def today(self):
        return self.group.today(self.env.now())

    def record(self):
        return load_record(self.database, self.group.id)

    def scores(self):
        record = self.record()
        return {p.name: {r.puzzle: r.score for r in record.results(p)} for p in record.players}

    def configure(self, **settings):
        update_group(self.database, self.group.id, **settings)

    def store(self, games):
        """Store {member or name: {puzzle: score} or [Result]} without any message."""
        people = {
            who if isinstance(who, str) else Person.discord(who.id, who.name): played
            for who, played in games.items()
        }
        store_games(self.database, self.group.id, people)

    async def ask(self, command, /, asker=None, **options):
        return await (asker or self.ann).slash(self.channel, command, **options)

    async def text(self, command, /, asker=None, **options):
        """Return all the words of the reply to a command."""
        return text_of((await self.ask(command, asker, **options)).response)


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
    return "\n".join(filter(None, parts))


@pytest.fixture
async def club(simcord_env, database):
    simcord_env.settle_timeout = 60
    club = Club(simcord_env, database)
    await simcord_env.settle()
    return club
