"""From messages, live or in history, to the store."""
