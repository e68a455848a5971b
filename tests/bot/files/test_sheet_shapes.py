"""Sheets shaped as people really keep them. Puzzle 1,240 was 10 November 2024."""

import io
from datetime import date, time

import pytest
from openpyxl import Workbook

from bot.files.opening import COLUMNS_HELP
from bot.files.sheets.results import BAD_GAME, BAD_NAME, BAD_PUZZLE
from bot.model.errors import UserError
from bot.model.facts import Skipped

SCORES = [("Ann", 1240, 3), ("Ann", 1241, 4), ("Bob", 1240, 7), ("Bob", 1241, 5)]
SHARE = "Wordle 1,240 2/6*\n\n⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩"
CONNECTIONS = "Connections\nPuzzle #518\n🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪"


def long(header, row):
    """Write SCORES with each row's name, number, day of November and score."""
    rows = sorted(SCORES, key=lambda score: score[1])
    lines = (row.format(name=name, n=n, day=n - 1230, score=score) for name, n, score in rows)
    return "\n".join([header, *lines])


def by_game(found):
    return sorted((r.game, r.person.name, r.puzzle, r.score) for r in found.reports)


def workbook(sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SHAPES = {
    "a number beside a time of posting": long(
        "player,date,game_num,score", "{name},2024-11-11 00:{day}:00,{n},{score}"
    ),
    "a number under any heading": long("who,date,ed,score", "{name},2024-11-11,{n},{score}"),
    "an export's own date": long("name,puzzle,score,date", "{name},{n},{score},2025-06-01"),
    "a database's ids": long(
        "id,name,played_on,tries", "5{score}{day},{name},2024-11-{day},{score}"
    ),
    "author_name": long("puzzle,score,author_name,message_id", "{n},{score},{name},45677"),
    "player_id": long("player_id,wordleId,numGuesses", "{name},{n},{score}"),
    "six-digit dates": long("date,name,score", "2411{day},{name},{score}"),
    "days running": long("date,name,score", "{day}/11/2024,{name},{score}"),
    "days running, month first": long("date,name,score", "11/{day}/2024,{name},{score}"),
    "dates without years": long("Date,#,name,score", "Nov-{day},{n},{name},{score}"),
    "another language": long("Número;Fecha;Jugador;Intentos", "{n};{day}/11/24;{name};{score}"),
    "unknown headings": long("Päivä,Pelaaja,Tulos", "2024-11-{day},{name},{score}"),
    "one game": long("Date,Player,Game,Score", "2024-11-{day},{name},Wordle,{score}"),
    "a game's number": long("Player,Game,Score", "{name},Wordle {n},{score}"),
    "the day of the month": long("Day,Date,name,score", "{day},2024-11-{day},{name},{score}"),
    "a date given once": "Date,Name,Score\n2024-11-10,Ann,3\n,Bob,X\n2024-11-11,Ann,4\n,Bob,5",
    "a name given once": "Name,Wordle,Score\nAnn,1240,3\n,1241,4\nBob,1240,X\n,1241,5",
    "a number left out": "No,Date,Ann,Bob\n1240,2024-11-10,3,X\n,2024-11-11,4,5",
    "a lost game": "name,puzzle,guesses,result\nAnn,1240,3,Win\nAnn,1241,4,Win\nBob,1240,6,Loss\n"
    "Bob,1241,5,Win",
    "a flag for losses": "name,puzzle,score,LOSS\nAnn,1240,3,0.0\nAnn,1241,4,0.0\nBob,1240,6,1.0\n"
    "Bob,1241,5,0.0",
    "days across": "Name,2024-11-10,2024-11-11,Total\nAnn,3,4,7\nBob,X,5,12",
    "numbers across": "Our league\nRank,Player,#1240,#1241,Avg\n1,Ann,3,4,3.5\n2,Bob,7,5,6",
    "dates and numbers across": ",10/11/24,11/11/24\nWordle,1240,1241\nWord,inner,stoic\n"
    "Ann,3,4\nBob,X/6,5/6",
    "names with suffixes": "date,Ann_score,Bob's guesses\n2024-11-10,3,X\n2024-11-11,4,5",
    "a repeated header": "Puzzle,Ann,Bob\n1240,3,X\nPuzzle,Ann,Bob\n1241,4,5",
    "summaries above the rows": "Wordle,Ann,Bob\n,,\nLuck,high,low\n1240,3,X\n1241,4,5",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_results(read, shape):
    found = read(SHAPES[shape])
    assert sorted(found.scores) == SCORES
    assert {report.game for report in found.reports} == {"wordle"}


REFUSED = {
    "Numero don't fit the dates: Wordle 26 was on 2021-07-15": ",Numero,Fecha,Ana,Luis\n"
    "0,26,2022-02-01,3,4\n1,27,2022-02-02,4,4",
    "puzzle don't fit": "name,puzzle,date,score\nA,426,2023-03-08,3\nA,427,2023-03-09,4",
    "Palabra are not Wordle's": "Fecha,Ana,Palabra\n2022-03-08,3,MUJER\n2022-03-09,3,OTOÑO\n"
    "2022-03-10,4,ACUDO",
    r"May-15 \(line 2\) has no year": "Date,Ann,Bob\nMay-15,3,4\nMay-16,4,4",
    r"15 May \(line 1\) has no year": "Name,15 May,16 May\nAnn,3,4",
    "row for each guess": "name,puzzle,attempt,word\nA,1240,1,crane\nA,1240,2,inner",
    "has a row for each": "name,puzzle,go,word\nA,1240,1,crane\nA,1240,2,inner\nB,1240,1,crane\n"
    "B,1240,2,inner",
    "a row for each guess": "date,guess,colours\n2024-11-10,crane,BYBYY\n2024-11-10,inner,GGGGG",
    "No column .* holds puzzle numbers or dates.*columns option": "Word,Number of Tries\nElder,5",
    "several results for a puzzle.*columns option": "date,seat,score\n"
    + "".join(f"2024-11-{day},1{seat},{seat}\n" for day in range(10, 20) for seat in (3, 4)),
    "needs columns headed player.*columns option": "Date,Ann,Bob,Score\n2024-11-10,3,4,5",
    "needs columns headed": "Wordle,Date,Num vowels,Starts with vowel,pct_1,Hidden\n"
    "1240,2024-11-10,2,1,1,0\n1241,2024-11-11,3,0,2,1",
    r"second header \(line 3\)": "Nov,Ann,Bob\n2024-11-30,3,4\nDec,Bob,Ann\n2024-12-01,3,5",
    "needs columns": "Date,Contest number,1 try,2 tries,7 or more tries (X)\n2022-12-31,560,0,2,2",
    'places as the columns option, as in "player=1': "Ann,1240,3\nBob,1240,4",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_sheet_that_would_be_misread_is_refused_with_its_cause(read, cause):
    with pytest.raises(UserError, match=cause):
        read(REFUSED[cause])


def test_each_row_counts_for_its_own_game_and_an_unknown_game_for_none(read):
    rows = ["Wordle,3", "Connections,1", "The Mini,1:12", "STRANDS,0", "Framed,1", ",2", "Nerdle,9"]
    found = read("Date,Player,Game,Score\n" + "".join(f"2024-11-10,Ann,{row}\n" for row in rows))
    scores = {"connections": 1, "mini": 72, "strands": 0, "wordle": 3}
    assert by_game(found) == [(game, "Ann", 1240, score) for game, score in scores.items()]
    assert [reason for reason, _ in found.skipped][:2] == [BAD_GAME, BAD_GAME]
    assert found.skipped[2:] == [Skipped("the score is not 1-6 or X", "line 8")]


@pytest.mark.parametrize(
    "text",
    [
        "Player,Kind,Number,Score\nAnn,Connections,518,1\nAnn,Wordle,1240,3",
        "Player,Puzzle,Score\nAnn,Connections #518,1\nAnn,Wordle 1240,3",
        "Date,Player,Wordle,Connections,Framed\n2024-11-10,Ann,3,1,2",
        "Date,Wordle score,Connections score\n2024-11-10,3,1",
        "Date,Ann (Wordle),Ann Connections\n2024-11-10,3,1",
        "Date,Game,Ann\n2024-11-10,Wordle,3\n,Connections,1",
        'Name,Text\nAnn,"Wordle 1,240 3/6\n' + CONNECTIONS.replace("🟨", "🟨🟩🟨🟨\n🟨", 1) + '"',
    ],
)
def test_other_ways_of_keeping_several_games(read, text):
    expected = [("connections", "Ann", 1240, 1), ("wordle", "Ann", 1240, 3)]
    assert by_game(read(text, name="Ann.csv")) == expected


def test_a_file_or_sheet_named_after_a_game_is_of_that_game(read):
    found = read("Date,Ann\n2024-11-10,1", name="connections_2024.csv")
    assert by_game(found) == [("connections", "Ann", 1240, 1)]
    header, day = ["Date", "Ann"], date(2024, 11, 10)
    # Excel takes a typed 1:12 for an hour and twelve minutes.
    book = workbook({"Wordle": [header, [day, 3]], "Mini": [header, [day, time(1, 12)]]})
    assert by_game(read(book)) == [("mini", "Ann", 1240, 72), ("wordle", "Ann", 1240, 3)]


def test_mini_may_be_a_player(read):
    found = read("Puzzle,Ann,Mini,Mini Driver\n1240,3,4,5")
    assert found.scores == [("Ann", 1240, 3), ("Mini", 1240, 4), ("Mini Driver", 1240, 5)]


def test_small_counts_under_any_heading_are_no_player_but_a_run_of_aces_is(read):
    found = read(
        "Puzzle,Ann,Ace,Voyelles\n" + "".join(f"{1240 + n},4,1,{n % 3 + 1}\n" for n in range(12))
    )
    assert found.export.sheets[0].used["players"] == ["Ann", "Ace"]


def test_a_column_of_ticks_is_no_player(read):
    found = read("Puzzle,Ann,Bob,Posted\n1240,3,X,x\n1241,4,5,x\n1242,,,x")
    assert (sorted(found.scores), found.export.sheets[0].left_out) == (SCORES, ["Posted"])


def test_another_languages_rows_are_skipped(read):
    found = read("name,date,language,score\nAnn,2024-11-10,en,3\nAnn,2024-11-10,de,2")
    assert (found.scores, found.skipped) == ([("Ann", 1240, 3)], [Skipped(BAD_GAME, "line 3")])


def test_one_players_log_goes_by_the_option_the_sheet_or_the_file(read):
    log = "Date,Guesses,Word\n2024-11-10,3,inner"
    assert read(log, name="Ann.csv").scores == [("Ann", 1240, 3)]
    assert read(log, player="Gran").scores == [("Gran", 1240, 3)]
    rows = [["Wordle", "Tries"], [1240, 3]]
    found = read(workbook({"Bob": rows, "Sheet2": rows}), name="Ann.xlsx")
    assert found.scores == [("Bob", 1240, 3), ("Ann", 1240, 3)]


@pytest.mark.parametrize(
    "text",
    [
        f'name,score\nAnn,"{SHARE}"',
        f'Timestamp,Your name,Paste here\n2024-11-11 00:05,Ann,"{SHARE}"',
        f',wordle_num,text,date,score,name\n0,1240,"{SHARE}\n\nphew",11/10/24,2,Ann',
        f'Date,Ann\n2024-11-10,"{SHARE}"',
        f'name,puzzle,score,grid\nAnn,1240,2*,"{SHARE}"',
        "name,puzzle,hard,grid\nAnn,1240,1,⬛🟨⬛⬛⬛ 🟩🟩🟩🟩🟩",
    ],
)
def test_a_whole_share_in_a_cell_keeps_its_grid(read, text):
    (report,) = read(text).facts
    assert (report.person.name, *report[1:5]) == ("Ann", 1240, 2, True, "BYBBB/GGGGG")


def test_a_forgotten_date_is_not_filled_where_every_other_row_has_one(read):
    found = read("date,name,score\n2024-11-10,Ann,3\n2024-11-10,Bob,4\n,Cy,5\n2024-11-10,Average,4")
    assert found.skipped == [Skipped(BAD_PUZZLE, "line 4"), Skipped(BAD_NAME, "line 5")]


def test_ids_tie_rows_to_members(read):
    text = f"puzzle,score,author_id,author_name\n1240,3,{10**17},ann#0\n1240,4,,Bob"
    people = [report.person for report in read(text).reports]
    assert people == [(f"discord:{10**17}", "ann"), ("name:Bob", "Bob")]


def test_the_preview_says_what_was_used_and_left_out(read):
    found = read(
        "Date,Word,Vowels,Ann,Bob,Repeat\n2024-11-10,inner,2,3,X,1\n2024-11-11,stoic,2,4,5,0"
    )
    assert sorted(found.scores) == SCORES
    (sheet,) = found.export.sheets
    assert sheet.shape == "a column for each player"
    assert sheet.used == {"puzzle": ["Date"], "players": ["Ann", "Bob"]}
    assert sheet.left_out == ["Word", "Vowels", "Repeat"]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (long("A b,C,D,score", "{name},{n},{score},1"), "player=a b, puzzle=C, score=D"),
        (long("", "9,{name},Wordle,{n},{score}/6"), "player=2 puzzle=4 score=5"),
        (long("", "{name};{n};{score}"), "Player=A;Puzzle=B;Score=C"),
        ("Numero,Fecha,Ann,Bob\n26,2024-11-10,3,X\n27,2024-11-11,4,5", "date=Fecha"),
        ("Puzzle,Ann,Bob,Cups\n1240,3,X,4\n1241,4,5,3", "ignore=Cups"),
        ("Puzzle,Ann,Bob,Cups\n1240,3,X,4\n1241,4,5,3", "score=Ann, score=Bob"),
    ],
)
def test_the_columns_option_settles_a_sheet(read, text, columns):
    assert sorted(read(text, columns=columns).scores) == SCORES


def test_the_columns_option_may_give_the_game(read):
    found = read("Puzzle,Ann\n518,1", columns="game=Connections")
    assert by_game(found) == [("connections", "Ann", 1240, 1)]


@pytest.mark.parametrize(
    ("columns", "cause"), [("who=Ann", "purpose is one of"), ("score=Goes", "no column Goes")]
)
def test_a_wrong_columns_option_is_refused(read, columns, cause):
    with pytest.raises(UserError, match=cause):
        read("Puzzle,Ann\n1240,3", columns=columns)


def test_the_options_help_fits_discord():
    assert len(COLUMNS_HELP) <= 100


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Łucja", "Ann"], "cp1250"),
        (["Иван", "Ольга"], "cp1251"),
        (["José", "Zoë"], "cp1252"),
        (["Νίκος", "Ελένη"], "cp1253"),
        (["Çağrı", "Işık"], "cp1254"),
        (["שרה", "דוד"], "cp1255"),
        (["สมชาย", "สมหญิง"], "cp874"),
    ],
)
def test_names_in_a_code_page_are_read_however_far_down(read, names, encoding):
    text = "player,puzzle,score,note\n" + f"Al,1240,3,{'.' * 1000}\n" * 300
    text += "".join(f"{name},1240,3\n" for name in names)
    assert [name for name, _, _ in read(text.encode(encoding)).scores[300:]] == names
