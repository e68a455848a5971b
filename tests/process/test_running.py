import socket
from contextlib import closing

import pytest

from bot.store.migrate import open_database
from tests.process.conftest import stored
from tests.support.standin.process import until
from tests.support.standin.server import TOKEN


async def test_records_reacts_answers_and_keeps_it_all_through_a_kill(
    discord, start, chatter, tmp_path
):
    url = f"sqlite:///{tmp_path / 'new folder' / 'birdie.db'}"
    bot = await start(url, prepare=None).ready()
    assert "oauth2/authorize?client_id=" in bot.log
    assert "permissions=274878024768" in bot.log
    for _ in range(12):
        chatter.share()
    await chatter.all_acknowledged()
    questions = [
        discord.ask(chatter.channels[0], 1000, name) for name in ("leaderboard", "streaks")
    ]
    await until(lambda: all(question.answer for question in questions))
    bot.kill()

    assert "player1000" in questions[0].text
    assert "Streak" in questions[1].text
    assert TOKEN not in bot.log
    assert discord.said_by_bot(chatter.channels[0]) == []
    with closing(open_database(url)) as database:
        assert stored(database) == chatter.expected


async def test_commands_fit_discords_limits(discord, start):
    await start().ready()

    def check(item):
        assert 1 <= len(item["description"]) <= 100
        assert not item["description"].endswith("…"), item["name"]
        assert len(item.get("choices", ())) <= 25
        for option in item.get("options", ()):
            check(option)

    assert {"leaderboard", "admin", "privacy"} <= {command["name"] for command in discord.commands}
    for command in discord.commands:
        check(command)
        assert command["contexts"] == command["integration_types"] == [0]


async def test_sigterm_stops_it_cleanly(start, chatter, database):
    bot = await start().ready()
    chatter.share()
    await chatter.all_acknowledged()
    bot.process.terminate()
    assert await bot.status() == 0
    assert bot.log.endswith("Stopped.\n")
    assert stored(database) == chatter.expected


async def failure(bot, status=78):
    assert await bot.status() == status
    (line,) = [line for line in bot.log.splitlines() if "Invite Birdie" not in line]
    return line


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "Put the bot's token in .env"),
        ({"DISCORD_TOKEN": "wrong"}, "refused the token"),
        ({"DISCORD_TOKEN": "“quoted”"}, "Copy it again"),
        ({"BIRDIE_DATABASE_URL": "sqlite:////dev/null/birdie.db"}, "Cannot write to"),
        ({"BIRDIE_DATABASE_URL": "birdie.db"}, "looks like sqlite:///"),
        ({"BIRDIE_SHARD_IDS": "1"}, "BIRDIE_SHARD_COUNT"),
        ({"BIRDIE_SHARD_COUNT": "two"}, "BIRDIE_SHARD_COUNT is wrong"),
    ],
)
async def test_a_wrong_setting_gives_one_plain_line(start, environment, advice):
    assert advice in await failure(start(**environment))


@pytest.mark.parametrize(
    ("code", "advice"), [(4004, "refused the token"), (4014, "Message Content")]
)
async def test_a_refusal_by_the_gateway_gives_one_plain_line(discord, start, code, advice):
    discord.gateway.refuse_with = code
    assert advice in await failure(start())


async def test_an_unreachable_discord_gives_one_plain_line(discord, start):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert "cannot be reached" in await failure(start(port=silent.getsockname()[1]), 1)
    discord.trouble = lambda request: 503 if request.path == "/gateway/" else None
    assert "cannot be reached" in await failure(start(), 1)
