"""The generated chat, read into a scratch database and asked the usual questions."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from tempfile import TemporaryDirectory

from bot.demo.chat import (
    FIRST_PEEK,
    HONEST_EXPERT,
    MEMBERS,
    NOW,
    PLANTED_CHEAT,
    PUZZLES,
    Chat,
    generate_chat,
)
from bot.games.chat import read_message
from bot.model.spans import ALL_TIME
from bot.reports.asking import Asking, answer
from bot.reports.grades.grading import Grading
from bot.reports.questions.check import GroupCheck, PlayerCheck
from bot.reports.questions.daily import Golf
from bot.reports.questions.standings import Leaderboard, Stats, Versus
from bot.reports.questions.streaks import GroupStreaks
from bot.reports.reply import Reply, Section
from bot.reports.standings.leaderboard import leaderboard
from bot.reports.standings.player import player_stats
from bot.reports.standings.versus import versus
from bot.reports.wording import day_text, percent
from bot.store.answers import save_answers
from bot.store.groups import create_group
from bot.store.migrate import open_database
from bot.store.recording.recorder import record_facts
from bot.store.results.load import load_record


class Tour:
    def __init__(self) -> None:
        self._chat = generate_chat()
        with _read(self._chat) as asking:
            self._ask(asking)

    def _ask(self, asking: Asking) -> None:
        self._record = record = load_record(asking.database, asking.group.id)
        self._expert = record.find(HONEST_EXPERT.name)
        self._cheat = record.find(PLANTED_CHEAT.name)
        self._replies = {
            "leaderboard": leaderboard(Leaderboard(ALL_TIME), asking),
            "stats": player_stats(Stats(self._expert.id), asking),
            "streaks": answer(GroupStreaks(), asking),
            "check": answer(GroupCheck(), asking),
        }
        self._in_full = answer(PlayerCheck(self._cheat.id), asking)
        self._match = versus(Versus(self._expert.id, self._cheat.id), asking)
        self._golf = answer(Golf(PUZZLES[-1] - asking.group.golf_holes), asking)
        self._cases = [Grading(asking).case(each) for each in (self._expert, self._cheat)]

    def to_print(self) -> list[Reply]:
        opening = replace(self._in_full, blocks=self._in_full.blocks[:2], footer=None)
        return [self._introduction(), *self._replies.values(), opening, self._conclusion()]

    def to_draw(self) -> dict[str, Reply]:
        return self._replies | {"versus": self._match, "golf": self._golf}

    def _introduction(self) -> Reply:
        messages = self._chat.messages
        story = [
            f"This group is generated: {len(MEMBERS)} simulated players, {len(PUZZLES)} days, "
            "made-up answers.",
            "One is an honest expert. Another looks some answers up. Can you tell which?",
            f"Birdie found {len(self._record.rows):,} results in their {len(messages):,} messages.",
        ]
        sample = Section(f"The first, from {messages[0].author.name}", messages[0].text.split("\n"))
        return Reply("Birdie demo", [Section(None, story), sample])

    def _conclusion(self) -> Reply:
        verdicts = {case.player.name: case.verdict for case in self._cases}
        expert, cheat = HONEST_EXPERT.name, PLANTED_CHEAT.name
        lines = [
            f"{expert} was the honest expert. The check's verdict: {verdicts[expert]}.",
            f"{cheat} looked the answer up on {percent(PLANTED_CHEAT.peeks)} of days "
            f"from {day_text(FIRST_PEEK)}. The check's verdict: {verdicts[cheat]}.",
        ]
        footer = "Nothing was kept. For your own group: birdie import FILE, or birdie run."
        return Reply("What was planted", [Section(None, lines)], footer)


@contextmanager
def _read(chat: Chat) -> Iterator[Asking]:
    facts = (fact for message in chat.messages for fact in read_message(message))
    with (
        TemporaryDirectory() as folder,
        closing(open_database(f"sqlite:///{folder}/demo.db")) as database,
    ):
        with database.write() as connection:
            group_id = create_group(connection, "Demo Club")
        record_facts(database, group_id, facts, NOW)
        save_answers(database, chat.answers, NOW)
        with Asking(database, load_record(database, group_id).group, NOW, admin=True) as asking:
            yield asking
