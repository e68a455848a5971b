"""Today, golf and the recap."""
