import pytest

from tests.support.shares import results_in

ROWS = "\n\n⬛🟪⬛🟪⬛🟩🟪⬛\n🟩🟩🟩🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    "text", ["nerdlegame 1,378 2/6", f"did the mini too\nnerdlegame 1378 2/6{ROWS}"]
)
def test_headers(text):
    assert results_in(text) == ["nerdle 1378 2"]


@pytest.mark.parametrize("variant", ["mini ", "Micro ", "midi  ", "maxi", "speed ", "🟩 speed\xa0"])
@pytest.mark.parametrize("rows", ["", ROWS])
def test_variants(variant, rows):
    assert results_in(f"{variant}nerdlegame 900 2/6{rows}") == []
