"""Which day each of the app's summaries is about."""
