"""What V5 adds to each part of a character."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from rules.model.base import Model
from rules.model.events import Condition, Fact, Gauge, fact
from rules.model.offers import Offer
from rules.model.pool import Part, Pool, Term
from rules.model.sheet import Dots, Name, Now, Sheet, Standing, State
from rules.model.traits import REALMS, TraitId
from rules.text import limits
from rules.text.catalogues import Catalogue, Named, Row, Several, refers_to
from rules.v5.dice import V5OpenRoll
from rules.v5.traits import TRAITS


class QuestionId(StrEnum):
    """Something that only the table can know, which a button or a menu under a reply asks.

    The values are stored, and are part of the buttons' addresses.
    """

    RAVNOS_BURNS = "burns"
    TZIMISCE_FRAYS = "frays"
    GANGREL_FEATURES = "features"
    MALKAVIAN_CHOOSES_POOLS = "afflicts"
    MALKAVIAN_IS_AFFLICTED = "affliction"
    ENTERED_UNINVITED = "tolls"
    ATTACKED_AN_ELDER = "attacked_an_elder"
    CRISIS_OF_FAITH = "bestial_toll"
    POWER_COSTS_WILLPOWER = "willpower"
    POWER_COSTS_STAINS = "stains"


# The questions that are answered from a menu, each with its choices.
AMONG: dict[str, tuple[str, ...]] = {
    QuestionId.GANGREL_FEATURES: tuple(TRAITS.of_sort("attribute")),
    QuestionId.MALKAVIAN_CHOOSES_POOLS: tuple(REALMS),
}
# The questions that arise only if the roll was lost.
ON_A_LOSS = (
    QuestionId.MALKAVIAN_CHOOSES_POOLS,
    QuestionId.MALKAVIAN_IS_AFFLICTED,
    QuestionId.CRISIS_OF_FAITH,
)


class Questions(Model):
    """The questions under one reply. They block nothing, and last until dawn or the next ones."""

    id: int  # of the reply that they are under
    secret: int | None = None
    asked: tuple[Part, ...] = ()  # each question, with its amount

    def offers(self) -> list[Offer]:
        return [
            Offer(
                question,
                amount,
                is_price=True,
                needs_win=(False,) if question in ON_A_LOSS else (),
                among=AMONG.get(question, ()),
            )
            for question, amount in self.asked
        ]


PHYSICAL = ("strength", "dexterity", "stamina")


class Lasting(Row):
    id: Annotated[str, refers_to("powers")]
    lasts: Literal["scene", "until_ended"]
    excludes: Several[Annotated[str, refers_to("lasting")]] = ()
    reserve: TraitId = ""  # the trait that gives it points to spend, if it runs out
    takes_form: bool = False
    meaning: str

    @property
    def ends_with_scene(self) -> bool:
        return self.lasts == "scene"


LASTING = {row.id: row for row in Catalogue(Lasting, "rules.v5", "lasting")}


class Active(Model):
    """A lasting power that is at work."""

    id: Name
    left: Dots = 0  # of its reserve
    form: dict[Name, Dots] = Field(default_factory=dict, max_length=len(PHYSICAL))

    @field_validator("id")
    @classmethod
    def _require_a_lasting_power(cls, power: str) -> str:
        if power not in LASTING:
            raise ValueError("not a power that lasts")
        return power

    @property
    def condition(self) -> Condition:
        return Condition("active_with_reserve" if self.left else "active", self.id, self.left)


MAX_HUNGER = 5
LONGEST_TRACK = 25
MOST_INJURIES = 10
HIGHEST_LEVEL = 5
HIGHEST_DIFFICULTY = 20
# Each kind of rite, with its Discipline.
RITES = {"ritual": "blood_sorcery", "ceremony": "oblivion", "formula": "thin_blood_alchemy"}
Boxes = Annotated[int, Field(ge=0, le=50)]
Extra = Annotated[int, Field(ge=-LONGEST_TRACK, le=LONGEST_TRACK)]


class InjuryRow(Named):
    """A line of the table of crippling injuries."""

    highest: int = Field(ge=1)  # the highest total that gives it
    lasts: bool = False
    meaning: str


INJURIES = Catalogue(InjuryRow, "rules.v5", "injuries")


class V5Power(Model):
    id: Name
    discipline: Name
    level: int = Field(ge=1, le=HIGHEST_LEVEL)
    cost: int = Field(ge=0, le=limits.ROUSE_CHECKS)
    terms: tuple[Term, ...] = Field(default=(), max_length=limits.DICE)  # of its pool
    modifier: int = Field(default=0, ge=-limits.DICE, le=limits.DICE)
    rite: Literal["", "ritual", "ceremony", "formula"] = ""
    difficulty: int = Field(default=0, ge=0, le=HIGHEST_DIFFICULTY)  # 0 if it has none
    willpower: Dots = 0
    stains: Dots = 0

    @property
    def pool(self) -> Pool | None:
        if not (self.terms or self.modifier):
            return None
        return Pool(terms=self.terms, modifier=self.modifier)

    @property
    def numbers(self) -> Fact:
        """Return the Discipline, level, cost, pool and difficulty, as a sheet lists them."""
        kind, pool = self.rite or self.discipline, self.pool
        key = "numbers_with_pool" if pool else "numbers"
        numbers = fact(key, discipline=kind, level=self.level, cost=self.price, pool=pool)
        if self.difficulty:
            return fact("numbers_with_difficulty", numbers=numbers, difficulty=self.difficulty)
        return numbers

    @property
    def discipline_and_level(self) -> Fact:
        kind = self.rite or self.discipline
        return fact("discipline_and_level", discipline=kind, level=self.level)

    @property
    def price(self) -> Fact:
        costs = []
        if self.cost:
            costs.append(fact("checks", count=self.cost))
        if self.willpower:
            costs.append(fact("willpower_to_pay", count=self.willpower))
        if self.stains:
            costs.append(fact("stains_to_pay", count=self.stains))
        return fact("all_to_pay", costs=tuple(costs)) if costs else fact("free")


Powers = Annotated[tuple[V5Power, ...], Field(max_length=limits.POWERS)]


def _rites_last(powers: tuple[V5Power, ...]) -> tuple[V5Power, ...]:
    """Sort the rites after the powers, as a sheet prints them."""
    return tuple(sorted(powers, key=lambda power: bool(power.rite)))


def _split_names(value: object) -> object:
    """Split text such as `auspex/celerity/potence` into a list of names."""
    if not isinstance(value, str):
        return value
    return [name.strip() for name in value.replace(",", "/").split("/") if name.strip()]


class V5Sheet(Sheet):
    affliction: Name = ""  # the realm of the pools that a bane takes dice from
    bane: Name = ""  # if not the clan's own
    in_clan: Annotated[tuple[Name, ...], BeforeValidator(_split_names)] = Field(
        default=(), max_length=limits.NAME_LENGTH
    )
    potency: Dots = 0
    predator: Name = ""
    powers: Annotated[Powers, AfterValidator(_rites_last)] = ()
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
    features: tuple[Name, ...] = Field(default=(), max_length=9)  # Attributes that a bane lowers
    afflicted: bool = False


class V5Standing(Standing):
    ambition_in: int = 0  # the last session for which an Ambition healed them
    desire_in: int = 0  # the last session in which a Desire did
    blush_until: int = 0  # the last night of one that outlasts its first
    features_until: int = 0  # the last night that they show
    scarred: bool = False  # a merit has turned this scene's first hit on Willpower
    weeks_blood: tuple[int, int] = (0, 0)  # the night that a Herd recovers, and what it has given
    herd_recovers_for: tuple[tuple[int, int], ...] = ()  # others in the coterie, in their nights
    mend_booked_on: int | None = None  # a night
    forgotten: Powers = ()  # as they last were, so that none can come back cheaper unseen


class V5Now(Now):
    questions: Questions | None = None
    open_roll: V5OpenRoll | None = None


class Track(NamedTuple):
    """A Health or Willpower track, with its boxes and its wounds."""

    id: str
    size: int
    superficial: int
    aggravated: int

    @property
    def undamaged(self) -> int:
        return self.size - self.superficial - self.aggravated

    @property
    def is_full(self) -> bool:
        return self.undamaged <= 0

    @property
    def is_destroyed(self) -> bool:
        return self.aggravated >= self.size

    def marked(self, harm: str, amount: int) -> "Track":
        """Return the track with more damage.

        Empty boxes fill first. After that, any point turns a Superficial box Aggravated.
        """
        fits = min(amount, self.undamaged)
        if harm == "aggravated":
            filled = self._replace(aggravated=self.aggravated + fits)
        else:
            filled = self._replace(superficial=self.superficial + fits)
        worsened = min(amount - fits, filled.superficial)
        return filled._replace(
            superficial=filled.superficial - worsened, aggravated=filled.aggravated + worsened
        )

    def healed(self, *, superficial: int = 0, aggravated: int = 0) -> "Track":
        return self._replace(
            superficial=max(0, self.superficial - superficial),
            aggravated=max(0, self.aggravated - aggravated),
        )

    def cut_to_size(self) -> "Track":
        aggravated = min(self.aggravated, self.size)
        superficial = min(self.superficial, self.size - aggravated)
        return self._replace(superficial=superficial, aggravated=aggravated)

    @property
    def fields(self) -> dict[str, int]:
        """Return the track's wounds as the character's fields store them."""
        return {
            f"{self.id}_superficial": self.superficial,
            f"{self.id}_aggravated": self.aggravated,
        }

    def gauge(self) -> Gauge:
        wounds = (("superficial", self.superficial), ("aggravated", self.aggravated))
        return Gauge(self.id, self.superficial + self.aggravated, self.size, wounds)


class Potency(NamedTuple):
    """A row of the Blood Potency table."""

    surge_dice: int
    mends: int
    power_bonus: int
    rerolls_up_to: int  # the highest level of power whose Rouse Check is rerolled
    bane: int
    animal_blood: Literal["full", "half", "none"]  # and bagged blood
    less_per_human: int
    lowest_hunger: int  # without a kill


POTENCY = (
    Potency(1, 1, 0, 0, 0, "full", 0, 1),  # Blood Potency 0
    Potency(2, 1, 0, 1, 2, "full", 0, 1),  # 1
    Potency(2, 2, 1, 1, 2, "half", 0, 1),  # 2
    Potency(3, 2, 1, 2, 3, "none", 0, 1),  # 3
    Potency(3, 3, 2, 2, 3, "none", 1, 1),  # 4
    Potency(4, 3, 2, 3, 4, "none", 1, 2),  # 5
    Potency(4, 3, 3, 3, 4, "none", 2, 2),  # 6
    Potency(5, 3, 3, 4, 5, "none", 2, 2),  # 7
    Potency(5, 4, 4, 4, 5, "none", 2, 3),  # 8
    Potency(6, 4, 4, 5, 6, "none", 2, 3),  # 9
    Potency(6, 5, 5, 5, 6, "none", 3, 3),  # 10
)

# The lowest and highest Blood Potency of each generation. Thinner blood has none.
BY_GENERATION = {
    13: (1, 3),
    12: (1, 3),
    11: (1, 4),
    10: (1, 4),
    9: (2, 5),
    8: (2, 6),
    7: (3, 7),
    6: (3, 8),
    5: (4, 9),
    4: (5, 10),
}


def highest_potency(generation: int) -> int:
    return BY_GENERATION.get(max(generation, 4), (0, 0))[1]
