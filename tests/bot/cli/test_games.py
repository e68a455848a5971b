"""The other games, from a file to an export and back."""

import csv
import io
from datetime import date

import pytest

from bot.games.registry import GAMES
from tests.support.shares import GAME_CASES

EXPECTED = sorted(
    (result["game"], case["name"], str(result["puzzle"]), str(result["score"]))
    for case in GAME_CASES
    for result in case["expect"]
)


@pytest.fixture
def chat(tmp_path):
    """A WhatsApp chat in which each reference case is posted by a player of its name."""
    lines = [
        f"{date.fromisoformat(case['date']):%d/%m/%Y}, 12:00 - {case['name']}: {case['text']}\n"
        for case in GAME_CASES
    ]
    (path := tmp_path / "chat.txt").write_text("".join(lines))
    return path


def exported(birdie, *options):
    return sorted(
        (game, *row[:3])
        for game in GAMES
        for row in list(csv.reader(io.StringIO(birdie("export", "--game", game, *options).out)))[1:]
    )


def test_every_case_is_stored_with_no_spoiler_and_can_be_undone(birdie, chat, tmp_path):
    birdie("import", chat)
    assert exported(birdie) == EXPECTED
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*.db*"))
    assert b"mini-sentence" in stored
    assert not any(word.encode() in stored for word in ("Shelf life", "PLANK", "🎆", "on the bus"))
    birdie("undo")
    assert exported(birdie) == []


def test_each_games_export_reads_back_whole(birdie, chat, tmp_path):
    birdie("import", chat, "--group", "First")
    for game in {game for game, *_ in EXPECTED}:
        written = birdie("export", "--game", game, "--group", "First").out
        (path := tmp_path / "export.csv").write_text(written)
        birdie("import", path, "--group", "Second")
        assert birdie("export", "--game", game, "--group", "Second").out == written
    assert exported(birdie, "--group", "Second") == EXPECTED
