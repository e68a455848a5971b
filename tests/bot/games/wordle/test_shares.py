import json

import pytest

from bot.games.chat import shares_in
from bot.games.game import Share
from bot.games.wordle.grids import grid_agrees
from tests.support.records import CASES

SHARES = [json.loads(line) for line in (CASES / "shares.jsonl").read_text().splitlines()]
GRID = "BBYBB/GBYYB/GGGGG"
ROWS = "⬛⬛🟨⬛⬛\n🟩⬛🟨🟨⬛\n🟩🟩🟩🟩🟩"
FIRST, SECOND, LAST = ROWS.split()


def read_shares(text):
    return [found.share for found in shares_in(text) if found.game.id == "wordle"]


@pytest.mark.parametrize("case", SHARES, ids=lambda case: case["name"])
def test_reference_cases(case):
    shares = read_shares(case["text"])
    assert [share[:4] for share in shares] == [
        (game["puzzle"], game["guesses"], game["hard"], game["grid"]) for game in case["expect"]
    ]
    assert any(share.mismatch for share in shares) == case["name"].endswith("keep_score")


@pytest.mark.parametrize(
    ("header", "hard"),
    [
        ("Wordle 1’234 3/6", False),
        ("Wordle 1\u2009234 3/6", False),
        ("Wordle 1\\.234 3/6", False),
        ("Wordle १,२३४ 3/6", False),
        ("WORDLE  #1,234: 3/6*", True),
        ("#Wordle 1234 3/6", False),
        ("**Wordle 1,234 3/6***", True),
        ("**Wordle 1,234 3/6\\***", True),
        ("***Wordle 1,234 3/6***", False),
        ("*Wordle 1,234 3/6*", False),
        ("__Wordle 1,234 3/6*__", True),
        ("**Wordle** 1,234 ||3/6*||", True),
        ("*sigh* Wordle 1,234 3/6*", True),
        ("**at last, Wordle 1,234 3/6**", False),
        (">:( Wordle 1,234 3/6", False),
        ("Blimey Wordle 1,234 3/6", False),
        ("Today's Wordle 1234 3/6", False),
        ("I never play the archive\nWordle 1,234 3/6", False),
        ("Wordle 1,234 3/6 so many 🟨", False),
    ],
)
def test_headers(header, hard):
    assert read_shares(f"{header}\n\n{ROWS}") == [Share(1234, 3, hard, GRID)]


@pytest.mark.parametrize(
    "header",
    [
        ">>> look at this\nWordle 1,234 3/6",
        ">Wordle 1,234 3/6",
        "Bible Wordle 212 3/6",
        "not wordle 1,234 3/6",
        "Anti-Wordle 212 3/6",
        "Swordle 212 3/6",
        "@Wordle 212 3/6",
        "Wordle 🇩🇪 212 3/6",
        "Wordle Unlimited 212 3/6",
        "wow Archive 13 July 2024\n\n**Wordle 1,120 3/6**",
        "Wordle 1,234 3/60",
        "Wordle 1,234 13/6",
        "Wordle 1,234 0/6",
    ],
)
def test_what_is_not_the_authors_daily_wordle(header):
    assert read_shares(f"{header}\n\n{ROWS}") == []


@pytest.mark.parametrize(
    "rows",
    [
        ROWS.replace("\n", ""),
        ROWS.replace("\n", "\n\n"),
        ROWS.replace("\n", "\nhmm\n"),
        " ".join(ROWS),
        f"||{FIRST}||\n||crane|| {SECOND}\n{LAST} 🟩 2/2 this week",
        f"{ROWS}\n{LAST}",
        f"took 10 minutes, a hard Wordle\n{ROWS}",
    ],
)
def test_rows_however_they_are_laid_out(rows):
    assert read_shares(f"Wordle 900 3/6\n{rows}") == [Share(900, 3, False, GRID)]


@pytest.mark.parametrize(
    "rows",
    [
        f"{FIRST}\n{SECOND}",
        LAST,
        f"and my mum's:\n{SECOND}\n{LAST}",
        f"Woordle 510 3/6\n{ROWS}",
        f"Scoredle\n{ROWS}",
        f"> Wordle 900 3/6\n{ROWS}",
        f"{FIRST}\n💚🖤💛💛🖤\n{LAST}",
        f"{FIRST}\n🟩⬛🟨🟨\n{LAST}",
        f"{FIRST}\n🟩⬛🟨🟨🟥\n{LAST}",
        f"{FIRST}\n{LAST}\n{ROWS}",
    ],
)
def test_doubtful_rows_are_dropped_without_a_mismatch(rows):
    (share,) = read_shares(f"Wordle 900 3/6\n\n{rows}")
    assert share[:5] == (900, 3, False, None, False)


