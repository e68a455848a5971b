import pytest

from bot.files.answers import read_answers
from bot.model.errors import UserError


def test_a_file_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "answers.csv"
    path.write_text(
        "My list\n\nWord;Puzzle\nCIGAR ;0\n;1\nshine;#1,234\ncigar;0.0\ncigar;0.000E+00\n"
    )
    assert read_answers(path) == {0: "cigar", 1234: "shine"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("puzzle,word\n1,cigars", "Line 2 .* five letters"),
        ("puzzle,word\none,cigar", "Line 2 .* puzzle number"),
        ("puzzle,word\n1,cigar\n1,rebut", "Line 3 .* already has another word"),
        ("puzzle,date,word\n1,2021-06-19,cigar", "Puzzle 1 was on 2021-06-20"),
        ("0,cigar", "needs a header"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "answers.csv"
    path.write_text(text)
    with pytest.raises(UserError, match=cause):
        read_answers(path)
