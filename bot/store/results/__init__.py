"""The results that the facts give."""
