import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.files.word_data import read_daily_scores, read_familiarity
from bot.model.errors import UserError
from stats.wordle.difficulty.days import Day

HEADER = "puzzle,word,mode,players,n1,n2,n3,n4,n5,n6,unsolved\n"
ROW = "648,beset,normal,2000,0,0,0,1500,0,0,500\n"


@pytest.fixture
def write(tmp_path):
    def written(text):
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return tmp_path / "data.csv"

    return written


def test_one_mode_is_read_and_x_counts_as_seven(write):
    path = write(HEADER + ROW + "648,BESET,Hard,4,0,0,4,0,0,0,0\n649,bread,,0,0,0,0,0,0,0,0\n")
    assert read_daily_scores(path) == ({648: Day(2000, 4.75, 500)}, {648: "beset"})
    assert read_daily_scores(path, "hard").days == {648: Day(4, 3, 0)}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 10**8), st.sampled_from(["", ",", ".", " ", "\xa0", "'"]), st.booleans())
def test_counts_may_have_any_thousands_mark(write, players, mark, decimals):
    cell = f"{players:,}".replace(",", mark) + (
        "" if not decimals else ",0" if mark == "." else ".0"
    )
    path = write(f"Puzzle;N1;N2;N3;N4;N5;N6;Unsolved\n1,000;0;0;0;{cell};0;0;0\n")
    assert read_daily_scores(path) == ({1000: Day(players, 4, 0)}, {})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROW.replace("1500", "15.5"), 'line 2 of data.csv, n4 is "15.5"'),
        (ROW.replace("1500", ""), "n4 is empty"),
        (ROW.replace("2000", "1999"), "the sum of the scores, 2,000"),
        (ROW.replace("648", "soon"), "a puzzle number"),
        (ROW.replace("beset", "besets"), "five letters"),
        (ROW.replace("normal", "tricky"), "normal or hard"),
        (ROW + "648,beset,normal,1,1,0,0,0,0,0,0\n", "Line 3 of data.csv repeats puzzle 648"),
        ("", "no scores for normal mode"),
    ],
)
def test_bad_scores_name_their_cause(write, rows, message):
    with pytest.raises(UserError, match=message):
        read_daily_scores(write(HEADER + rows))


def test_ratings_lose_their_sense_and_case_and_gaps_stay_gaps(write):
    path = write(
        "word;familiarity;raters\nApple (brand);6,5;34\nFALSE;5.7E+00;\nabbey;NA;30\nabide;;\n"
    )
    assert read_familiarity(path) == [("apple", 6.5, 34), ("false", 5.7, 1)]


@pytest.mark.parametrize("rating", ["0.5", "7.1", "55", "high"])
def test_a_rating_on_another_scale_is_refused(write, rating):
    with pytest.raises(UserError, match="from 1 to 7"):
        read_familiarity(write(f"word,familiarity\nabbey,{rating}\n"))


def test_a_rating_needs_its_word(write):
    with pytest.raises(UserError, match="word is empty"):
        read_familiarity(write("word,familiarity\n,5\n"))
