"""`birdie schedule`."""

from typing import Annotated

import typer

from bot.cli import common
from bot.model.errors import UserError
from bot.reports.reply import Reply, Section

app = typer.Typer()


@app.command()
def schedule(
    seed: Annotated[str, typer.Option(help="Any text. A server's own seed is never shown.")],
    days: Annotated[int, typer.Option(help="How many days, up to 100,000.")] = 30,
    as_json: common.JsonOption = False,
) -> None:
    """List the club words that a seed gives, day by day."""
    from stats.club.schedule import MOST_DAYS, club_words

    if not 1 <= days <= MOST_DAYS:
        raise UserError(f"--days is from 1 to {MOST_DAYS:,}.")
    words = club_words(seed, days)
    lines = [f"{day:>{len(str(days))}} {word}" for day, word in enumerate(words, 1)]
    reply = Reply("Club words, by day", [Section(None, lines)], data={"words": words})
    common.show(reply, as_json=as_json)
