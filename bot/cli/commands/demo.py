"""`birdie demo`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import common

app = typer.Typer()


@app.command()
def demo(
    pictures: Annotated[
        Path | None, typer.Option(file_okay=False, help="Save the charts in this folder.")
    ] = None,
) -> None:
    """Try Birdie on a generated group. Needs no token and keeps nothing."""
    from bot.cli.terminal import print_reply, save_chart
    from bot.demo.tour import open_tour

    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
    with open_tour(common.now()) as tour:
        for reply in tour.to_print():
            print_reply(reply)
            print(f"\n{'─' * 40}\n")
        if pictures:
            for name, reply in tour.to_draw().items():
                save_chart(reply, pictures / f"{name}.png")
            print(f"The charts are in {pictures}.")
