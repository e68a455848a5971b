"""The club word: its schedule, and how a player's scores in it compare with their Wordle."""
