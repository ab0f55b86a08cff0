"""A chronicle: its edition, its mode, its house rules and its clock."""

from typing import Literal

from pydantic import Field

from rules.basics.model import Model
from rules.core.chronicles.calendar import Calendar, XpCaps
from rules.core.chronicles.joining import Joining
from rules.core.chronicles.writing import Writing

EditionName = Literal["v5", "v20"]
Span = Literal["turn", "scene", "night", "session"]


class Conflict(Model):
    id: int  # tells it from the next one in its channel
    night: int  # that it began on
    turn: int = 1
    board: int = 0  # the message that is kept up to date
    drawn: int = 0  # a checksum of what that shows


class Unsettled(Model):
    """An attack or a contest whose dice have fallen, and wait for a reroll or a Keep."""

    prompt: int
    sort: Literal["attack", "contest"]
    channel: int
    in_conflict: bool
    message: int = 0  # its board, once that has been sent


class Chronicle(Model):
    id: int = 0
    server: int = 0
    name: str = ""
    edition: EditionName
    strict: bool = False
    house_rules: frozenset[str] = frozenset()
    locked_sheets: bool = False
    plain_text: bool = False
    language: str = "en"
    language_since: int = 0  # the occasion that last changed it

    storytellers: frozenset[int] = frozenset()
    storyteller_roles: frozenset[int] = frozenset()
    log_channel: int | None = None
    log_lost: bool = False  # the log stopped working, and no Storyteller has been told yet

    calendar: Calendar = Calendar()
    xp_caps: XpCaps = XpCaps()
    joining: Joining = Joining()
    writing: Writing = Writing()

    night: int = 1
    session: int = 1
    conflicts: dict[int, Conflict] = Field(default_factory=dict)  # by channel
    unsettled: tuple[Unsettled, ...] = ()  # oldest first

    @property
    def mode(self) -> str:
        return "strict" if self.strict else "casual"

    @property
    def dawn_ends_scenes(self) -> bool:
        """Otherwise each character keeps a night of their own, which may not be this `night`."""
        return self.calendar.nights == "storyteller"

    def conflict_in(self, channel: int) -> int | None:
        conflict = self.conflicts.get(channel)
        return conflict.id if conflict else None

    def scene_began(self, channel: int) -> int:
        """The earliest night of a channel's scene. One with a conflict outlasts any dawn."""
        if not self.dawn_ends_scenes:
            return 1
        conflict = self.conflicts.get(channel)
        return conflict.night if conflict else self.night
