"""Commands that refit the numbers that Birdie ships."""
