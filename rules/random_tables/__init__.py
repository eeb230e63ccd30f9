"""Keeping the Referee's random tables. The engine rolls on them."""
