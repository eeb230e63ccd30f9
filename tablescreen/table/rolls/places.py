"""Where a roll is made."""

from uuid import UUID, uuid5

from campaigns.lib.values import Value


class Place(Value):
    """A feature, a room, or somewhere that the Referee has only named."""

    id: UUID
    name: str
    public_name: str = ""
    room: UUID | None = None
    step: UUID | None = None


def room_of_prepared(uuid: UUID) -> UUID:
    """The entries of 0.1.0 name no room, so how this is derived must never change."""
    return uuid5(uuid, "room")
