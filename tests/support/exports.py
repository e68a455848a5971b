"""One generated chat, written as each exporter would write it."""

import csv
import json
import random
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import NamedTuple, TextIO

from stats.wordle.puzzles import date_of

NAMES = ("Ann", "Bob", "José", "Zoë Müller", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida")
_SQUARES = str.maketrans("BYG/", "⬛🟨🟩\n")


class Post(NamedTuple):
    player: int
    at: datetime
    text: str
    puzzle: int
    score: int | None
    """None for plain chat."""
    grid: str | None

    @property
    def name(self) -> str:
        return NAMES[self.player] if self.player < len(NAMES) else f"Player {self.player}"

    @property
    def user_id(self) -> int:
        return 300_000_000_000_000_123 + self.player


def random_grid(rng: random.Random, score: int) -> str:
    rows = ["".join(rng.choices("BYG", k=4)) + rng.choice("BY") for _ in range(min(score, 6))]
    return "/".join(rows if score == 7 else [*rows[1:], "GGGGG"])


def posts(first: int, *, players: int, chatter: int) -> Iterator[Post]:
    """Yield, day after day without end, each player's share and so many lines of chat."""
    rng = random.Random(1)
    for puzzle in count(first):
        at = datetime.combine(date_of(puzzle), time(9), UTC)
        for player in range(players):
            score = rng.randint(2, 7)
            grid = random_grid(rng, score)
            text = f"Wordle {puzzle:,} {'-123456X'[score]}/6\n\n{grid.translate(_SQUARES)}"
            yield Post(player, at := at + timedelta(minutes=2), text, puzzle, score, grid)
        for line in range(chatter):
            text = f'That was a hard one: "{line}" tries, and I need another coffee ☕'
            yield Post(line % players, at + timedelta(seconds=line), text, puzzle, None, None)


def _write_json(out: TextIO, about: dict[str, object], messages: Iterable[object]) -> None:
    out.write(json.dumps(about, indent=2)[:-2] + ',\n  "messages": [')
    for number, message in enumerate(messages):
        out.write((",\n" if number else "\n") + json.dumps(message, ensure_ascii=False))
    out.write("\n]}\n")


def discord_json(out: TextIO, chat: Iterable[Post]) -> None:
    about = {"guild": {"id": "42", "name": "Club"}, "channel": {"id": "7", "name": "wordle"}}
    messages = (
        {
            "id": str(10**18 + number),
            "type": "Default",
            "timestamp": post.at.isoformat(),
            "timestampEdited": None,
            "isPinned": False,
            "content": post.text,
            "author": {
                "id": str(post.user_id),
                "name": post.name.lower(),
                "nickname": post.name,
                "isBot": False,
                "roles": [],
            },
            "attachments": [],
            "embeds": [],
            "reactions": [],
            "mentions": [],
        }
        for number, post in enumerate(chat)
    )
    _write_json(out, dict(about), messages)


def discord_csv(out: TextIO, chat: Iterable[Post]) -> None:
    out.write("AuthorID,Author,Date,Content,Attachments,Reactions\n")
    rows = ((post.user_id, post.name, post.at.isoformat(), post.text, "", "") for post in chat)
    csv.writer(out, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)


def telegram(out: TextIO, chat: Iterable[Post]) -> None:
    messages = (
        {
            "id": number,
            "type": "message",
            "date": f"{post.at:%Y-%m-%dT%H:%M:%S}",
            "date_unixtime": str(int(post.at.timestamp())),
            "from": post.name,
            "from_id": f"user{1000 + post.player}",
            "text": post.text,
        }
        for number, post in enumerate(chat)
    )
    _write_json(out, {"name": "Club", "type": "private_group"}, messages)


def whatsapp(out: TextIO, chat: Iterable[Post], stamp: str = "%d/%m/%Y, %H:%M - ") -> None:
    out.writelines(f"{post.at:{stamp}}{post.name}: {post.text}\n" for post in chat)


WRITERS = {
    "discord.json": discord_json,
    "discord.csv": discord_csv,
    "telegram.json": telegram,
    "whatsapp.txt": whatsapp,
}
