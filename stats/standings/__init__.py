"""Rankings, strokes gained, head to head and golf."""
