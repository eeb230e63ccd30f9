"""The Referee's random tables, as values. "Table" alone means the one that people sit at."""
