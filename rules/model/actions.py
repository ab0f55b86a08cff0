"""What can be done to a character, as data.

These are the actions that both editions have, each with a rule of its own. Any other action is
declared beside its one rule.
"""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from rules.model.base import Model
from rules.model.pool import Part
from rules.text import limits
from rules.text.tidying import tidy

Words = Annotated[str, AfterValidator(tidy)]
Mode = Literal["take half", "automatic win", "one-roll combat"]
# An edition's own kinds of damage, and then causes, whose kind depends on the victim.
Harm = Literal[
    "superficial", "aggravated", "bashing", "lethal", "blade", "bullet", "fire", "sunlight"
]
TrackName = Literal["health", "willpower"]
Role = Literal["attack", "fight_back", "dodge"]
Stance = Literal["engaged", "ranged", "closing", "other"]


class Action(Model):
    ID: ClassVar[str]  # what it is stored as
    # A character who acts wakes first, must be able to move, and enters the scene.
    ACTS: ClassVar[bool] = False
    EDITS_SHEET: ClassVar[bool] = False  # barred to players while sheets are locked
    MOVES_CLOCK: ClassVar[bool] = False  # nothing is undone across it
    CLOSES_ROLL: ClassVar[bool] = True  # after it, the last roll cannot be rerolled
    PAYS_DEBTS: ClassVar[bool] = True  # any check that is owed is rolled before it
    WHILE_UNCONSCIOUS: ClassVar[bool] = False  # someone else can do it for them
    NEEDS_WAKEFULNESS: ClassVar[bool] = False  # barred to the helpless, though it does not act
    WHILE_RETIRED: ClassVar[bool] = False

    secret: bool = False
    # Harm from someone else, or the price of something already had. Only a Storyteller undoes it.
    imposed: bool = False

    @property
    def acts(self) -> bool:
        return self.ACTS


class Spend(Action):
    """A use of blood that may be too big for one turn."""

    over_turns: bool = False  # then it takes as many as it needs


class Held(Model):
    """The place that a roll was given in its turn, ahead of its dice. With no plan it is whole."""

    number: int = 0
    plan: tuple[int, ...] = ()  # the dice set aside for each action of a split pool
    began: float | None = None  # that turn
    used: dict[str, int] = Field(default_factory=dict)  # in it so far


class Roll(Spend):
    ID, ACTS = "roll", True
    pool: str = ""
    difficulty: int | None = None
    hidden_difficulty: bool = False
    surge: Words = ""
    willpower: bool = False
    mode: Mode | None = None
    note: Words = ""
    subject: str = ""  # the id of what it is for, such as a hunt
    against: str = ""  # the other side of a contest or an attack
    perceived: tuple[Part, ...] = ()  # what that side offers to a power that perceives them
    role: Role | None = None
    extra: tuple[Part, ...] = ()  # dice that a fight adds or takes
    harder: tuple[Part, ...] = ()  # what a fight adds to a V20 difficulty
    held: Held | None = None
    power: Words = ""
    checks: int | None = Field(default=None, ge=0, le=limits.ROUSE_CHECKS)
    potency_reroll: bool = False


class Hold(Action):
    """A roll that waits for someone's answer takes its place in the turn now."""

    ID, ACTS = "hold", True
    roll: Roll


class FollowUp(Action):
    """Taking up one of the offers under a roll."""

    ID, CLOSES_ROLL, PAYS_DEBTS = "follow_up", False, False
    imposed: bool = True
    roll: int
    choice: str
    dice: tuple[int, ...] = ()


class Blush(Spend):
    ID, ACTS = "blush", True


class Wake(Action):
    ID = "wake"


class Mend(Spend):
    ID = "mend"
    damage: Harm | None = None
    cancel: bool = False
    levels: int = Field(default=1, ge=1)

    @property
    def acts(self) -> bool:
        """Return False for booking a mend or cancelling one, which spends nothing yet."""
        return not self.cancel and self.damage != "aggravated"


class Feed(Action):
    ID, ACTS, WHILE_UNCONSCIOUS = "feed", True, True
    source: Words = ""
    amount: int | None = Field(default=None, ge=1)
    resonance: Words = ""
    drawn_by_others: int = 0  # this week, from a Herd that the coterie shares
    others_nights: tuple[tuple[int, int], ...] = ()  # its other members, on the personal clock


class Damage(Action):
    ID = "damage"
    amount: int = Field(ge=0)
    kind: Harm
    track: TrackName = "health"
    soak: bool = True
    halve: bool = True
    armour: int | None = Field(default=None, ge=0)  # in place of what is worn
    exact: bool = False  # marked as it is given, with nothing to add to it or lessen it


class Blow(Action):
    """What the winner of a fight does to the loser. Each edition adds what the winner brings."""

    ID, CLOSES_ROLL = "blow", False
    imposed: bool = True
    attacker: str = ""
    by_npc: bool = False
    margin: int = 0
    track: TrackName = "health"
    kind: Harm
    flat: bool = False  # the weapon's rating is all the damage
    aimed: tuple[Part, ...] = ()  # the damage dice that a V20 called shot adds
    stakes_at: int = 0  # the damage that would stake a vampire, for a stake to the heart
    board: int = 0  # the fight that it is struck in

    @property
    @abstractmethod
    def force(self) -> int:
        """Return the damage, or the dice of damage, before any margin."""


class Frenzy(Action):
    ID, ACTS = "frenzy", True
    kind: Words = ""
    difficulty: int | None = None


class Remorse(Action):
    ID = "remorse"


class JoinConflict(Action):
    ID = "join_conflict"
    stance: Stance | None = None

    @property
    def acts(self) -> bool:
        """Return True for rolling initiative, and False for taking a stance."""
        return self.stance is None


class Learn(Action):
    ID, EDITS_SHEET = "learn", True
    power: Words
    discipline: Words = ""
    level: int | None = None
    cost: int | None = None  # Rouse Checks in V5, and blood in V20
    pool: str | None = None
    difficulty: int | None = None  # 0 for none of its own
    willpower: int | None = None
    stains: int | None = None  # V5's
    primary: bool | None = None  # whether a V20 path is the one that rises with its Discipline


class Forget(Action):
    ID, EDITS_SHEET = "forget", True
    power: Words
