import pytest

from tests.support.shares import connections, results_in, scores_in

UNFINISHED = "Connections\nPuzzle #640\n🟨🟨🟨🟨\n🟦🟦🟦🟦\n🟪🟪🟪🟪"


@pytest.mark.parametrize("mistakes", range(5))
@pytest.mark.parametrize("number", ["1038", "1,038", "1.038", "1\xa0038"])
def test_mixed_rows_are_mistakes(number, mistakes):
    assert results_in(connections(number, mistakes)) == [f"connections 1038 {mistakes}"]


@pytest.mark.parametrize(
    "below",
    [
        "Wordle 1,362 1/6\n🟩🟩🟩🟩🟩",
        "🟩🟩🟩🟩🟩",
        "🟩🟩🟩🟩⬛",
        "and then 🟩🟩🟩🟩",
        "Connectionsgame.org\n🟩🟩🟩🟩",
        "> 🟩🟩🟩🟩",
    ],
)
def test_other_rows_do_not_finish_a_game(below):
    assert not any("connections" in result for result in results_in(f"{UNFINISHED}\n{below}"))


@pytest.mark.parametrize(
    "text",
    [
        connections(640, 1) + "\n🟨🟩🟦🟪 in order",
        connections(640, 1).replace("#640", "#640 went 🟪🟦🟩🟨\nwhat a day"),
        connections(640, 1).replace("🟨\n", "🟨 hmm\n"),
        connections(640, 1).replace("🟪", ":purple_square:").replace("🟦", ":large_blue_square:"),
        "Phew" + connections(640, 1),
    ],
)
def test_chat_is_no_row(text):
    assert scores_in(text) == [1]


@pytest.mark.parametrize(
    "name", ["Connectionsgame.org", "Connections: Sports Edition", "Custom Connections"]
)
def test_look_alikes(name):
    assert results_in(connections(640, 0).replace("Connections", name)) == []
