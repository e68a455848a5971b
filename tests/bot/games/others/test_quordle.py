import pytest

from tests.support.shares import scores_in


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Daily Quordle 1,366 7️⃣3️⃣ 9️⃣5️⃣", [24]),
        ("Daily Quordle 598\n🟥🟥\n🟥🟥", [40]),
        ("Daily Quordle 598\n7️⃣3️⃣\n9️⃣5️⃣🟥 nearly", [24]),
        ("Daily Quordle 598\n:seven::three:\n:red_square::five:", [25]),
        ("Daily Quordle 598\n7️⃣3️⃣\n9️⃣🔟", []),
        ("Daily Quordle 598\n7️⃣3️⃣\nthe rest were 🟥🟥", []),
        ("Daily Quordle 598\nPractice Quordle\n5️⃣7️⃣ PLANK - MOUSY\n4️⃣8️⃣ DRIFT - GLOVE", []),
        ("Daily Quordle 598\n7️⃣3️⃣\n😎 Daily Chill 12\n4️⃣5️⃣\n6️⃣7️⃣", []),
        ("Quordle Quotidien 598\n7️⃣3️⃣\n9️⃣5️⃣", []),
        ("Daily Octordle #750\n🟥🟥\n🟥🟥\n🟥🟥\n🟥🟥\nScore: 104", [112]),
        ("Daily Octordle #750\n5️⃣🟥\n9️⃣🕛\n🟥7️⃣\nScore: 84", []),
        ("Daily Chill Octordle #750\n5️⃣🟥\n9️⃣🕛\n🟥7️⃣\n🕐🔟", []),
    ],
)
def test_cells_are_added(text, scores):
    assert scores_in(text) == scores
