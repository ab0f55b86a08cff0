"""Powers that last. `data/lasting.csv` says for how long, and `data/modifiers.csv` what they do."""

from typing import NamedTuple

from pydantic import Field, field_validator

from rules.basics.glossary import catalogue, several
from rules.basics.model import Model
from rules.core.events import Condition
from rules.core.sheets.parts import Dots, Name

PHYSICAL = ("strength", "dexterity", "stamina")


class Lasting(NamedTuple):
    ends_with_scene: bool
    excludes: tuple[str, ...]
    reserve: str  # the trait that gives it points to spend, if it runs out
    takes_form: bool


LASTING = {
    row["id"]: Lasting(
        row["lasts"] == "scene", several(row["excludes"]), row["reserve"], bool(row["takes_form"])
    )
    for row in catalogue("rules.v5", "lasting")
}


class Active(Model):
    """A lasting power that is at work."""

    id: Name
    left: Dots = 0  # of its reserve
    form: dict[Name, Dots] = Field(default_factory=dict, max_length=len(PHYSICAL))

    @field_validator("id")
    @classmethod
    def _lasts(cls, power: str) -> str:
        if power not in LASTING:
            raise ValueError("not a power that lasts")
        return power

    @property
    def condition(self) -> Condition:
        return Condition("active_with_reserve" if self.left else "active", self.id, self.left)
