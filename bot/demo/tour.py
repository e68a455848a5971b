"""The generated chat, read into a scratch database and asked the usual questions."""

from contextlib import closing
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
from bot.model.periods import Period
from bot.model.record import Record
from bot.reports.check.check import check_report
from bot.reports.daily.golf import golf_report
from bot.reports.reply import Reply, Section
from bot.reports.standings.leaderboard import leaderboard
from bot.reports.standings.player import player_stats
from bot.reports.standings.versus import versus
from bot.reports.streaks.streaks import streaks_report
from bot.reports.wording import day_text, percent
from bot.store.database import Database
from bot.store.groups import create_group
from bot.store.recording.recorder import record_facts
from bot.store.results.load import load_record


class Tour:
    def __init__(self) -> None:
        self._chat = generate_chat()
        self._record = record = _read(self._chat)
        self._expert = record.find(HONEST_EXPERT.name)
        self._cheat = record.find(PLANTED_CHEAT.name)
        self._replies = {
            "leaderboard": leaderboard(record, now=NOW, period=Period.ALL),
            "stats": player_stats(record, now=NOW, player=self._expert),
            "streaks": streaks_report(record, NOW),
            "check": check_report(record, self._chat.answers),
        }

    def to_print(self) -> list[Reply]:
        in_full = check_report(self._record, self._chat.answers, player=self._cheat)
        opening = replace(in_full, blocks=in_full.blocks[:2], footer=None)
        return [self._introduction(), *self._replies.values(), opening, self._conclusion()]

    def to_draw(self) -> dict[str, Reply]:
        return self._replies | {
            "versus": versus(self._record, player=self._expert, rival=self._cheat),
            "golf": golf_report(
                self._record, NOW, puzzle=PUZZLES[-1] - self._record.group.golf_holes
            ),
        }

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
        verdicts = {row["player"]: row["verdict"] for row in self._replies["check"].data["players"]}
        expert, cheat = HONEST_EXPERT.name, PLANTED_CHEAT.name
        lines = [
            f"{expert} was the honest expert. The check's verdict: {verdicts[expert]}.",
            f"{cheat} looked the answer up on {percent(PLANTED_CHEAT.peeks)} of days "
            f"from {day_text(FIRST_PEEK)}. The check's verdict: {verdicts[cheat]}.",
        ]
        footer = "Nothing was kept. For your own group: birdie import FILE, or birdie run."
        return Reply("What was planted", [Section(None, lines)], footer)


def _read(chat: Chat) -> Record:
    facts = (fact for message in chat.messages for fact in read_message(message))
    with (
        TemporaryDirectory() as folder,
        closing(Database.open(f"sqlite:///{folder}/demo.db")) as database,
    ):
        with database.write() as connection:
            group_id = create_group(connection, "Demo Club")
        record_facts(database, group_id, facts, NOW)
        return load_record(database, group_id)
