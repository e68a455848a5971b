def test_backup_and_restore(birdie, add_group, monkeypatch, tmp_path):
    add_group({"Ann": {100: 5}})
    before, backup = birdie("export").out, birdie("backup", "--json").json["file"]
    monkeypatch.setenv("BIRDIE_DATABASE_URL", f"sqlite:///{tmp_path / 'fresh.db'}")
    assert "is empty" in birdie("backup", "nothing.db").err
    assert birdie("restore", backup).status == 0
    birdie("correct", "Ann", 100, 2)
    assert "--replace" in birdie("restore", backup).err
    birdie("restore", backup, "--replace")
    assert birdie("export").out == before
