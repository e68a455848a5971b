"""Replies to admins and hosts."""
