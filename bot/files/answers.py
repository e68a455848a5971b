"""Past answers, from the newspaper's unofficial feed or from a file."""

import asyncio
import json
import logging
import re
from collections.abc import AsyncIterator, Container
from datetime import datetime
from pathlib import Path

import aiohttp

from bot.files.text.tables import read_columns
from bot.model.errors import UserError
from bot.model.options import parse_puzzle
from stats.wordle.puzzles import date_of, last_closed

log = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0
TIMEOUT_SECONDS = 10.0
MOST_FAILURES_IN_A_ROW = 5
_LONGEST_REPLY = 10_000
_WORD = re.compile("[A-Za-z]{5}")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def missing_puzzles(known: Container[int], now: datetime) -> list[int]:
    """Return the closed puzzles with no answer, newest first.

    The feed serves future dates too. A bot that never asks for a live answer cannot leak one.
    """
    return [puzzle for puzzle in range(last_closed(now), -1, -1) if puzzle not in known]


async def fetch_answers(
    url: str, known: Container[int], now: datetime
) -> AsyncIterator[tuple[int, str]]:
    """Yield missing answers one by one, and give up quietly on a feed that keeps failing."""
    failures = 0
    async with aiohttp.ClientSession(
        timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
        headers={"User-Agent": "birdie-bot"},
        raise_for_status=True,
    ) as session:
        for asked, puzzle in enumerate(missing_puzzles(known, now)):
            await asyncio.sleep(PAUSE_SECONDS if asked else 0)
            try:
                body = await _get(session, f"{url.rstrip('/')}/{date_of(puzzle)}.json")
                word = parse_reply(body, puzzle)
            except (aiohttp.ClientError, TimeoutError, ValueError) as error:
                failures += 1
                if failures == MOST_FAILURES_IN_A_ROW:
                    log.info("The answer feed is failing: %s", str(error) or "timed out")
                    return
            else:
                failures = 0
                yield puzzle, word


async def _get(session: aiohttp.ClientSession, url: str) -> bytes:
    body = b""
    async with session.get(url) as response:
        async for chunk in response.content.iter_chunked(_LONGEST_REPLY):
            body += chunk
            if len(body) > _LONGEST_REPLY:
                raise ValueError("the reply is too long")
    return body


def parse_reply(body: bytes, puzzle: int) -> str:
    """Return the answer, or raise ValueError unless the reply is for this very puzzle."""
    try:
        reply = json.loads(body)
    except RecursionError:
        reply = None
    match reply:
        case {"solution": str(word), "print_date": printed} if _WORD.fullmatch(word):
            if printed == str(date_of(puzzle)) and reply.get("days_since_launch", puzzle) == puzzle:
                return word.lower()
    raise ValueError(f"the reply holds no answer for {date_of(puzzle)}")


def read_answers(path: Path) -> dict[int, str]:
    """Read a `puzzle,word` table. A row with no word is left out; any other fault is refused."""
    words: dict[int, str] = {}
    for line, row in read_columns(path, ["puzzle", "word"], ["date"]):
        if not row["word"]:
            continue
        try:
            puzzle, word = _answer_in(row)
            if words.setdefault(puzzle, word) != word:
                raise UserError(f"Puzzle {puzzle} already has another word. Keep one of them.")
        except UserError as error:
            raise UserError(f"Line {line} of {path.name}: {error}") from None
    return words


def _answer_in(row: dict[str, str]) -> tuple[int, str]:
    puzzle = parse_puzzle(row["puzzle"].removesuffix(".0"))
    if not _WORD.fullmatch(row["word"]):
        raise UserError("The word must be five letters from A to Z.")
    # Some lists count from 1, which would put every answer on the wrong day.
    if (dated := _ISO_DATE.match(row["date"])) and parse_puzzle(dated[0]) != puzzle:
        raise UserError(f"Puzzle {puzzle} was on {date_of(puzzle)}, not {dated[0]}.")
    return puzzle, row["word"].lower()
