import pytest

from tests.support.shares import results_in


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("Pips #1,001 Hard 🔴\n1:02:03", ["pips-hard 1001 3723"]),
        ("Pips #60 Easy 🟢 0:41🍪 Pips #60 Hard 75:00", ["pips-easy 60 41", "pips-hard 60 4500"]),
        ("Pips #60 Easy 🟢\n0:41 🍪 beats 0:55", ["pips-easy 60 41"]),
        ("Pips #60 Easy :green_circle:\n0:41 :cookie:", ["pips-easy 60 41"]),
        ("Pips #60 Hard 🔴\ngave up at 9:30", []),
        ("Pips #60 Hard 🔴\n5:30 am is too early", []),
        ("Pips #60 Hard 🔴\n> 5:30", []),
        ("Pips #60\n0:41", []),
    ],
)
def test_a_time_belongs_to_the_header_above_it(text, results):
    assert results_in(text) == results
