from secrets import SystemRandom

from rules.engine.dice import roller

server_die = roller(SystemRandom())
"""Every die that Tablescreen rolls comes from the operating system's generator."""
