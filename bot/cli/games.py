"""The option that chooses a game. Pass it to `game_id`."""

from typing import Annotated

import typer

GameOption = Annotated[
    str, typer.Option("--game", metavar="ID", help="Such as connections or mini, or all.")
]
