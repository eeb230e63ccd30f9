"""The limits that the manual states. Input past one is refused by name."""

NAME_LENGTH = 100
NOTE_LENGTH = 10_000
COMMAND_LENGTH = 200
CHARACTERS = 500
CLASSES = 200
TASKS = 1_000
TRAITS = 50
DICE = 100
DIE_SIDES = 1_000
UPLOAD_BYTES = 2 * 2**20
ARCHIVE_BYTES = 200 * 2**20
