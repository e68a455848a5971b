"""Boards, figures and matches for the games other than Wordle, and for all games together."""
