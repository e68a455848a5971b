"""Errors whose message is meant for the person who asked."""


class UserError(Exception):
    """Says in one plain sentence what is wrong and what to do."""
