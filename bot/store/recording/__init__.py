"""Writing facts, and how far each server has been read."""
