"""Everything that can be done to a character, as data. An edition's rules give each a meaning."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field

from rules.basics import limits
from rules.basics.model import Model
from rules.basics.tidying import tidy
from rules.core.character import Character, Kind
from rules.core.chronicle import Span

Words = Annotated[str, AfterValidator(tidy)]
Mode = Literal["take half", "automatic win", "one-roll combat"]
Harm = Literal["superficial", "aggravated", "bashing", "lethal", "fire", "sunlight"]
TrackName = Literal["health", "willpower"]
Stance = Literal["engaged", "ranged", "closing", "other"]


class Action(Model):
    # A character who acts wakes first, must be able to move, and enters the scene.
    ACTS: ClassVar[bool] = False
    EDITS_SHEET: ClassVar[bool] = False  # barred to players while sheets are locked
    MOVES_CLOCK: ClassVar[bool] = False  # nothing is undone across it
    CLOSES_ROLL: ClassVar[bool] = True  # after it, the last roll cannot be rerolled

    secret: bool = False

    @property
    def acts(self) -> bool:
        return self.ACTS


class Roll(Action):
    ACTS = True
    pool: str = ""
    difficulty: int | None = None
    hidden_difficulty: bool = False
    surge: Words = ""
    willpower: bool = False
    mode: Mode | None = None
    note: Words = ""
    power: Words = ""
    checks: int | None = Field(default=None, ge=0, le=limits.ROUSE_CHECKS)


class FollowUp(Action):
    """Taking up one of the offers under a roll."""

    CLOSES_ROLL = False
    roll: int
    choice: str
    dice: tuple[int, ...] = ()


class Rouse(Action):
    ACTS = True
    count: int = Field(default=1, ge=1, le=limits.ROUSE_CHECKS)
    level: int | None = None
    forced: bool = False
    reason: Words = ""


class SpendBlood(Action):
    ACTS = True
    amount: int = Field(ge=1)
    reason: Words = ""


class Boost(Action):
    ACTS = True
    attribute: Literal["strength", "dexterity", "stamina"]
    dots: int = Field(default=1, ge=1)


class Celerity(Action):
    ACTS = True
    actions: int = Field(default=1, ge=1)


class Blush(Action):
    ACTS = True


class Wake(Action):
    pass


class Mend(Action):
    damage: Harm | None = None
    cancel: bool = False

    @property
    def acts(self) -> bool:
        """Booking a mend, or cancelling one, spends nothing yet."""
        return not self.cancel and self.damage != "aggravated"


class Feed(Action):
    ACTS = True
    source: Words = ""
    amount: int | None = Field(default=None, ge=1)
    resonance: Words = ""


class Damage(Action):
    amount: int = Field(ge=0)
    kind: Harm
    track: TrackName = "health"
    soak: bool = True
    halve: bool = True
    armour: int = Field(default=0, ge=0)


class Blow(Action):
    """What one side of a contest does to the other, should it win."""

    CLOSES_ROLL = False
    attacker: str = ""
    by_npc: bool = False
    weapon: int = 0
    kind: Harm
    track: TrackName = "health"
    margin: int = 0
    force: int = 0  # what the attacker's own strength adds


class Frenzy(Action):
    ACTS = True
    kind: Words = ""
    difficulty: int | None = None


class Stain(Action):
    count: int = Field(default=1, ge=1)


class Remorse(Action):
    pass


class Resonance(Action):
    pass


class Compulsion(Action):
    pass


class Injury(Action):
    pass


class Edit(Action):
    EDITS_SHEET = True
    text: str = ""
    pasted: bool = False  # copied from notes, where a dash only separates
    replaces: tuple[str, ...] = ()  # traits that the text lists in full, so one left out is gone
    confirmed: bool = False  # unknown names are custom traits
    values: dict[str, Words] = Field(default_factory=dict)  # from options or a form, by name


class Create(Edit):
    name: Words
    kind: Kind | None = None
    player: int | None


class Import(Action):
    EDITS_SHEET = True
    sheet: Character
    source: str
    keep: frozenset[str] = frozenset()  # what the file cannot know better than the sheet
    remarks: tuple[str, ...] = ()
    new: bool = False


class WriteStory(Action):
    CLOSES_ROLL = False
    EDITS_SHEET = True
    parts: dict[str, str]


class Learn(Action):
    EDITS_SHEET = True
    power: Words
    discipline: Words = ""
    level: int | None = None
    cost: int | None = None
    pool: str | None = None


class Forget(Action):
    EDITS_SHEET = True
    power: Words


class Rename(Action):
    CLOSES_ROLL = False
    EDITS_SHEET = True
    name: Words


class Retire(Action):
    pass


class Restore(Action):
    EDITS_SHEET = True


class Transfer(Action):
    EDITS_SHEET = True
    player: int | None


class SaveMacro(Action):
    CLOSES_ROLL = False
    name: Words
    roll: Roll


class DeleteMacro(Action):
    CLOSES_ROLL = False
    name: Words


class AwardXp(Action):
    CLOSES_ROLL = False
    amount: int
    reason: Words = ""


class SpendXp(Action):
    trait: Words
    level: int | None = None
    cost: int | None = None


class JoinConflict(Action):
    stance: Stance | None = None

    @property
    def acts(self) -> bool:
        """Initiative is a roll. Taking a stance is not."""
        return self.stance is None


class LeaveConflict(Action):
    CLOSES_ROLL = False
    MOVES_CLOCK = True


class EndTurn(Action):
    """One character's own turn ends."""

    CLOSES_ROLL = False
    MOVES_CLOCK = True


class PassTime(Action):
    """The Storyteller moves the clock."""

    CLOSES_ROLL = False
    MOVES_CLOCK = True
    span: Span


class Undo(Action):
    entry: int = 0  # in the ledger
    what: str = ""
    fields: dict[str, Any] = Field(default_factory=dict)  # as they were before it
    roller: int | None = None  # of a secret roll, whose undoing is as secret
    private: bool = False


ACTIONS: dict[str, type[Action]] = {
    name: value
    for name, value in list(globals().items())
    if isinstance(value, type) and issubclass(value, Action)
}
