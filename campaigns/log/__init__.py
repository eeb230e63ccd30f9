"""The two logs: writing, reading, and telling others that there is news."""
