"""Results in and out of files."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import GroupOption, JsonOption, now, open_database, show

app = typer.Typer()


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, metavar="FILE...")],
    group: GroupOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add results from Discord, WhatsApp or Telegram exports, or spreadsheets."""
    from rich.markup import escape

    from bot.cli.terminal import printable, progress_bar
    from bot.reports.admin.imported import import_report
    from bot.store.admin.importing import import_files

    with open_database() as database, progress_bar() as bar:
        tasks = {
            file: bar.add_task(escape(printable(file.name)), total=file.stat().st_size)
            for file in files
        }
        outcome = import_files(
            database,
            files,
            group,
            now(),
            lambda file, done: bar.update(tasks[file], completed=done),
        )
    show(import_report(outcome), as_json=as_json)


@app.command()
def export(group: GroupOption = None) -> None:
    """Write the group's results to standard output as CSV."""
    from bot.store.admin.exporting import export_group
    from bot.store.groups import find_group

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # the CSV writer ends its own lines
    with open_database() as database:
        export_group(database, find_group(database, group).id, sys.stdout)
