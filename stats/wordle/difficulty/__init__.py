"""How hard an answer is, and the study of why."""
