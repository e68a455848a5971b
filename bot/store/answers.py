"""The answers to closed puzzles, shared by every group."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import select

from bot.store.database import Database, execute_many
from bot.store.tables import answers
from stats.wordle.puzzles import last_closed


def known_answers(database: Database) -> dict[int, str]:
    with database.read() as connection:
        rows = connection.execute(select(answers).order_by(answers.c.puzzle))
        return {row.puzzle: row.word for row in rows}


def save_answers(database: Database, words: Mapping[int, str], now: datetime) -> int:
    """Store or correct answers, and return how many were new. A live one is never kept."""
    closed = last_closed(now)
    rows = [(puzzle, word) for puzzle, word in words.items() if 0 <= puzzle <= closed]
    with database.write() as connection:
        known = set(connection.scalars(select(answers.c.puzzle)))
        execute_many(
            connection,
            "INSERT INTO answers (puzzle, word) VALUES (?, ?)"
            " ON CONFLICT (puzzle) DO UPDATE SET word = excluded.word",
            rows,
        )
    return sum(puzzle not in known for puzzle, _ in rows)
