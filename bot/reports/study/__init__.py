"""Studies of past answers. They need SciPy, and only the terminal asks for them."""
