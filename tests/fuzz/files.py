"""Damage small exports at random, and check that each is read or refused quickly and plainly."""

import argparse
import csv
import io
import random
import re
import resource
import signal
import sys
import traceback
import zipfile
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from openpyxl import Workbook

from bot.files.opening import open_export
from bot.files.sheets.own import write_export
from bot.games.registry import GAMES
from bot.games.wordle.grids import grid_agrees
from bot.model.errors import UserError
from bot.model.facts import Report, SpoiledDay
from tests.support.exports import WRITERS, posts, whatsapp

SECONDS_A_FILE = 3
MEMORY_BYTES = 1_000_000_000
_PIECES = [
    *(bytes([byte]) for byte in b"\0\xff\"',;\t\r\n[]{}:/-.0 "),
    *b"null true [] {} -1 1e999 0001-01-01T00:00+23:00 9999-12-31T23:59-23:00 \\ud83d".split(),
    *b"\\udc00 \\u0000 31/02/2024 01/02/03 99999 4-Jun Max total date score %00 =1+1".split(),
    *"٣ ² ſep 4-aprİl ４ \u202f 🟩 ½".encode().split(b" "),
    b"9" * 5_000,
]


def _zipped(parts: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def samples() -> list[dict[str, bytes]]:
    """Return each sample's parts: one with no name for a plain file, else those of a zip."""
    chat = list(islice(posts(1240, players=3, chatter=1), 12))
    texts = []
    for write in (*WRITERS.values(), lambda *both: whatsapp(*both, "[%m/%d/%y, %I:%M:%S %p] ")):
        write(out := io.StringIO(), chat)
        texts.append(out.getvalue())
    found = [{"_chat.txt": texts[-1].encode()}]
    own = "Ann,1240,2,1,BBBBB/GGGGG,discord:1,app,id:5,2024-11-10T09:00:00.000Z,,improved,1\n"
    write_export(out := io.StringIO(), [], [SpoiledDay(1241)])
    texts.append(out.getvalue() + own)
    long = [("name", "date", "score", "grid")]
    long += [(post.name, post.at.date(), post.score, post.grid) for post in chat]
    wide = [("Puzzle", "Ann", "Max", "Min", "Bob", "Average"), (1240, 3, 4, 3, "4/6", 3.5)]
    across = [("Name", "2024-11-10", "Wordle 1241", "Total"), ("Ann", 3, "X", 10), ("Bob", 4, "")]
    games = [("Date", "Who", "Game", "Result"), ("13/11/24", "Ann", "Mini", "1:12")]
    games += [("", "Bob", "Strands", 0), ("", "Bob", "Wordle", "Wordle 1243 1/6\n🟩🟩🟩🟩🟩")]
    for rows in (long, wide, across, games):
        csv.writer(out := io.StringIO()).writerows(rows)
        texts.append(out.getvalue())
        book = Workbook()
        for row in rows:
            book.worksheets[0].append(row)
        book.save(saved := io.BytesIO())
        with zipfile.ZipFile(saved) as archive:
            found.append({name: archive.read(name) for name in archive.namelist()})
    return found + [{"": text.encode()} for text in texts]


def _mutated(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 4)):
        tokens = list(
            re.finditer(rb'"[^"]*"|\{[^{}]*\}|\w+' if rng.random() < 0.5 else rb"\w+|.", data)
        )
        if not tokens:
            break
        start, end = rng.choice(tokens).span()
        piece = rng.choice(_PIECES)
        others = [b"", piece * 3_000, b'"%s"' % piece, rng.choice(tokens)[0], rng.randbytes(2)]
        tail = b"" if rng.random() < 0.03 else data[rng.choice((start, end, end)) :]
        data = data[:start] + rng.choice([piece, piece, *others])[:50_000] + tail
    return data


def damaged(parts: dict[str, bytes], rng: random.Random) -> bytes:
    if "" in parts:
        return _mutated(parts[""], rng)
    if rng.random() < 0.3:
        return _mutated(_zipped(parts), rng)
    name = rng.choice([*parts, *(name for name in parts if "sheet" in name for _ in range(8))])
    return _zipped(parts | {name: _mutated(parts[name], rng)})


def outcome(path: Path) -> str:
    try:
        with open_export(path) as export:
            for fact in export.facts:
                if isinstance(fact, Report):
                    assert 0 <= fact.puzzle < 100_000, fact
                    assert fact.score in GAMES[fact.game].scoring.scores, fact
                    assert fact.grid is None or grid_agrees(fact.grid, fact.score), fact
                    assert fact.posted_at is None or fact.posted_at.tzinfo, fact
    except UserError:
        return "refused"
    return "read"


class _TooSlow(BaseException):
    """Not an Exception, so that no reader can take it for a damaged file."""


def _give_up(*_: object) -> None:
    raise _TooSlow


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGPROF, _give_up)
    rng, originals, tally = random.Random(options.seed), samples(), Counter[str]()
    with TemporaryDirectory() as folder:
        path = Path(folder, "export")
        for _ in range(options.files):
            path.write_bytes(damaged(rng.choice(originals), rng))
            signal.setitimer(signal.ITIMER_PROF, SECONDS_A_FILE)
            try:
                tally[outcome(path)] += 1
            except (Exception, _TooSlow) as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                kind = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
                if not tally[kind]:
                    print(kind, str(error)[:100], path.rename(Path(mkdtemp(), "export")))
                tally[kind] += 1
            signal.setitimer(signal.ITIMER_PROF, 0)
    print(dict(tally))
    sys.exit(bool(tally.keys() - {"read", "refused"}))


if __name__ == "__main__":
    main()
