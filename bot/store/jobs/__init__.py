"""What the scheduled jobs keep and delete."""
