"""birdie leaderboard, stats and versus."""

from typing import Annotated

import typer

from bot.cli import common
from bot.cli.common import ChartOption, GroupOption, JsonOption, open_record, show
from bot.model.periods import Period
from bot.reports.questions.standings import Measure

app = typer.Typer()
PlayerArgument = Annotated[str, typer.Argument(help="A player's name or Discord id.")]


@app.command()
def leaderboard(
    period: Annotated[
        Period | None, typer.Option(help="This month by default, or all if it has no results.")
    ] = None,
    by: Annotated[Measure, typer.Option(help="What to rank by.")] = Measure.AVERAGE,
    group: GroupOption = None,
    as_json: JsonOption = False,
    chart: ChartOption = None,
) -> None:
    """Rank the group."""
    from bot.reports.standings.leaderboard import leaderboard

    reply = leaderboard(open_record(group), now=common.now(), period=period, by=by)
    show(reply, as_json=as_json, chart=chart)


@app.command()
def stats(
    player: PlayerArgument,
    group: GroupOption = None,
    as_json: JsonOption = False,
    chart: ChartOption = None,
) -> None:
    """Show a player's scores, rates, streaks and handicap."""
    from bot.reports.standings.player import player_stats

    record = open_record(group)
    reply = player_stats(record, now=common.now(), player=record.find(player))
    show(reply, as_json=as_json, chart=chart)


@app.command()
def versus(
    player: PlayerArgument,
    rival: Annotated[str | None, typer.Argument(help="By default, the most frequent.")] = None,
    group: GroupOption = None,
    as_json: JsonOption = False,
    chart: ChartOption = None,
) -> None:
    """Compare two players on the days that both played."""
    from bot.reports.standings.versus import versus

    record = open_record(group)
    reply = versus(record, player=record.find(player), rival=record.find(rival) if rival else None)
    show(reply, as_json=as_json, chart=chart)
