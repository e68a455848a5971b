"""The club word: each server's seed and day, and the games in play."""
