"""The table's kinds of entry, one to a file, each with exactly what players are told of it."""
