"""Making a roll again with a fact changed."""
