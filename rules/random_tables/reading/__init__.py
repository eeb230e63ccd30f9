"""Reading a random table as people write it. `reader.read_table` is the way in."""
