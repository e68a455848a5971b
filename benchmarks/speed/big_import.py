"""Import a generated 500 MB export of each chat format, and print the time and peak memory."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.exports import WRITERS, Post, posts

DAYS = 1_000
MEMORY_GOAL_MB = 300
_BYTES_A_MESSAGE = {"discord.json": 400, "discord.csv": 135, "telegram.json": 225}


def _until_full(chat: Iterator[Post], path: Path, size: int) -> Iterator[Post]:
    return takewhile(lambda post: post.score is None or path.stat().st_size < size, chat)


def measure(name: str, megabytes: int, players: int) -> bool:
    chatter = megabytes * 10**6 // DAYS // _BYTES_A_MESSAGE.get(name, 95)
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        with path.open("w", encoding="utf-8") as out:
            chat = posts(200, players=players, chatter=chatter)
            WRITERS[name](out, _until_full(chat, path, megabytes * 10**6))
        command = [str(Path(sys.executable).with_name("birdie")), "import", "--json", str(path)]
        environment = os.environ | {"BIRDIE_DATABASE_URL": f"sqlite:///{folder}/birdie.db"}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
            _, status, usage = os.wait4(child.pid, 0)
            added = json.load(child.stdout)["added"] if status == 0 else 0
        peak = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)
        print(
            f"{name:14} {path.stat().st_size / 10**6:4.0f} MB  {added:,} results  "
            f"{usage.ru_utime + usage.ru_stime:3.0f} s of CPU  peak {peak:.0f} MB",
            flush=True,
        )
    return status == 0 and peak < MEMORY_GOAL_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", choices=WRITERS, action="append")
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--players", type=int, default=200)
    options = parser.parse_args()
    passed = [
        measure(name, options.megabytes, options.players) for name in options.format or WRITERS
    ]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
