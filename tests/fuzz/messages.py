"""Feed the message readers damaged and hostile input, under caps on time and memory (Unix only).

    python -m tests.fuzz.messages [--seconds 20] [--seed 0]

It stops at the first input that raises, breaks a promise or is too slow.
"""

import argparse
import json
import random
import resource
import time
from datetime import UTC, datetime
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw

from bot.games.chat import read_message
from bot.games.registry import GAMES, WORDLE
from bot.games.wordle.app.picture import MAX_PICTURE_SIDE, lone_game, with_picture
from bot.games.wordle.grids import grid_agrees
from bot.model.facts import Person, Report, Summary, SummaryLine
from bot.model.message import WORDLE_APP_ID, Message
from stats.wordle.puzzles import grid_score
from tests.support.pictures import draw_summary, grid_for, png_of
from tests.support.records import CASES

MEMORY_CAP = 1 << 30
SLOWEST_TEXT = 0.5
"""Seconds for 70,000 characters, which is longer than any chat's longest message."""
SLOWEST_PICTURE = 1.0
NOON = datetime(2026, 1, 1, 12, tzinfo=UTC)
TEXTS = [
    json.loads(line)["text"]
    for name in ("shares.jsonl", "games.jsonl", "app_messages.jsonl")
    for line in (CASES / name).read_text().splitlines()
]
SCRAPS = [
    *"@*_|\\>:#,/ \t\n\r\0\ud800\u2028²٣İſ🟩⬛🟥👑🌞1XA",
    *(" @a", " @Unknown", "<@1>", "/6", ">>> ", "Wordle ", "Archive ", " and ", " is playing"),
    *'“”"🔵💡🟪🇺\u20e3&=',
    *("Loved “", "Ann: ", "Scoredle 1/6", "Strands #1", "Pips #1 Easy", "1:", ":one:", "mini"),
]


def fuzz_text(rng):
    text = rng.choice(TEXTS[-15:] if rng.random() < 0.3 else TEXTS)
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        piece = rng.choice([rng.choice(SCRAPS), text[start : start + rng.randint(1, 80)]])
        copies = rng.choices([0, 1, 70_000 // (len(piece) + 1)], [30, 69, 1])[0]
        text = (text[:start] + piece * copies + text[start + rng.randint(0, 2) :])[:70_000]
    author = Person.discord(rng.choice([WORDLE_APP_ID, 1, 1]), rng.choice(["Odile Marsh", "a @a"]))
    message = Message(
        author,
        text,
        NOON,
        mentions=(author,),
        launcher=author,
        rendered_mentions=rng.random() < 0.5,
    )
    return message, lambda: check_facts(read_message(message))


def check_facts(facts):
    for fact in facts:
        if isinstance(fact, Report):
            assert fact.unnumbered or fact.puzzle >= 0
            assert fact.score in GAMES[fact.game].scoring.scores
            assert fact.grid is None or fact.game == WORDLE.id
            assert fact.grid is None or (grid_agrees(fact.grid, fact.score) and not fact.oddities)
        elif isinstance(fact, Summary):
            people = [line.person for line in fact.lines]
            assert len({person.key for person in people}) == len(people)
            assert all(int(p.key[8:]) < 2**63 for p in people if p.key.startswith("discord:"))
            assert all(1 <= line.score <= 7 for line in fact.lines)


def fuzz_picture(rng):
    puzzle = rng.randint(1400, 9999)
    scores = sorted(rng.randint(3, 7) for _ in range(rng.randint(1, 9)))
    grids = [grid_for(score, rng) for score in scores]
    png = damage(draw_summary(puzzle, grids), rng)
    lines = tuple(SummaryLine(Person.discord(n), score) for n, score in enumerate(scores))

    def check():
        summary = with_picture(Summary(lines, NOON), png)
        assert summary.title in (None, puzzle)
        if (lone := lone_game(png)) and grid_score(lone[1]):
            assert lone in [(puzzle, grid) for grid in grids]
        assert all(line.grid in (None, own) for line, own in zip(summary.lines, grids, strict=True))

    return (puzzle, grids), check


def damage(png, rng):
    image = Image.open(BytesIO(png))
    match rng.choices(["bytes", "blots", "scale", "pattern"], [5, 10, 3, 1])[0]:
        case "bytes":
            start = rng.randrange(rng.choice([60, len(png)]))
            return png[:start] + rng.randbytes(rng.randint(0, 4)) + png[start + rng.randint(0, 4) :]
        case "blots":
            for _ in range(rng.randint(1, 6)):
                x, y = rng.randrange(60, 450), rng.randrange(270)
                blot = (x, y, x + rng.randrange(40), y + rng.randrange(40))
                ImageDraw.Draw(image).rectangle(blot, rng.choice(["white", "red"]))
        case "scale":
            scale = rng.uniform(0.3, 3)
            size = (int(image.width * scale), int(image.height * scale))
            image = image.resize(size, rng.choice(list(Image.Resampling)))
        case "pattern":
            lit = np.arange(MAX_PICTURE_SIDE) % rng.randint(2, 7) > 0
            image = Image.fromarray(lit & lit[:, None])
    return png_of(image)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="of CPU time, for each reader")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (2 * options.seconds + 30,) * 2)
    for fuzz, limit in ((fuzz_text, SLOWEST_TEXT), (fuzz_picture, SLOWEST_PICTURE)):
        tried, slowest, end = 0, 0.0, time.process_time() + options.seconds
        while time.process_time() < end:
            tried += 1
            case, check = fuzz(random.Random(f"{options.seed} {tried}"))
            start = time.process_time()
            try:
                check()
                slowest = max(slowest, time.process_time() - start)
                assert slowest < limit, f"took {slowest:.2f} s"
            except Exception as error:
                error.add_note(f"{fuzz.__name__}, input {tried}: {case!a:.600}")
                raise
        print(f"{fuzz.__name__}: {tried:,} inputs, the slowest {slowest * 1000:.0f} ms")


if __name__ == "__main__":
    main()
