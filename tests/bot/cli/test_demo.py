from bot.demo.chat import MEMBERS, generate_chat


def test_the_demo_tells_the_cheat_from_the_expert_and_keeps_nothing(birdie, monkeypatch, tmp_path):
    monkeypatch.setenv("BIRDIE_DATABASE_URL", f"sqlite:///{tmp_path}/untouched.db")
    status, out, _ = birdie("demo", "--pictures", tmp_path / "new" / "charts")
    text = " ".join(out.split())
    assert status == 0
    assert "This group is generated" in text
    assert "honest expert. The check's verdict: human." in text
    assert "The check's verdict: improbable." in text
    assert text.count("Ordinary ") == len(MEMBERS) - 1
    shares = sum("/6" in message.text for message in generate_chat().messages)
    assert f"found {shares:,} results" in text
    assert not (tmp_path / "untouched.db").exists()
    saved = {path.stem for path in (tmp_path / "new" / "charts").glob("*.png")}
    assert saved == {"leaderboard", "stats", "streaks", "check", "versus", "golf"}


def test_the_chat_is_the_same_every_time():
    assert generate_chat() == generate_chat()
