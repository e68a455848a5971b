"""A reply as the terminal shows it."""

import json
import re
from pathlib import Path

import rich.table
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from bot.model.errors import UserError
from bot.reports.reply import Reply, Table

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def print_reply(reply: Reply) -> None:
    console = Console(highlight=False)
    console.print(Text(printable(reply.title), "bold green"))
    for block in reply.blocks:
        console.print()
        if block.heading:
            console.print(Text(printable(block.heading), "bold"))
        if isinstance(block, Table):
            console.print(_table(block))
        else:
            for line in block.lines:
                console.print(Text(printable(line)))
    if reply.footer:
        console.print()
        console.print(Text(printable(reply.footer), "dim"))


def progress_bar() -> Progress:
    """Draw on standard error, and only where a person is watching."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def print_json(reply: Reply) -> None:
    print(json.dumps(reply.data() if callable(reply.data) else reply.data, allow_nan=False))


def save_chart(reply: Reply, path: Path) -> None:
    if reply.chart is None:
        raise UserError("There is nothing to chart for this answer.")
    path.write_bytes(reply.chart.draw())


def _table(table: Table) -> rich.table.Table:
    drawn = rich.table.Table(box=None, pad_edge=False, show_header=any(table.columns))
    for column, side in zip(table.columns, table.align.ljust(len(table.columns), ">"), strict=True):
        heading = Text(printable(column))
        drawn.add_column(heading, justify="left" if side == "<" else "right", overflow="fold")
    for row in table.rows:
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    return drawn
