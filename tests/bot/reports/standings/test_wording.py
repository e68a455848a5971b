import pytest
from rich.cells import cell_len

from bot.reports.standings.wording import names_last


@pytest.mark.parametrize(
    "names",
    [
        ["Christopher Andrews", "Christopher Anderson"],
        ["Player number 101 of many", "Player number 102 of many", "Player number 7 of many"],
        ["wordle_addict_one_2024", "wordle_addict_two_2024"],
        ["山田太郎と愉快な仲間たち", "山田太郎と愉快な仲間だけ", "🏌🏌🏌⛳⛳⛳⛳⛳⛳⛳⛳"],
    ],
)
def test_names_that_are_cut_fit_a_phone_and_still_differ(names):
    rows = names_last({"Figures": ["1" * 19] * len(names)}, names).rows
    assert len(set(rows)) == len(names)
    assert max(cell_len(" ".join(row)) for row in rows) <= 32
