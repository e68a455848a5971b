"""`/opener` and `/word`. Advice on a next guess would solve today's puzzle, so it is not here."""

from typing import Literal

import discord
from discord import app_commands

from bot.discord_app.base import BirdieCog
from bot.games.wordle.guesses import parse_guesses
from bot.model.errors import UserError
from bot.model.record import Record
from bot.reports.reply import Reply
from bot.reports.words.opener import MEASURES, opener_report
from bot.reports.words.word import LONGEST_TEXT, word_report
from bot.store.answers import known_answers
from stats.wordle.guessing.measures import GuessMeasure

MOST_WORDS = 10


class Words(BirdieCog):
    @app_commands.command(description="Compare first guesses, or see the best")
    @app_commands.describe(
        words="Such as: adieu crane. Two to four are also scored as a set",
        by="What to rank by; information if left out",
        pool="The original 2,315 answers, or the 2,309 that NYT kept",
    )
    @app_commands.choices(
        by=[app_commands.Choice(name=name, value=str(by)) for by, name in MEASURES.items()]
    )
    async def opener(
        self,
        interaction: discord.Interaction,
        words: app_commands.Range[str, 1, LONGEST_TEXT] = "",
        by: str = GuessMeasure.BITS.value,
        pool: Literal[2315, 2309] = 2315,
    ) -> None:
        guesses = parse_guesses(words)
        if len(guesses) > MOST_WORDS:
            raise UserError(f"I can compare up to {MOST_WORDS} words at a time.")
        await self.answer_without_record(
            interaction, lambda: opener_report(guesses, pool=pool, by=GuessMeasure(by))
        )

    @app_commands.command(description="How hard is a word, or a past puzzle?")
    @app_commands.describe(word="A word, or a past puzzle's number or date; the latest if left out")
    async def word(
        self,
        interaction: discord.Interaction,
        word: app_commands.Range[str, 1, LONGEST_TEXT] | None = None,
    ) -> None:
        def build(record: Record) -> Reply:
            answers = known_answers(self.bot.database)
            texts = [word] if word else []
            return word_report(record, self.bot.clock(), texts=texts, answers=answers)

        await self.answer(interaction, build)
