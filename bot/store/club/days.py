"""The club's day: which word is in play, and the end of one that no longer is.

It follows the group's day but never goes back, so no change of time zone reopens a word.
A game keeps the time that it had when it began, so none cuts a game short.
"""

import secrets
from contextlib import suppress
from datetime import datetime

from sqlalchemy import Connection, select

from bot.games.others.club import CLUB
from bot.model.facts import Person, Report, Source
from bot.model.keys import PlayerKey
from bot.model.record import Group
from bot.model.times import from_millis, to_millis
from bot.store.database import Database, UnavailableError, fetch
from bot.store.groups import group_by_id, lock_group
from bot.store.recording.recorder import Recorder
from bot.store.results.load import GROUPS
from bot.store.tables import club_games, club_seeds, groups, players
from stats.club.schedule import MOST_DAYS, club_words
from stats.wordle.puzzles import MISS, live_puzzles

_OPEN_DAY = "SELECT puzzle FROM club_seeds WHERE group_id = ?"
_UNFINISHED = """SELECT player_id, key, puzzle, ends_at FROM club_games
    JOIN players ON id = player_id WHERE group_id = ? AND NOT finished"""
_LEFT = f"{_UNFINISHED} AND puzzle <> ? AND ends_at <= ?"
_SPENT = (
    select(club_games.c.player_id, club_games.c.puzzle)
    .join(players)
    .join(club_seeds, club_seeds.c.group_id == players.c.group_id)
    .where(club_games.c.finished, club_games.c.puzzle != club_seeds.c.puzzle)
)


def open_day(connection: Connection, group: Group, now: datetime) -> int:
    """Return the day whose word can be begun, in a transaction that holds the group's lock.

    The first call makes the group's seed. Games left unfinished on other days become misses.
    """
    if (stored := _stored_day(connection, group.id)) is None:
        day = group.today(now)
        row = {"group_id": group.id, "first_puzzle": day, "puzzle": day, "entrants": ()}
        connection.execute(club_seeds.insert(), row | {"seed": secrets.token_hex(32)})
    elif (day := _day_after(stored, group, now)) != stored:
        ours = club_seeds.update().where(club_seeds.c.group_id == group.id)
        connection.execute(ours.values(puzzle=day, entrants=()))
    if left := fetch(connection, _LEFT, group.id, day, to_millis(now)):
        recorder = Recorder(connection, group.id, now)
        for player_id, key, puzzle, ends_at in left:
            at = from_millis(ends_at - 1)  # on time, however long the bot was away
            recorder.add(club_report(Person(PlayerKey(key)), puzzle, MISS, None, at))
            game = club_games.update().filter_by(player_id=player_id, puzzle=puzzle)
            connection.execute(game.values(finished=True))
        recorder.flush()
    return day


def turn_club_day(database: Database, group: Group, now: datetime) -> None:
    """Bring a group's club word up to date, if it has one. It writes about once a day."""
    with database.read() as connection:
        if (day := _stored_day(connection, group.id)) is None:
            return
        left = fetch(connection, _LEFT, group.id, day, to_millis(now))
    if left or _day_after(day, group, now) != day:
        # A full or read-only database can still answer. The word then stays secret for longer.
        with suppress(UnavailableError), database.write() as connection:
            lock_group(connection, group.id)
            open_day(connection, group_by_id(connection, group.id), now)


def end_club_days(database: Database, now: datetime) -> None:
    """Bring every group up to date, and erase the guesses of days that are over from all files."""
    entered = select(club_seeds.c.group_id).where(club_seeds.c.entrants != frozenset())
    in_play = select(players.c.group_id).join(club_games).union(entered)
    with database.read() as connection:
        playing = [
            Group(*row) for row in connection.execute(GROUPS.where(groups.c.id.in_(in_play)))
        ]
    if not playing:
        return
    for group in playing:
        turn_club_day(database, group, now)
    with database.read() as connection:
        spent = connection.execute(_SPENT).all()
    if spent:
        with suppress(UnavailableError):
            with database.write() as connection:
                for game in spent:
                    connection.execute(club_games.delete().filter_by(**game._asdict()))
            database.scrub(rewrite=True)


def past_word(database: Database, group_id: int, puzzle: int) -> str | None:
    """Return a day's word once nobody can play it any more, and None until then."""
    query = "SELECT 1 FROM club_seeds WHERE group_id = ? AND first_puzzle <= ? AND puzzle > ?"
    with database.read() as connection:
        over = fetch(connection, query, group_id, puzzle, puzzle)
        if not over or fetch(connection, f"{_UNFINISHED} AND puzzle = ?", group_id, puzzle):
            return None
        return word_of(connection, group_id, puzzle)


def word_of(connection: Connection, group_id: int, puzzle: int) -> str:
    """Return a day's word, which may be a secret. Nothing else reads the seed."""
    query = "SELECT seed, first_puzzle FROM club_seeds WHERE group_id = ?"
    ((seed, first),) = fetch(connection, query, group_id)
    return club_words(seed, (puzzle - first) % MOST_DAYS + 1)[-1]


def club_report(person: Person, puzzle: int, score: int, grid: str | None, at: datetime) -> Report:
    """Return a game's result as a fact. One that was left unfinished has no grid."""
    return Report(person, puzzle, score, grid=grid, source=Source.APP, posted_at=at, game=CLUB.id)


def _stored_day(connection: Connection, group_id: int) -> int | None:
    return next((day for (day,) in fetch(connection, _OPEN_DAY, group_id)), None)


def _day_after(stored: int, group: Group, now: datetime) -> int:
    # A day that has begun nowhere on Earth came from a wrong clock, and must not hold up the game.
    return max(stored, group.today(now)) if stored in live_puzzles(now) else group.today(now)
