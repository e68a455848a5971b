import pytest

from bot.model.errors import UserError
from bot.model.record import Result
from bot.reports.standings.versus import versus
from tests.support.records import make_record


def match(ann, bob, **others):
    record = make_record({"Ann": dict(enumerate(ann)), "Bob": dict(enumerate(bob)), **others})
    return versus(record, player=record.find("Ann"))


@pytest.mark.parametrize(
    ("ann", "bob", "words"),
    [
        ([3], [5], "too early"),
        ([3, 5], [5, 3], "All square"),
        ([3, 5] * 5, [4, 3] * 5, "Bob leads by 5 strokes, or 0.50 a day. That could be luck"),
        (
            [3] * 8,
            [4] * 8,
            "more than chance: between equal players, a gap this big is about 1 in 130",
        ),
    ],
)
def test_verdicts(ann, bob, words):
    assert words in " ".join(match(ann, bob).blocks[-1].lines)


def test_the_default_rival_has_most_days_in_common():
    data = match([3, 3, 3], [4], Cy={1: 3, 2: 2}, Di=dict.fromkeys(range(5, 50), 4)).data
    assert (data["rival"], data["wins"], data["ties"], data["losses"]) == ("Cy", 0, 1, 1)


def test_a_late_result_is_no_meeting():
    record = make_record({"Ann": {1: 3}, "Bob": [Result(1, 2, late=True)]})
    reply = versus(record, player=record.find("Ann"), rival=record.find("Bob"))
    assert (reply.data["games"], reply.chart) == (0, None)


def test_a_match_takes_two():
    record = make_record({"Ann": {1: 3}})
    for rival in (None, record.players[0]):
        with pytest.raises(UserError, match="two"):
            versus(record, player=record.players[0], rival=rival)
