"""The messages of Discord's official Wordle app, which is undocumented: nothing is guessed."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count

from bot.games.scoring import guesses_of
from bot.games.shares import ShareFinder
from bot.games.wordle.app.picture import lone_game, with_picture
from bot.games.wordle.game import WORDLE
from bot.model.facts import Fact, Person, Report, Sighting, Skipped, Source, Summary, SummaryLine
from bot.model.message import Message
from bot.model.numbers import number_in
from stats.wordle.puzzles import MISS, grid_score, live_puzzles

NOT_UNDERSTOOD = "a message of the Wordle app was not understood"
NO_TEXT = "a message of the Wordle app has no text (exports leave out its /share results)"

_PLAYING = re.compile(r"(.{1,200}) (?:(is|was)|are|were) playing")
_STREAK = re.compile(
    r"\W*Your group is on an? (\d{1,2}[,.]\d{3}|\d{1,5})[ -]day streak.{0,80}yesterday.s results.*"
)
_NOBODY = re.compile(r"\W*Nobody got yesterday.s Wordle[^@<]*(.*)", re.S)
_SCORE_LINE = re.compile(r"(?::crown:)?[^\w@<]*([1-6X])/6[\\*]*:\** *((?:<@|@).*)")
_BETWEEN_PEOPLE = re.compile(r"\s(?=@\S|<@!?\d)")
_MENTION = re.compile(r"<@!?([0-9]{1,19})>")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_SHARES = ShareFinder([WORDLE])
_IDS_END = 2**63
_MOST_PIECES = 11  # a nickname of 32 characters holds " @x" no more than ten times


def read_app_message(message: Message, picture: bytes | None) -> list[Fact]:
    """Return what a message of the app says, and what its picture shows if that is given."""
    # A nickname can say anything, so the forms that carry names are tried before a /share.
    text = message.text.strip()
    if playing := _PLAYING.fullmatch(text):
        alone = bool(playing[2])
        sightings = _sightings(message, _unescape(playing[1]), alone=alone)
        return sightings + (_finished_game(message, picture) if alone and picture else [])
    if nobody := _NOBODY.fullmatch(text):
        people = nobody[1].removesuffix("🌞").removesuffix(":sun_with_face:")
        return [_summary(message, [(MISS, line) for line in people.split("\n")], None, picture)]
    heading, *lines = text.split("\n")
    if streak := _STREAK.fullmatch(heading):
        matches = [_SCORE_LINE.fullmatch(line) for line in lines if "@" in line]
        scored = [(guesses_of(match[1]), match[2]) for match in matches if match]
        facts: list[Fact] = []
        if scored:
            facts.append(_summary(message, scored, number_in(streak[1]), picture))
        if not scored or not all(matches):
            facts.append(Skipped(NOT_UNDERSTOOD, message.where))
        return facts
    if message.launcher and (shared := _SHARES.facts(message, message.launcher, Source.APP)):
        return shared
    return [Skipped(NOT_UNDERSTOOD if text else NO_TEXT, message.where)]


def is_playing(message: Message) -> bool:
    """Say whether the app's message is of the kind "Ann is playing"."""
    return _PLAYING.fullmatch(message.text.strip()) is not None


def has_useful_picture(message: Message) -> bool:
    """Say whether the app's message is a summary, or the game of one known player."""
    if playing := _PLAYING.fullmatch(message.text.strip()):
        return bool(playing[2] and message.launcher)
    return any(isinstance(fact, Summary) for fact in read_app_message(message, None))


def _finished_game(message: Message, picture: bytes) -> list[Fact]:
    puzzle, grid = lone_game(picture) or (0, "")
    times = filter(None, (message.posted_at, message.edited_at))
    # The first time that fits is the same in every later version of the message.
    played_at = next((at for at in times if puzzle in live_puzzles(at)), None)
    if not (message.launcher and played_at and (score := grid_score(grid))):
        return []
    report = Report(message.launcher, puzzle, score, grid=grid, source=Source.APP)
    return [report._replace(message_id=message.id, posted_at=played_at)]


def _unescape(name: str) -> str:
    return _ESCAPE.sub(r"\1", name).strip()


def _sightings(message: Message, names: str, *, alone: bool) -> list[Fact]:
    """Nothing says that the launcher is named first, so among several only their own name tells."""
    launcher = message.launcher
    if launcher is None:
        return []
    at = message.edited_at or message.posted_at
    if alone:
        launcher = launcher._replace(name=names)
    named = alone or launcher.name in re.split(", and |, | and ", names)
    return [Sighting(launcher, at, current=named, in_app=named)]


def _summary(
    message: Message, scored: list[tuple[int, str]], streak: int | None, picture: bytes | None
) -> Summary:
    roll = _Roll(message)
    found = [(person, score) for score, text in scored for person in roll.people(text)]
    times_named = Counter(person for person, _ in found)
    strangers = map(Person.unknown, count(1))
    lines = tuple(
        SummaryLine(person if person and times_named[person] == 1 else next(strangers), score)
        for person, score in found
    )
    summary = Summary(
        lines,
        message.posted_at,
        streak,
        channel_id=message.channel_id,
        message_id=message.id,
        edited_at=message.edited_at,
    )
    return with_picture(summary, picture) if picture else summary


class _Roll:
    """Who is meant by each `<@id>` and `@Name` of one message. None is someone unknown."""

    def __init__(self, message: Message) -> None:
        self.by_key = {person.key: person for person in message.mentions}
        self.rendered: dict[str, Person | None] = {}
        if message.rendered_mentions:
            for person in self.by_key.values():
                written = f"@{person.name}"
                self.rendered[written] = None if written in self.rendered else person
            self.rendered.setdefault("@Unknown", None)

    def people(self, text: str) -> Iterator[Person | None]:
        pieces = [piece.strip() for piece in _BETWEEN_PEOPLE.split(text)]
        start = 0
        while start < len(pieces):
            # An exported nickname may itself hold " @", so the longest that fits is taken.
            for end in range(min(len(pieces), start + _MOST_PIECES), start, -1):
                if (written := " ".join(pieces[start:end])) in self.rendered:
                    yield self.rendered[written]
                    break
            else:
                yield from self._person(written)
            start = end

    def _person(self, written: str) -> Iterator[Person | None]:
        if (mention := _MENTION.match(written)) and int(mention[1]) < _IDS_END:
            person = Person.discord(int(mention[1]))
            yield self.by_key.get(person.key, person)
        elif written.startswith("@") and (name := _unescape(written[1:])):
            yield Person.named(name)
        elif written.startswith("<@"):
            yield None
