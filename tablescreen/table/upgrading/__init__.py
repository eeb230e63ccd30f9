"""Converts what release 0.1.0 stored, in its database or in an archive, to standing entries."""
