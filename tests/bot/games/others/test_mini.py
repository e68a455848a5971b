import pytest

from tests.support.shares import results_in

LINK = "https://www.nytimes.com/badges/games/mini.html?"


@pytest.mark.parametrize(
    "text",
    [
        "I solved the 05/09/2025 New York Times Mini Crossword in 1:12",
        "I solved the Friday 5/9/2025 New York Times Mini Crossword in ||1:12||!",
        f"<{LINK}d=2025-05-09&t=72>",
        f"{LINK}c=0a&amp;t=72&amp;d=2025-05-09.",
        f"[mine]({LINK}smid=url-share&t=72&d=2025-05-09)",
        "nytimes.com/shared/v2/mini-xwd.html?d=2025-05-09&t=72",
    ],
)
def test_forms(text):
    assert results_in(text) == ["mini 2025-05-09 72"]


@pytest.mark.parametrize(
    "text",
    [
        "I solved the 5/9/2025 New York Times Daily Crossword in 1:12!",
        "I solved the 5/9/2025 New York Times Mini Sudoku in 1:12!",
        "I solved the 23/11/2024 New York Times Mini Crossword in 1:12!",
        "I solved the 5/9/2025 New York Times Mini Crossword in 1:72!",
        "I solved the 5/9/2025 New York Times Mini Crossword in 0:00!",
        f"{LINK}d=2025-05-09",
        f"{LINK}id=2025-05-09&at=72",
        f"{LINK}d=2025-05-09&t=-72",
        f"{LINK}d=0001-01-01&t=72",
        f"{LINK}d=2025-05-09&t=72".replace("mini", "bee"),
        f"{LINK}d=2025-05-09&t=72".replace("nytimes", "notnytimes"),
    ],
)
def test_what_holds_no_result(text):
    assert results_in(text) == []
