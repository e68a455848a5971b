"""What the bot does on a timer."""
