import pytest

from tests.support.shares import results_in


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("#Worldle #1,503 (04.03.2026) 2/6 (100%) 🌀", ["worldle 1503 2"]),
        ("#Worldle #800 😛/6 (100%)", ["worldle 800 7"]),
        ("Phew#Worldle #800 (4/3/2024) 6/6 (100%)\n🟩🟩🟩🟩🟩🎉", ["worldle 800 6"]),
        ("how did you get #Worldle #800 1/6 (100%)", []),
        ("#Worldle #800 1/6 (100%)??", []),
        ("#Worldle #800 7/6", []),
    ],
)
def test_headers(text, results):
    assert results_in(text) == results
