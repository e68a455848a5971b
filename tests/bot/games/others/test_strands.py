import pytest

from tests.support.shares import scores_in


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("Strands #410 “Shelf life” 🔵💡🔵🟡 💡🔵🔵", 2),
        ("Strands #410\n“Bright 💡 ideas”\n🔵🔵🟡🔵\n🔵", 0),
        ("Strands #410\n“Catch 22, or a #1 candle”\n💡🔵🟡🔵\n🔵", 1),
        ("Strands #410\n““Say cheese!””\n💡🔵🟡🔵\n🔵", 1),
        ("Strands #410\n“Shelf life”\n💡💡💡💡\n🔵🔵🟡🔵\n💡🔵", 5),
        ("Strands #410\n“Shelf life”\n🔵🔵🟡🔵\n🔵🔵💡 at last", 0),
        ("Strands #410\n“Shelf life”\n🔵🔵🟡🔵\n🔵🔵 💡💡", 0),
        ("Strands #410\n“Shelf life”\n🔵🔵🟡🔵\n🔵🔵🔵🔵\n💡💡💡💡 is what Bob needed", 0),
        ("Strands #410\n“Shelf life”\n🔵🔵🟡🔵\n🔵🔵🔵🔵\n💡", 0),
        ("Strands #410 😭\n“Shelf life”\n🔵💡🟡🔵\n🔵", 1),
        ("Strands #410\n🔵💡🔵🟡\n🔵🔵", 1),
        ("Strands #410\n🔵💡🔵\n💡🟡🔵\n💡🔵 is how Bob began", 2),
        ("Strands #410\n:bulb::blue_circle::yellow_circle::blue_circle:", 1),
        ("Strands #607\n“Boo”\n🕯️🎃🎃🕯️\n🎃🦴🎃", 2),
        ("Strands #608\n“Wax”\n🕯️🕯️💡🕯️\n🦴🕯️", 1),
        ("Strands #853\n“Up”\n🎆🎆🎆🎆\n🎆🎆🎆💡\n🇺🇸", 1),
        ("Strands #853\n“Up”\n🎆🎆🎆🎆\n🎆🎆🎆🎆\n💡🇺🇸", 1),
        ("Strands #853\n“Up”\n🎆💡🎆🇺🇸", 1),
    ],
)
def test_hints(text, hints):
    assert scores_in(text) == [hints]


@pytest.mark.parametrize(
    "text",
    [
        "Bonus Strands #41\n“Shelf life”\n🔵🔵🟡🔵\n🔵🔵",
        "Strands #410\n“Shelf life”",
        "Strands #410\n“Shelf life”\n😭😭😭😭😭",
        "Strands #410\n“Shelf life”\n💡 anyone?",
        "Strands #410 🟡 took forever",
        "Strands #410\n“Shelf life”\n🟩🟨⬛⬛🟩\n🟩🟩🟩🟩🟩",
        "Strands #410\nConnections: Sports Edition\nPuzzle #178\n🟡🔵🟡🟡\n🟡🟡🟡🟡",
    ],
)
def test_what_is_no_finished_game(text):
    assert scores_in(text) == []
