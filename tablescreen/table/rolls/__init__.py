"""From what the Referee asks for to a roll in the log."""
