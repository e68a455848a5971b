"""The daily games: how each is numbered, read, scored and shown."""
