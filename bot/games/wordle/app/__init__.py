"""The messages and pictures of Discord's official Wordle app."""
