"""The club word: its board, and what other replies say of it."""
