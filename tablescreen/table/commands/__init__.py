"""The Command box: its commands, a subject to a file, and the order in which they are tried."""
