"""The entry point: gathers the commands, and turns an error into one plain line."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from bot.model.errors import UserError

_SECTIONS = {
    "Hosting": ("demo", "run", "backups", "answers"),
    "Standings": ("standings", "daily"),
    "Luck and the check": ("streaks", "check", "luck"),
    "Words": ("words", "difficulty", "club"),
    "The record": ("files", "admin"),
}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"birdie {version('birdie-bot')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Options that come before any command."""


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Wordle results for a group: luck, skill, or something else?",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for heading, names in _SECTIONS.items():
        for name in names:
            for command in import_module(f"bot.cli.commands.{name}").app.registered_commands:
                command.rich_help_panel = heading
                app.registered_commands.append(command)
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows pipes cannot take emoji otherwise
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads slow small sums on a busy host
    gc.set_threshold(50_000)  # loading libraries and rows makes many objects and little garbage
    atexit.register(gc.freeze)  # spares a last collection over every library's objects
    try:
        build_app()(arguments, prog_name="birdie")
    except (UserError, OSError) as error:
        from bot.cli.terminal import printable

        print(printable(str(error)), file=sys.stderr)
        sys.exit(1)
