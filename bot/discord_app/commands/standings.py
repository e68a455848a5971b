"""/leaderboard, /stats and /versus."""

import re
from functools import partial
from typing import Any, Self, cast

import discord
from discord import app_commands, ui

from bot.discord_app.base import BirdieBot, BirdieCog, pick_player, show, suggest_players
from bot.discord_app.ui.errors import explain
from bot.model.periods import Period
from bot.model.record import Record
from bot.reports.questions.standings import Measure
from bot.reports.reply import Reply
from bot.reports.standings.leaderboard import leaderboard
from bot.reports.standings.player import player_stats
from bot.reports.standings.versus import versus

_BY_NAME = "Or a player by name, such as one from an imported file"


class PageButton(
    ui.DynamicItem[ui.Button[ui.View]],
    template=r"board:(?P<period>[a-z-]+):(?P<by>[a-z]+):(?P<page>\d+):(?P<label>\w+)",
):
    """Its id says all that it needs, so it works after a restart."""

    def __init__(self, period: str, by: str, page: int, label: str) -> None:
        super().__init__(ui.Button(label=label, custom_id=f"board:{period}:{by}:{page}:{label}"))
        self.build = partial(leaderboard, period=Period(period), by=Measure(by), page=page)

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(match["period"], match["by"], int(match["page"]), match["label"])

    async def callback(self, interaction: discord.Interaction) -> None:
        bot = cast(BirdieBot, interaction.client)
        try:
            await interaction.response.defer()
            reply, rendered = await bot.report(interaction, partial(self.build, now=bot.clock()))
            await show(interaction, rendered, _page_buttons(reply))
        except Exception as error:  # discord.py gives dynamic items no error handler
            await explain(interaction, error)


def _page_buttons(reply: Reply) -> ui.View | None:
    if reply.pages == 1:
        return None
    targets = {"First": 1, "Back": reply.page - 1, "Next": reply.page + 1, "Last": reply.pages}
    view = ui.View(timeout=None)
    for label, page in targets.items():
        if reply.pages > 2 or label in ("Back", "Next"):
            button = PageButton(reply.data["period"], reply.data["by"], page, label)
            button.item.disabled = page == reply.page or not 1 <= page <= reply.pages
            view.add_item(button)
    return view


def _choices(kind: type[Period | Measure]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=each.label.capitalize(), value=each.value) for each in kind]


class Standings(BirdieCog):
    async def cog_load(self) -> None:
        self.bot.add_dynamic_items(PageButton)

    @app_commands.command(description="See who leads the group")
    @app_commands.describe(
        period="This month, unless you choose",
        by="Average, unless you choose. Strokes gained allows for hard days",
        page="The page to start on",
    )
    @app_commands.choices(period=_choices(Period), by=_choices(Measure))
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: str | None = None,
        by: str = Measure.AVERAGE.value,
        page: app_commands.Range[int, 1] = 1,
    ) -> None:
        span = Period(period) if period else None
        build = partial(leaderboard, now=self.bot.clock(), period=span, by=Measure(by), page=page)
        await self.answer(interaction, build, buttons=_page_buttons)

    @app_commands.command(description="A player's scores, rates, streaks and handicap")
    @app_commands.describe(member="You, unless you choose", name=_BY_NAME)
    @app_commands.autocomplete(name=suggest_players)
    async def stats(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        name: str | None = None,
    ) -> None:
        def build(record: Record) -> Reply:
            player = pick_player(record, member or interaction.user, name)
            return player_stats(record, now=self.bot.clock(), player=player)

        await self.answer(interaction, build)

    @app_commands.command(description="Two players, on the days that both played")
    @app_commands.describe(
        rival="The most frequent opponent, unless you choose",
        member="Who faces the rival: you, unless you choose",
        rival_name="Or the rival by name, such as one from an imported file",
        name=_BY_NAME,
    )
    @app_commands.autocomplete(rival_name=suggest_players, name=suggest_players)
    async def versus(
        self,
        interaction: discord.Interaction,
        rival: discord.User | None = None,
        member: discord.User | None = None,
        rival_name: str | None = None,
        name: str | None = None,
    ) -> None:
        def build(record: Record) -> Reply:
            player = pick_player(record, member or interaction.user, name)
            if not (rival or rival_name):
                return versus(record, player=player)
            other = pick_player(record, rival or interaction.user, rival_name)
            return versus(record, player=player, rival=other)

        await self.answer(interaction, build)
