import discord
import pytest

import bot.discord_app.commands.transfers
import bot.store.admin.importing
from tests.bot.discord_app.conftest import text_of
from tests.support.records import share


async def admin(club, command, **options):
    result = await club.ask(f"admin {command}", club.admin, **options)
    assert result.ephemeral
    return text_of(result.response)


async def test_manage_server_is_checked_even_where_the_server_overrides_it(club):
    (command,) = [each for each in await club.env.bot.tree.fetch_commands() if each.name == "admin"]
    club.guild.set_command_permissions(command, {club.ann: True})
    assert "Manage Server" in await club.text("admin settings", alpha="5%")
    assert club.group.alpha == 0.01


async def test_settings_show_and_change(club):
    assert "Alpha: 1%" in await admin(club, "settings")
    assert "New\\_York" in await admin(
        club, "settings", alpha="0.05", timezone="new york", check="off"
    )
    await admin(club, "golf", holes=9, x=6.5)
    group = club.group
    assert (group.alpha, group.timezone, group.check_access) == (0.05, "America/New_York", "off")
    assert (group.golf_holes, group.golf_x, group.golf_missed) == (9, 6.5, 7)


@pytest.mark.parametrize(
    "wrong",
    [{"alpha": "5"}, {"alpha": "nan"}, {"alpha": "0"}, {"timezone": "../x"}, {"timezone": "GMT+2"}],
)
async def test_nonsense_is_refused_and_changes_nothing(club, wrong):
    before = club.group
    said = await admin(club, "settings", check="off", **wrong)
    assert "Try 1%" in said or "time zone" in said
    assert club.group == before


async def test_recap_is_switched_on_and_off(club):
    assert "00:00 in #wordle" in await admin(club, "recap", hour=0)
    assert (club.group.recap_channel_id, club.group.recap_hour) == (club.channel.id, 0)
    muted = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=muted)
    await club.env.settle()
    assert "Send Messages" in await admin(club, "recap", channel=news)
    assert "recap: off" in await admin(club, "recap", off=True)


async def test_channels_can_be_limited_ignored_and_reset(club):
    other = club.guild.create_text_channel("other")
    await club.env.settle()
    steps = [({"only": other}, False), ({"reset": True}, True), ({"ignore": club.channel}, False)]
    for number, (options, recorded) in enumerate(steps):
        await admin(club, "channels", **options)
        await club.join(f"p{number}").send(club.channel, share(club.today, 3))
        assert (f"p{number}" in club.scores()) is recorded
    assert "not to record" in await admin(club, "backfill")


async def test_an_edit_in_a_channel_since_ignored_withdraws_nothing(club):
    message = await club.ann.send(club.channel, share(club.today, 3))
    await admin(club, "channels", ignore=club.channel)
    await club.ann.edit(message, share(club.today, 3) + " phew")
    assert club.scores() == {"Ann": {club.today: 3}}


async def test_void_and_restore_a_result_or_a_day(club):
    games = {"**x**": {100: 1, 101: 3}, "Ann": {100: 2}}
    club.store({"**x**": games["**x**"], club.ann: games["Ann"]})
    assert "\\*\\*x\\*\\*" in await admin(club, "void", puzzle="100", name="**x**")
    assert club.scores() == games | {"**x**": {101: 3}}
    await admin(club, "void", puzzle="2021-09-27")
    assert club.scores() == {"**x**": {101: 3}}
    assert "whole day is void" in await admin(club, "restore", puzzle="100", name="**x**")
    await admin(club, "restore", puzzle="100")
    await admin(club, "restore", puzzle="100", name="**x**")
    assert club.scores() == games
    assert "no result for" in await admin(club, "void", puzzle="101", member=club.ann)
    assert "no results for Admin" in await admin(club, "void", puzzle="101", member=club.admin)
    assert "not been published" in await admin(club, "void", puzzle="9999")


async def test_link_and_unlink(club):
    club.store({"Annie": {100: 3}, "A.": {101: 4}})
    choices = await club.admin.autocomplete(club.channel, "admin link", "name", "nni")
    await admin(club, "link", name=choices[0]["value"], member=club.ann)
    await admin(club, "link", name="A.", to_name="Annie")
    assert club.scores() == {"Ann": {100: 3, 101: 4}}
    await admin(club, "unlink", name="Annie")
    assert club.scores() == {"Ann": {101: 4}, "Annie": {100: 3}}


async def test_backfill_names_a_missing_permission(club):
    blind = {club.guild.default_role: discord.PermissionOverwrite(read_message_history=False)}
    vault = club.guild.create_text_channel("vault", overwrites=blind)
    await club.env.settle()
    assert "Read Message History" in await admin(club, "backfill", channel=vault)


async def exported(club, command="admin export", asker=None, **options):
    result = await club.ask(command, asker or club.admin, **options)
    assert result.ephemeral
    (file,) = result.response.attachments
    return file.filename, await file.read()


@pytest.mark.parametrize("players", [0, 500])
async def test_an_export_imports_into_another_server_unchanged(club, database, players):
    names = ["=1+1", "@everyone", "Zoë 🦅", *map(str, range(players))][:players]
    club.store({name: {100: 3, 101: 7} for name in names})
    file = await exported(club)
    assert not any(line.startswith((b"=", b"@")) for line in file[1].splitlines())
    other = type(club)(club.env, database, "Other")
    await club.env.settle()
    said = await admin(other, "import", file=file)
    assert f"Added {2 * players:,} results" in said
    assert other.scores() == club.scores()


async def test_limits_on_files(club, monkeypatch):
    club.store({str(name): {100: 3} for name in range(300)})
    file = await exported(club)
    monkeypatch.setattr(bot.discord_app.commands.transfers, "LARGEST_DOWNLOAD", 5_000)
    assert (await exported(club))[0] == "birdie.zip"
    monkeypatch.setattr(bot.store.admin.importing, "MOST_UPLOADED", 299)
    assert "over 299 results" in await admin(club, "import", file=file)
    monkeypatch.setattr(bot.discord_app.commands.transfers, "LARGEST_UPLOAD", 100)
    assert "birdie import" in await admin(club, "import", file=file)


async def test_another_servers_export_is_refused(club):
    export = b'{"guild": {"id": "5", "name": "x"}, "channel": {"id": "6"}, "messages": []}'
    assert "another server" in await admin(club, "import", file=("x.json", export))


async def test_privacy_gives_forgets_and_resumes(club):
    assert "I keep your Discord id" in await club.text("privacy")
    await club.ann.send(club.channel, share(club.today, 3))
    await club.admin.send(club.channel, share(club.today, 4))
    everyone = await exported(club)
    _, own = await exported(club, "privacy", club.ann, action="export")
    assert b"Ann" in own
    assert b"Admin" not in own

    assert "confirm" in await club.text("privacy", action="forget")
    assert "Ann" in club.scores()
    await club.ask("privacy", action="forget", confirm=True)
    await club.ann.send(club.channel, share(club.today, 2))
    assert club.channel.last_message.reactions == []
    assert "asked to be forgotten" in await admin(club, "import", file=everyone)
    assert list(club.scores()) == ["Admin"]

    await club.ask("privacy", action="resume")
    await club.ann.send(club.channel, share(club.today, 5))
    assert club.scores()["Ann"] == {club.today: 5}
