"""The leaderboard, a player's figures and head to head."""