@pytest.mark.parametrize("rows", [ROWS, f"{FIRST}\n{SECOND}"])
def test_a_header_better_than_its_rows_is_a_mismatch(rows):
    assert read_shares(f"Wordle 900 2/6\n\n{rows}") == [Share(900, 2, False, None, True)]


def test_the_first_of_a_puzzle_counts():
    assert read_shares("Wordle 900 4/6\nWordle 900 2/6") == [Share(900, 4, False, typed=True)]


@pytest.mark.parametrize(
    ("grid", "scores"),
    [
        ("GGGGG", [1]),
        (GRID, [3]),
        ("BBBBB/" * 5 + "GGGGG", [6]),
        ("BBBBB/" * 5 + "GGGGB", [7]),
        ("BBBBB/" * 6 + "GGGGG", []),
        ("GGGGG/GGGGG", []),
        ("BBBBB/GGGGB", []),
        ("BBBB/GGGGG", []),
        ("BBXBB/GGGGG", []),
        ("GGGGG\n", []),
        ("", []),
    ],
)
def test_a_grid_agrees_with_one_score_at_most(grid, scores):
    assert [score for score in range(-1, 9) if grid_agrees(grid, score)] == scores


BIRDIE = "\n⬛⬛🟨⬛⬛\n🟩⬛🟨🟨⬛\n🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("how did you get Wordle 1,657 1/6??", []),
        ("Bob got Wordle 2,021 2/6 and I can't believe it", []),
        ("imagine getting wordle 2021 1/6 lol", []),
        ("Wordle 2,021 1/6?!", []),
        ("I got Wordle 2,021 4/6", [4]),
        ("today's Wordle 2,021 4/6", [4]),
        ("Wordle 2,021 2/6? No way. Mine:\nWordle 2,021 3/6" + BIRDIE, [3]),
        ("~~Wordle 2,021 2/6~~ jk\nWordle 2,021 3/6" + BIRDIE, [3]),
        ("Wordle 2,021 1/6\njoking\nWordle 2,021 3/6" + BIRDIE, [3]),
        ("look at this Wordle 2,021 3/6" + BIRDIE, [3]),
        ("@Bob Wordle 921 3/6" + BIRDIE, [3]),
        ("Tough Wordle 921 3/6" + BIRDIE, [3]),
    ],
)
def test_talk_about_a_score_is_not_a_result(text, scores):
    assert [share.score for share in read_shares(text)] == scores


def test_an_ordinary_word_is_not_another_game():
    assert read_shares("Wordle 921 3/6\nMiddle of the road" + BIRDIE)[0].grid


@pytest.mark.parametrize(
    "date", ["4/2/2025", "4/6/25", "4/2", "4/6", "(2025-04-02)", "Wed 4/6/2025", "\n4/6/2025"]
)
def test_a_date_after_the_header_keeps_the_grid(date):
    assert read_shares(f"Wordle 1,383 3/6 {date}\n\n{ROWS}") == [Share(1383, 3, False, GRID)]


@pytest.mark.parametrize(
    "header", ["PhewWordle 1,234", "PhewWordle 934", "got itWordle 934", "AARGHWordle 1,234"]
)
def test_chat_may_touch_the_header(header):
    assert [share.grid for share in read_shares(f"{header} 3/6\n\n{ROWS}")] == [GRID]


SCOREDLE = (
    f"Scoredle 3/6*\n\n14,855\n{FIRST} ||SLATE|| 1,314\n{SECOND} ||CRONY|| 9\n{LAST} ||CHOIR||"
)


def test_scoredle_gives_a_grid_with_no_puzzle_and_no_words():
    assert read_shares(SCOREDLE) == [Share(None, 3, True, GRID)]


@pytest.mark.parametrize(
    ("text", "puzzles"),
    [
        (f"{SCOREDLE}\nWordle 900 3/6\n{ROWS}", [900]),
        (f"Archive July 13, 2024\nWordle 1,120 3/6\n{ROWS}\n{SCOREDLE}", []),
        (f"{SCOREDLE}\nwordle is hard", [None]),
        ("Scoredle 3/6", []),
        (SCOREDLE.replace("3/6", "2/6"), []),
    ],
)
def test_scoredle_counts_only_whole_and_alone(text, puzzles):
    assert [share.puzzle for share in read_shares(text)] == puzzles


@pytest.mark.parametrize(("rows", "typed"), [("", True), ("phew", True), (FIRST, False)])
def test_a_header_without_rows_is_marked_as_typed(rows, typed):
    assert read_shares(f"Wordle 900 3/6\n{rows}")[0].typed is typed
