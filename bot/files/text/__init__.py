"""Bytes as lines, rows, cells and dates."""
