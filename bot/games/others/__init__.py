"""The games other than Wordle. Each `Game` in a module here is found by the registry."""
