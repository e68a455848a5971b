import json
from datetime import UTC, datetime

from bot.model.facts import Person
from bot.store.club.games import open_game, play_guess
from bot.store.groups import server_group
from stats.club.schedule import club_words


def test_the_schedule_of_a_given_seed(birdie):
    out = birdie("schedule", "--seed", "birdie", "--days", "2400", "--json").out
    assert json.loads(out) == {"words": club_words("birdie", 2400)}
    assert "2 magma" in birdie("schedule", "--seed", "birdie").out
    assert "1 to 100,000" in birdie("schedule", "--seed", "a", "--days", "0").err


def test_an_export_holds_a_game_that_was_left_and_reads_back_whole(birdie, database, tmp_path):
    then, group = datetime(2024, 1, 1, tzinfo=UTC), server_group(database, 1, "Ours")
    ann, bob = Person.discord(1, "Ann"), Person.discord(2, "Bob")
    game = open_game(database, group.id, ann, then)
    for member, word in ((ann, game.word), (bob, "xylyl")):
        play_guess(database, group.id, member, then, puzzle=game.puzzle, guess=word)
    written = birdie("export", "--game", "club").out
    assert "Ann,2024-01-01,1,,GGGGG" in written
    assert "Bob,2024-01-01,7,,," in written
    (path := tmp_path / "export.csv").write_text(written)
    birdie("import", path, "--group", "Copy")
    assert birdie("export", "--game", "club", "--group", "Copy").out == written


def test_no_other_sheet_holds_the_club_word_whatever_it_is_called(birdie, tmp_path):
    (path := tmp_path / "The Club.csv").write_text("player,date,score\nAnn,2024-01-01,3\n")
    birdie("import", path)
    path.write_text("player,date,score,game\nAnn,2024-01-02,1,club\nAnn,2024-01-02,4,wordle\n")
    assert "only from Birdie's own export" in birdie("import", path).out
    assert birdie("export").out.count("\nAnn,") == 2
    assert "Ann" not in birdie("export", "--game", "club").out
