"""What V5 adds to each part of a character."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.basics import limits
from rules.basics.model import Model
from rules.core.events import Fact, fact
from rules.core.parts import Dots, Name, Sheet, State
from rules.core.pool import Pool, Term
from rules.core.standing import Now, Standing
from rules.v5.dice.open_roll import OpenRoll
from rules.v5.sheet.lasting import LASTING, Active

MAX_HUNGER = 5
LONGEST_TRACK = 25
MOST_INJURIES = 10
Boxes = Annotated[int, Field(ge=0, le=50)]
Extra = Annotated[int, Field(ge=-LONGEST_TRACK, le=LONGEST_TRACK)]


class Power(Model):
    id: Name
    discipline: Name
    level: int = Field(ge=1, le=5)
    cost: int = Field(ge=0, le=limits.ROUSE_CHECKS)
    terms: tuple[Term, ...] = Field(default=(), max_length=limits.DICE)  # of its pool
    modifier: int = Field(default=0, ge=-limits.DICE, le=limits.DICE)

    @property
    def pool(self) -> Pool | None:
        if not (self.terms or self.modifier):
            return None
        return Pool(terms=self.terms, modifier=self.modifier)

    @property
    def numbers(self) -> Fact:
        cost = fact("checks", count=self.cost) if self.cost else fact("free")
        key = "numbers_with_pool" if self.pool else "numbers"
        return fact(key, discipline=self.discipline, level=self.level, cost=cost, pool=self.pool)


Powers = Annotated[tuple[Power, ...], Field(max_length=limits.POWERS)]


def _listed(value: object) -> object:
    """Sheet text gives them as `auspex/celerity/potence`."""
    if not isinstance(value, str):
        return value
    return [name.strip() for name in value.replace(",", "/").split("/") if name.strip()]


class V5Sheet(Sheet):
    bane: Name = ""  # if not the clan's own
    in_clan: Annotated[tuple[Name, ...], BeforeValidator(_listed)] = Field(
        default=(), max_length=limits.NAME_LENGTH
    )
    potency: Dots = 0
    predator: Name = ""
    powers: Powers = ()
    extra_health: Extra = 0  # boxes beyond what the Attributes give
    extra_willpower: Extra = 0


class V5State(State):
    hunger: int = Field(default=0, ge=0, le=MAX_HUNGER)
    stains: Dots = 0
    health_superficial: Boxes = 0
    health_aggravated: Boxes = 0
    willpower_superficial: Boxes = 0
    willpower_aggravated: Boxes = 0
    compulsion: Name = ""
    resonance: Name = ""
    injuries: tuple[Name, ...] = Field(default=(), max_length=MOST_INJURIES)
    active: tuple[Active, ...] = Field(default=(), max_length=len(LASTING))
    unmendable: Boxes = 0  # Superficial Health that stays until the scene ends


class V5Standing(Standing):
    mend_booked_on: int | None = None  # a night
    forgotten: Powers = ()  # as they last were, so that none can come back cheaper unseen


class V5Now(Now):
    open_roll: OpenRoll | None = None
