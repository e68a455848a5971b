"""Running the bot."""

import logging

import typer

from bot.cli.common import open_database
from bot.clock import system_clock
from bot.model.errors import UserError

app = typer.Typer()


@app.command()
def run() -> None:
    """Start the Discord bot."""
    from bot.discord_app import client
    from bot.settings import load_settings

    settings = load_settings()
    token = settings.token.get_secret_value().strip()
    if not token:
        raise UserError("Put the bot's token in .env as DISCORD_TOKEN=…, or try birdie demo.")
    if not (token.isascii() and token.isprintable()):
        raise UserError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(logging.INFO)
    with open_database() as database:
        database.check_writable()
        client.run(settings, database, system_clock)
