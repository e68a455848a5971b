"""What can be asked, as plain data, so that any reply can lead to any other."""
