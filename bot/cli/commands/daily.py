"""`birdie today`, `birdie golf` and `birdie recap`."""

from typing import Annotated

import typer

from bot.cli.common import ChartOption, GroupOption, JsonOption, now, open_record, show
from bot.model.options import parse_puzzle

app = typer.Typer()
DayOption = Annotated[
    str | None, typer.Option(help="A date such as 2025-03-01, or a puzzle number.")
]


@app.command()
def today(group: GroupOption = None, as_json: JsonOption = False) -> None:
    """Show who has played today, the standings, and who is still out."""
    from bot.reports.daily.today import today_report

    show(today_report(open_record(group), now()), as_json=as_json)


@app.command()
def golf(
    day: DayOption = None,
    group: GroupOption = None,
    as_json: JsonOption = False,
    chart: ChartOption = None,
) -> None:
    """Show this round of Wordle golf, or the one that holds --day."""
    from bot.reports.daily.golf import golf_report

    reply = golf_report(open_record(group), now(), puzzle=parse_puzzle(day) if day else None)
    show(reply, as_json=as_json, chart=chart)


@app.command()
def recap(
    day: DayOption = None,
    group: GroupOption = None,
    as_json: JsonOption = False,
    chart: ChartOption = None,
) -> None:
    """Show the recap of yesterday, or of --day. Nothing is posted."""
    from bot.reports.daily.recap import recap_report

    reply = recap_report(open_record(group), now(), puzzle=parse_puzzle(day) if day else None)
    show(reply, as_json=as_json, chart=chart)
