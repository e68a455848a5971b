"""The terminal's commands. Each module has an `app`, which `main` lists."""
