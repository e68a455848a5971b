"""How good a guess is, and whole strategies."""
