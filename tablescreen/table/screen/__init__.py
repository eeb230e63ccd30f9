"""What the table screen shows, and what its controls ask for."""
