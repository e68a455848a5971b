import json
import subprocess
import sys

import pytest

import bot.store.admin.importing
from stats.wordle.puzzles import opens_at
from tests.support.records import share, shared

HEADER = "player,puzzle,score,hard,grid\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def counts(outcome):
    return tuple(outcome.json[key] for key in ("added", "known", "skipped"))


def test_the_real_group_goes_in_once_and_comes_out_whole(birdie, write):
    real = shared("data/real_group.csv")
    assert counts(birdie("import", real, "--json")) == (3092, 0, 0)
    assert counts(birdie("import", real, "--json")) == (0, 3092, 0)
    exported = birdie("export").out
    first_columns = {",".join(line.split(",")[:5]) for line in exported.splitlines()}
    assert first_columns == set(real.read_text().splitlines())
    assert (
        counts(birdie("import", write("out.csv", exported), "--group", "Copy", "--json"))[0] == 3092
    )
    assert birdie("export", "--group", "copy").out == exported
    assert "Choose a group with --group: real_group, Copy" in birdie("export").err


def test_an_import_says_what_it_skipped_and_why(birdie, write):
    birdie("import", write("a.csv", HEADER + "Ann,100,5,,\nAnn,101,3,,\n"))
    second = write(
        "b.csv", HEADER + "Ann,100,2,,\nAnn,101,3,,\nAnn,102,9,,\nAnn,9000,3,,\nBob,100,4,,\n"
    )
    said = " ".join(birdie("import", second).out.split())
    assert "Added 1 result. Already known: 1. Skipped: 3." in said
    assert "another result counts for that player and puzzle (Ann, Wordle 100)" in said
    assert "line 4" in said


def test_an_import_is_all_or_nothing(birdie, write):
    outcome = birdie(
        "import", write("a.csv", HEADER + "Ann,100,5,,\n"), write("b.json", '{"guild": {')
    )
    assert (outcome.status, outcome.out) == (1, "")
    assert outcome.err.startswith("b.json: ")
    assert "no results yet" in birdie("export").err


def test_too_many_players_are_refused(birdie, write, monkeypatch):
    monkeypatch.setattr(bot.store.admin.importing, "MOST_PLAYERS", 3)
    crowd = write("a.csv", HEADER + "".join(f"p{number},100,3,,\n" for number in range(9)))
    assert "3 players at most" in birdie("import", crowd).err


def test_each_servers_export_goes_to_its_own_group(birdie, write):
    def export(guild):
        message = {"id": "9", "type": "Default", "timestamp": opens_at(100).isoformat()}
        message |= {"content": share(100, guild), "author": {"id": "1", "name": "Ann"}}
        about = {"guild": {"id": str(guild), "name": "Club"}, "channel": {"id": "6"}}
        return write(f"{guild}.json", json.dumps(about | {"messages": [message]}))

    assert "another server" in birdie("import", export(2), export(3)).err
    for guild in (2, 3):
        birdie("import", export(guild))
        assert f"Ann,100,{guild}," in birdie("export", "--group", guild).out


def test_backup_and_restore(birdie, write, monkeypatch, tmp_path):
    birdie("import", write("a.csv", HEADER + "Ann,100,5,1,\n"))
    before, backup = birdie("export").out, birdie("backup", "--json").json["file"]
    assert "already exists" in birdie("backup", backup).err
    monkeypatch.setenv("BIRDIE_DATABASE_URL", f"sqlite:///{tmp_path / 'fresh.db'}")
    assert "is empty" in birdie("backup", "nothing.db").err
    assert birdie("restore", backup).status == 0
    assert birdie("export").out == before


def test_help_needs_no_heavy_import():
    script = "import sys, bot.cli.main as m; m.build_app(); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert not {"numpy", "sqlalchemy", "discord", "pydantic"} & set(loaded.stdout.split())


def test_an_import_names_its_new_players_and_those_without_an_account(birdie, write):
    sheet = "player,puzzle,score,discord_id\nann_b,100,4,100000000000000001\nAnn B,101,3,\n"
    said = " ".join(birdie("import", write("a.csv", sheet)).out.split())
    assert "New players: ann_b and Ann B. Known by name alone: Ann B." in said
