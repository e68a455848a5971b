"""The rules that hold for the shares of every game, tried on every reference case."""

import random

import pytest

from bot.games.chat import shares_in
from tests.support.shares import GAME_CASES, connections, results_in, scores_in


def expected(case):
    return ["{game} {puzzle} {score}".format(**result) for result in case["expect"]]


COUNTED = [case for case in GAME_CASES if case["expect"]]
SINGLE = [case for case in COUNTED if not case["name"].startswith("several")]


@pytest.mark.parametrize("case", GAME_CASES, ids=lambda case: case["name"])
def test_reference_cases(case):
    assert results_in(case["text"]) == expected(case)


@pytest.mark.parametrize(
    "dress",
    [
        lambda text: f"||{text}||",
        lambda text: f"```\n{text}\n```",
        lambda text: f"**{text}**",
        lambda text: "\n".join(f"||{line}||" for line in text.splitlines()),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\ufe0f", ""),
        lambda text: f"\u200e{text} \u200e<This message was edited>",
        lambda text: f"up since 5:30 💡🟥\n{text}\nso close 💡 🟥🟥 took me 9:59",
        lambda text: f"Done at last! {text} phew",
        lambda text: f"{text}\n💡 that was it",
        lambda text: f"{text}\n🟥 was mean",
        lambda text: f"> did you play?\n{text}",
        lambda text: f'That was "fun"\n{text}\nor "not"',
        lambda text: f"{text}\n{text}",
    ],
)
def test_marks_and_chat_around_a_share_change_nothing(dress):
    for case in COUNTED:
        assert results_in(dress(case["text"])) == expected(case), case["name"]


@pytest.mark.parametrize(
    "quote",
    [
        lambda text: "> " + text.replace("\n", "\n> "),
        lambda text: f">>> {text}",
        lambda text: f"Loved “{text}”",
        lambda text: f"Reacted 😂 to “{text}”",
        lambda text: f"\u200b👍\u200b to “{text}”",
        lambda text: f'Emphasized "{text}"',
    ],
)
def test_quoted_shares_are_not_the_authors(quote):
    for case in COUNTED:
        assert results_in(quote(case["text"])) == [], case["name"]


def test_shares_in_one_message_do_not_disturb_each_other():
    rng = random.Random(0)
    pool = [case for case in GAME_CASES if "reaction" not in case["name"]]
    for _ in range(1500):
        cases = rng.sample(pool, 3)
        text = rng.choice(["\n", "\n\n"]).join(case["text"] for case in cases)
        assert results_in(text) == [result for case in cases for result in expected(case)], text


def test_an_archive_line_cancels_the_share_below_it():
    for name in ("connections-perfect", "strands-nyt-prefix-straight-quotes"):
        (case,) = (case for case in SINGLE if case["name"] == name)
        assert results_in(f"Archive May 2, 2026\n{case['text']}\n{connections(9, 1)}") == [
            "connections 9 1"
        ]


def test_no_words_are_kept():
    for case in COUNTED:
        for found in shares_in(case["text"]):
            assert found.game.id == "wordle" or not any(isinstance(v, str) for v in found.share)


@pytest.mark.parametrize(
    "text",
    [
        "Ann: Wordle 1,234 3/6\nBob: Wordle 1,234 4/6",
        "Ann: Wordle 1,234 3/6",
        "ann: Wordle 1,234 3/6\nbob: Wordle 1,234 4/6",
        "Ann: Wordle 1,234 3/6, Bob: Wordle 1,234 3/6",
        "Me: Wordle 1,234 3/6\nBob: Wordle 1,234 4/6",
        "1. **Ann** - Wordle 1,234 3/6\n2. **Bob** - Wordle 1,234 4/6",
        "<@1>: Wordle 1,234 3/6\n<@2>: Wordle 1,234 4/6",
        "<@1> Wordle 1,234 3/6\n<@2> Wordle 1,234 4/6",
        "Ann\nWordle 1,234 3/6\nBob\nWordle 1,234 4/6",
        "Wordle 1,234 3/6 (Ann)\nWordle 1,234 4/6 (Bob)",
        "Wordle 1,234 3/6 - Ann\nWordle 1,234 3/6 - Bob",
        "Ann: Wordle 1,234 1/6\n🟩🟩🟩🟩🟩\nBob: Wordle 1,234 1/6\n🟩🟩🟩🟩🟩",
        "Ann: nerdlegame 900 3/6\nBob: nerdlegame 900 4/6",
        "Ann: Pips #60 Easy 0:41\nBob: Pips #60 Easy 0:52",
    ],
)
def test_typed_standings_are_nobodys(text):
    assert results_in(text) == []


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Today: Wordle 1,234 3/6", [3]),
        ("Rough day: Wordle 1,234 6/6", [6]),
        ("mine: Wordle 1,234 3/6", [3]),
        ("that was a hard one: Wordle 1,234 3/6", [3]),
        ("Blimey: Wordle 1,234 1/6\n🟩🟩🟩🟩🟩", [1]),
        ("Yesterday: Wordle 1,233 5/6\nToday: Wordle 1,234 3/6", [5, 3]),
        ("Ann: Wordle 1,234 3/6\nWordle 1,234 1/6\n🟩🟩🟩🟩🟩", [1]),
    ],
)
def test_a_word_and_a_colon_do_not_cost_a_player_their_own_result(text, scores):
    assert scores_in(text) == scores
