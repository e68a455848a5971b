"""Replies to members about their own results."""
