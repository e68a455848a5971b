import csv
import io
import random
from datetime import UTC, datetime, timedelta

import pytest

from bot.files.sheets.own import write_export
from bot.games.registry import GAMES, WORDLE
from bot.model.facts import Oddity, Person, Report, Source, SpoiledDay
from bot.model.keys import PlayerKey
from tests.support.exports import random_grid

NAMES = ["=1+1", "+x", "-x", "@x", "'x", "''=x", " =x", "\t=x", "007", "4/6", "TRUE", "a;=1+1"]
NAMES += ['say "hi", Bob', "two\nlines", "ann", "Ann", "Zoë 🐦", "100%25", "spoiled", "score"]


def exported(reports, spoiled=()):
    write_export(out := io.StringIO(), reports, spoiled)
    return out.getvalue()


def any_report(rng, games):
    name, score = rng.choice(NAMES), rng.randint(1, 7)
    people = [
        Person.named(name),
        Person.discord(2**63 - 1, name),
        Person(PlayerKey.telegram(5), name),
    ]
    at = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(milliseconds=rng.getrandbits(34))
    report = Report(
        rng.choice([*people, Person.unknown(2), Person.discord(9)]),
        rng.randrange(1500),
        score,
        rng.choice([None, True, False]),
        rng.choice([None, random_grid(rng, score)]),
        Oddity(rng.randrange(8)),
        rng.choice(list(Source)),
        rng.choice([None, rng.getrandbits(62)]),
        rng.choice([None, at]),
        rng.choice([None, at + timedelta(milliseconds=1)]),
        rng.random() < 0.5,
    )
    if report.source is Source.ADMIN:
        report = report._replace(message_id=None, entered_by=rng.choice([None, 2**62 + 1]))
    if (game := rng.choice(games)) is WORDLE:
        return report
    score, day = rng.choice(game.scoring.scores), rng.randrange(1600, 2000)
    return report._replace(game=game.id, puzzle=day, score=score, hard=None, grid=None)


@pytest.mark.parametrize(
    "games", [[WORDLE], [GAMES["mini"]], [GAMES["strands"]], [*GAMES.values()]]
)
@pytest.mark.parametrize("separator", ",;")
def test_an_export_is_read_back_whole_even_after_a_spreadsheet_has_saved_it(read, separator, games):
    rng = random.Random(1)
    reports = [any_report(rng, games) for _ in range(500)]
    spoiled = [SpoiledDay(1700, games[0].id), SpoiledDay(1800, games[-1].id)]
    text = exported(reports, spoiled)
    assert read(text, name="connections.csv").facts == [*reports, *spoiled]

    rows = list(csv.reader(io.StringIO(text)))
    assert not any(cell.strip().startswith(tuple("=+-@")) for row in rows for cell in row)
    # A spreadsheet keeps 15 digits of anything that looks like a number.
    saved = [[f"{float(cell):.15g}" if cell.isdigit() else cell for cell in row] for row in rows]
    csv.writer(out := io.StringIO(), delimiter=separator).writerows(saved)
    assert read(out.getvalue().encode("utf-8-sig")).reports == reports


def test_the_first_columns_are_plain():
    header, row = exported([Report(Person.named("Ann"), 260, 7, False)]).splitlines()
    assert header == (
        "player,puzzle,score,hard,grid,player_key,source,message,posted_at,edited_at,oddities,void"
    )
    assert row == "Ann,260,X,0,,name:Ann,member,,,,,"


def test_other_games_are_written_in_their_own_numbers_and_units():
    ann = Person.named("Ann")
    reports = [Report(ann, 1362, 4, game="connections"), Report(ann, 1420, 72, game="mini")]
    rows = list(csv.reader(io.StringIO(exported(reports))))
    assert [[*row[:3], row[-1]] for row in rows] == [
        ["player", "puzzle", "score", "game"],
        ["Ann", "640", "4", "connections"],
        ["Ann", "2025-05-09", "72", "mini"],
    ]


def test_an_empty_export_is_read_as_nothing(read):
    assert read(exported([])).facts == []


@pytest.mark.parametrize(
    "details", ["who:1,,,,,,", "name:A,boss,,,,,", "name:A,,1.2E+18,,,,", "name:A,,,1/2/24 9:00,,,"]
)
def test_a_row_with_altered_details_is_skipped(read, details):
    found = read(f"{exported([])}Ann,1240,3,,,{details}\n")
    assert (found.reports, [skip.where for skip in found.skipped]) == ([], ["line 2"])


def test_a_row_added_by_hand_needs_no_details(read):
    assert read(f"{exported([])}'t Hooft,1240,3\n").scores == [("'t Hooft", 1240, 3)]
