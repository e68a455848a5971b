"""What every bot would import on starting, done once in the process that they are forked from."""

import tests.support.standin.process  # noqa: F401
from bot.discovery import modules_in

for package in ("bot.cli.commands", "bot.discord_app", "bot.reports", "bot.store"):
    modules_in(package)
