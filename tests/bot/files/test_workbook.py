import zipfile

import openpyxl
import pytest

from bot.files.text.tables import read_columns
from bot.model.errors import UserError


@pytest.fixture
def workbook(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.files.text.workbook.MAX_HELD_ELEMENTS", 500)
    book = openpyxl.Workbook()
    for row in [["player"], *([f"p{number}"] for number in range(1000))]:
        book.active.append(row)
    book.save(tmp_path / "clean.xlsx")
    return tmp_path / "clean.xlsx"


def test_rows_and_strings_do_not_count_once_read(workbook):
    assert len(list(read_columns(workbook, ["player"]))) == 1000


@pytest.mark.parametrize(
    ("closing", "padding"),
    [(b"</sheetData>", b"<row>" + b"<c/>" * 600 + b"</row>"), (b"</cellXfs>", b"<xf/>" * 600)],
    ids=["one row", "styles"],
)
def test_a_small_file_that_would_fill_memory_is_refused(workbook, closing, padding):
    padded = workbook.with_name("padded.xlsx")
    with zipfile.ZipFile(workbook) as clean, zipfile.ZipFile(padded, "w") as out:
        for name in clean.namelist():
            out.writestr(name, clean.read(name).replace(closing, padding + closing))
    with pytest.raises(UserError, match="as CSV"):
        list(read_columns(padded, ["player"]))
