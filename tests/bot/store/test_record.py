"""Reading a record from the database."""

import random

import pytest

from bot.model.errors import UserError
from bot.model.facts import Person, Report, SpoiledDay
from bot.store.groups import update_group
from bot.store.recording.corrections import set_links
from bot.store.results.load import open_record
from tests.bot.store.conftest import ANN, BOB, DAY, said
from tests.support.histories import random_messages
from tests.support.records import share


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("game", ["wordle", "strands"])
def test_a_table_holds_what_the_results_do(book, game, late):
    book.add([fact for facts in random_messages(random.Random(1), 30) for fact in facts])
    book.add(SpoiledDay(DAY + 9, game))
    with open_record(book.database, book.id) as whole:
        record = whole.of(game)
        table = record.table(DAY + 3, DAY + 40, late=late)
        expected = {
            (player, r.puzzle): (r.score, bool(r.hard), r.late, r.doubtful)
            for player, results in record.results_between(DAY + 3, DAY + 40).items()
            for r in results
            if late or not r.late
        }
        found = {
            (record.players[row], table.puzzles[column]): tuple(
                each[row, column] for each in (table.scores, table.hard, table.late, table.doubtful)
            )
            for row, column in zip(*table.played.nonzero(), strict=True)
        }
        assert len(found) > 3
        assert found == expected
        assert DAY + 9 not in table.puzzles
        hard = record.scores(DAY + 3, DAY + 40, late=late, hard=True).table
        assert (hard == table.scores * table.hard).all()


def test_a_game_turned_off_is_hidden_and_not_recorded(book, database):
    book.add([Report(ANN, DAY, 0, game="strands"), Report(BOB, DAY, 3)])
    update_group(database, book.id, games_off=frozenset({"strands"}))
    book.add(Report(ANN, DAY + 1, 1, game="strands"))
    with open_record(database, book.id) as record:
        assert (record.games, record.all_games) == ({"wordle"}, {"wordle", "strands"})
        assert record.of("strands").players == ()
        assert not record.of("strands").table().played.any()
    update_group(database, book.id, games_off=frozenset())
    with open_record(database, book.id) as record:
        assert record.of("strands").span() == range(DAY, DAY + 1)


def test_a_message_leads_to_the_result_that_counts(book, database):
    book.add(said(ANN, share(DAY, 5), 10), said(ANN, share(DAY, 2), 11, message_id=7))
    with open_record(database, book.id) as record:
        assert [(who.name, result.score) for who, result in record.reported_in(7)] == [("Ann", 5)]
        assert record.reported_in(8) == []


@pytest.mark.parametrize(
    ("who", "shown"),
    [
        (Person.named("+44 7700 900123"), "Phone …0123"),
        (Person.named("\u202a+1 (555) 010‑0199\u202c"), "Phone …0199"),
        (Person.named("+٢٠ ١٠ ١٢٣٤ ٥٦٧٨"), "Phone …٥٦٧٨"),
        (Person.named("007"), "007"),
        (Person.discord(123456789, "8675309"), "8675309"),
        (Person.discord(123456789, "\u200b\u3164\ufe0f"), "Player 6789"),
        (Person.named("\u200b"), "Player 1"),
    ],
)
def test_a_name_is_never_blank_nor_a_phone_number(book, who, shown):
    assert [player.name for player in book.add(Report(who, DAY, 3)).record().players] == [shown]


def test_namesakes_are_told_apart_by_handles_that_follow_a_link(book, database):
    book.add([Report(Person.named(f"+44 7700 9{digit}0123"), DAY, 3) for digit in (1, 2)])
    one, other = book.record().players
    with open_record(database, book.id) as record:
        with pytest.raises(UserError, match=f"{one.handle} .*{other.handle}") as refusal:
            record.find(one.name)
        assert "7700" not in str(refusal.value)
        assert record.find(other.handle) == other
    with database.write() as connection:
        set_links(connection, book.id, {other.id: one.id})
    with open_record(database, book.id) as record:
        assert record.find(other.handle) == one
