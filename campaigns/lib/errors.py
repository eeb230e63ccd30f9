class Refused(Exception):
    """Input that Tablescreen will not act on. The message names the cause, for the user to read."""


class TooFast(Refused):
    """More actions than any table makes."""
