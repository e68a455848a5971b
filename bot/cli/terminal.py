"""A reply as the terminal shows it."""

import json
import re
from pathlib import Path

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
            console.out("\n".join(map(printable, block.lines(gap=2))), highlight=False)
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
