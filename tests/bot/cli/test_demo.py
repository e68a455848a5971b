from datetime import UTC, datetime

from bot.demo.chat import MEMBERS, generate_chat
from stats.wordle.puzzles import puzzle_on

NOW = datetime(2027, 1, 1, 0, 5, tzinfo=UTC)


def test_the_demo_tells_the_cheat_from_the_expert_and_keeps_nothing(birdie, monkeypatch, tmp_path):
    monkeypatch.setenv("BIRDIE_DATABASE_URL", f"sqlite:///{tmp_path}/untouched.db")
    monkeypatch.setattr("bot.cli.common.now", lambda: NOW)
    status, out, _ = birdie("demo", "--pictures", tmp_path / "new" / "charts")
    text = " ".join(out.split())
    assert status == 0
    assert "This group is generated" in text
    assert "honest expert. The check's verdict: human." in text
    assert "The check's verdict: improbable." in text
    assert text.count("Ordinary ") == len(MEMBERS) - 1
    shares = sum("/6" in message.text for message in generate_chat(NOW).messages)
    assert f"found {shares:,} results" in text
    assert not (tmp_path / "untouched.db").exists()
    saved = {path.stem for path in (tmp_path / "new" / "charts").glob("*.png")}
    assert saved == {"leaderboard", "stats", "streaks", "check", "versus", "golf", "year"}


def test_the_same_games_are_dated_up_to_today():
    chat, later = generate_chat(NOW), generate_chat(NOW.replace(year=2029))
    assert max(chat.answers) == puzzle_on(NOW.date())
    assert list(chat.answers.values()) == list(later.answers.values())
    assert len(chat.messages) == len(later.messages)
