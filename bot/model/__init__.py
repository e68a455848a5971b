"""The vocabulary that the rest of the bot shares."""
