"""A whole campaign as one file, and a whole SQLite database as another."""
