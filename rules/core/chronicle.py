"""A chronicle: its edition, its mode, its house rules and its clock."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from rules.basics.model import Model

EditionName = Literal["v5", "v20"]
Span = Literal["turn", "scene", "night", "session"]


class HouseRule(StrEnum):
    OVERFLOW_KEEPS_EFFECT = "Overflow keeps the effect"
    WILLPOWER_RESISTS_OVERFLOW = "Willpower resists overflow"
    REROLL_EVERY_CHECK = "Reroll every check"
    BLUSH_BY_HUMANITY = "Blush by Humanity"
    CELERITY_PAST_LIMIT = "Celerity past the limit"
    BOOK_HEALING = "Book healing"
    NIGHTLY_BLOOD = "Nightly blood"


class Chronicle(Model):
    id: int = 0
    server: int = 0
    name: str = ""
    edition: EditionName
    strict: bool = False
    house_rules: frozenset[HouseRule] = frozenset()
    locked_sheets: bool = False
    plain_text: bool = False

    storytellers: frozenset[int] = frozenset()
    storyteller_roles: frozenset[int] = frozenset()
    log_channel: int | None = None
    log_lost: bool = False  # the log stopped working, and no Storyteller has been told yet

    night: int = 1
    session: int = 1
    conflicts: dict[int, int] = Field(default_factory=dict)  # channel: the number of its turn
    conflict_ids: dict[int, int] = Field(default_factory=dict)  # channel: what began it

    def conflict_in(self, channel: int) -> int | None:
        """Tells one conflict in a channel from the next."""
        return self.conflict_ids.get(channel, 0) if channel in self.conflicts else None

    @property
    def mode(self) -> str:
        return "Strict" if self.strict else "Casual"
