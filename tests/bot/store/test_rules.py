import random

import pytest

from bot.model.facts import Oddity, Person, Removal, Report, Sighting, Source
from bot.store.jobs.retention import prune
from tests.bot.store.conftest import ANN, BOB, DAY, NOW, Book, hour, said, summary
from tests.support.records import share

FIRST = 10_100  # the id of a message posted at hour 10


@pytest.mark.parametrize(("at", "late"), [(0, False), (49.999, False), (50, True), (900, True)])
def test_a_share_is_late_once_its_puzzle_has_closed_everywhere(book, at, late):
    book.add(said(ANN, share(DAY, 3), at))
    assert book.only().late is late
    assert book.record().scores().table.sum() == (0 if late else 3)
    assert book.record().scores(late=True).table.sum() == 3


def test_a_puzzle_that_is_not_live_yet_is_refused(book):
    book.add(said(ANN, share(DAY, 3), -0.001), Report(BOB, DAY + 401, 3))
    assert book.results() == {}


def test_a_row_with_no_time_is_not_late(book):
    assert not book.add(Report(ANN, 5, 3)).only().late


def test_the_first_share_counts(book):
    book.add(said(ANN, share(DAY, 2), 11), said(ANN, share(DAY, 5), 10))
    assert (book.only().score, book.only().oddities) == (5, Oddity.NONE)


def test_the_app_beats_a_paste_and_the_difference_is_remembered(book):
    book.add(said(ANN, share(DAY, 2), 10), summary("5/6: <@1>"))
    assert book.only()[1:6] == (5, None, None, False, Oddity.DIFFERS_FROM_APP)


def test_a_paste_with_the_same_score_lends_its_grid_and_mode(book):
    book.add(summary("2/6: <@1>"), said(ANN, share(DAY, 2).replace("/6", "/6*"), 10))
    assert book.only()[1:6] == (2, True, "BYBBG/GGGGG", False, Oddity.NONE)


def test_a_doubtful_date_overwrites_nothing(book):
    book.add(Report(ANN, DAY, 6, source=Source.DOUBTFUL), Report(ANN, DAY, 3))
    assert book.only().score == 3


@pytest.mark.parametrize(("score", "oddities"), [(5, Oddity.NONE), (3, Oddity.IMPROVED)])
def test_an_edit_corrects_a_live_result(book, score, oddities):
    book.add(said(ANN, share(DAY, 4), 10), said(ANN, share(DAY, score), 10, edited=10.2))
    assert (book.only().score, book.only().oddities) == (score, oddities)


def test_an_edit_can_correct_the_puzzle_number_or_take_the_share_out(book):
    book.add(said(ANN, share(DAY, 4), 30), said(ANN, share(DAY + 1, 4), 30, edited=30.1))
    assert book.only().puzzle == DAY + 1
    assert book.add(said(ANN, "oops", 30, edited=30.2)).results() == {}


def test_deleting_and_posting_a_better_score_is_remembered(book):
    book.add(said(ANN, share(DAY, 6), 10), Removal(FIRST, hour(10.2)), said(ANN, share(DAY, 3), 12))
    assert (book.only().score, book.only().oddities) == (3, Oddity.IMPROVED)


@pytest.mark.parametrize(
    "afterwards",
    [
        said(ANN, share(DAY, 1), 10, edited=50),
        said(ANN, "gone", 10, edited=50),
        [Removal(FIRST, hour(50))],
        [Removal(FIRST, hour(11), purge=True)],
        [Removal(FIRST, hour(11), purge=True), Removal(FIRST, hour(12))],
    ],
)
def test_the_record_stands_after_closing_and_through_a_purge(book, afterwards):
    book.add(said(ANN, share(DAY, 4), 10), afterwards)
    assert book.only()[1:6] == (4, False, "BYBBG/BYBBG/BYBBG/GGGGG", False, Oddity.NONE)


def test_a_later_purge_does_not_undo_a_deletion(book):
    book.add(
        said(ANN, share(DAY, 4), 10), Removal(FIRST, hour(10.2)), Removal(FIRST, hour(12), True)
    )
    prune(book.database, NOW)
    assert book.results() == {}


def test_removing_a_summary_erases_nothing(book):
    assert book.add(summary("5/6: <@1>"), Removal(DAY, hour(49))).only().score == 5


def test_a_share_first_read_as_edited_after_closing_is_late(book):
    assert book.add(said(ANN, share(DAY, 1), 10, edited=60)).only().late


def test_an_old_message_edited_into_a_share_does_not_jump_the_queue(book):
    book.add(said(ANN, share(DAY, 5), 10), said(ANN, share(DAY, 2), -30, edited=11))
    assert book.only().score == 5


def test_a_contradicting_grid_is_dropped_and_remembered(book):
    book.add(said(ANN, share(DAY, 5).replace("5/6", "2/6"), 10))
    assert book.only()[1:6] == (2, False, None, False, Oddity.GRID_MISMATCH)


def test_an_exported_copy_without_an_id_does_not_outlive_a_deletion(book):
    (report,) = said(ANN, share(DAY, 4), 10)
    book.add(report._replace(message_id=None), report, Removal(FIRST, hour(10.2)))
    assert book.results() == {}


def test_an_edited_summary_adds_its_player(book):
    book.add(summary("3/6: <@1>\n4/6: <@2>", edited=49), summary("3/6: <@1>"))
    assert book.scores() == {ANN.key: {DAY: 3}, BOB.key: {DAY: 4}}


def test_nothing_crosses_between_groups(book, database):
    other = Book(database, "Other").add(said(ANN, share(DAY, 2), 10), Removal(FIRST, hour(10.2)))
    book.add(said(ANN, share(DAY, 4), 10))
    assert (book.only().score, other.results()) == (4, {})


def random_facts(rng):
    facts = []
    for number in range(1, 40):
        member = rng.randint(1, 3)
        who, at = Person.discord(member, f"{member}{rng.choice('ab')}"), rng.uniform(-5, 110)
        for edited in [None] + [at + rng.uniform(0, 40) for _ in range(rng.randint(0, 2))]:
            text = share(DAY + rng.randint(0, 2), rng.randint(1, 7), grid=rng.random() < 0.7)
            facts += said(
                who, rng.choice([text] * 4 + ["hi"]), at, edited=edited, message_id=number
            )
        facts.append(Sighting(who, hour(at), current=rng.random() < 0.5))
        if rng.random() < 0.3:
            facts.append(Removal(number, hour(at + rng.uniform(0, 60)), purge=rng.random() < 0.3))
        if rng.random() < 0.2:
            facts.append(Report(rng.choice([who, Person.named(who.name)]), DAY, rng.randint(2, 6)))
    return facts + summary("3/6: <@1> @2a\n5/6: @Cy") + summary("4/6: @3b @Cy", day=DAY + 1)


@pytest.mark.parametrize("seed", range(8))
def test_order_and_repetition_do_not_matter(database, seed):
    rng = random.Random(seed)
    facts = random_facts(rng)
    expected = Book(database).add(facts).csv()
    assert expected.count("\n") > 8
    for _ in range(3):
        shuffled = facts + rng.sample(facts, 30)
        rng.shuffle(shuffled)
        batches = [shuffled[start : start + 25] for start in range(0, len(shuffled), 25)]
        assert Book(database).add(*batches).csv() == expected
