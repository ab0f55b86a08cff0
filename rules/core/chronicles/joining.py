"""What a play-by-post chronicle asks for. All of it is off until then."""

from rules.basics.model import Model


class Joining(Model):
    approval_channel: int | None = None
    characters_each: int | None = None  # for a player
    hunts_a_night: int | None = None
