"""A draw in words and rows."""
