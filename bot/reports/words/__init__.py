"""Openers, letters, difficulty and the study."""
