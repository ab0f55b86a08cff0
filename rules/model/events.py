"""What a rule reports: facts, with no wording. Each event is one embed, and stays in the ledger."""

from abc import abstractmethod
from enum import StrEnum
from typing import ClassVar, NamedTuple

from pydantic import Field

from rules.model.base import Model
from rules.model.pool import Part, Pool


class Fact(Model):
    """One small thing that a rule reports. `bot/render/words` has a sentence for each id."""

    id: str
    values: dict[str, "Value"] = Field(default_factory=dict)


class Gauge(NamedTuple):
    """A tracker as it stands: Hunger 2 of 5, or a track of 7 boxes with its wounds."""

    id: str
    value: int
    size: int = 0
    wounds: tuple[tuple[str, int], ...] = ()  # each harm with its boxes, lightest first
    name: str = ""  # the id or the table's own name of what takes its place, such as a Path


class Condition(NamedTuple):
    """Something that holds for a while: `("frenzy", "fury")`, `("boost", "strength", 4)`."""

    id: str
    of: str = ""
    amount: int = 0

    @property
    def key(self) -> tuple[str, str]:
        """Return the condition without its amount, so that a larger boost is the same boost."""
        return self.id, self.of


class Shift(Model):
    """A tracker moved. A side is None where the character had no such tracker."""

    before: Gauge | None
    after: Gauge | None


class Switch(Model):
    """A condition began or ended."""

    condition: Condition
    began: bool


Change = Shift | Switch | Fact  # the last for a change of ratings
Value = int | str | Pool | Fact | tuple[str | Fact | Part | Shift | Switch, ...] | None


def fact(id: str, /, **values: Value) -> Fact:
    return Fact(id=id, values=values)


class Audience(StrEnum):
    TABLE = "table"
    TABLE_UNLESS_NPC = "table_unless_npc"  # an NPC's is for the Storytellers
    OWNER = "owner"  # the character's player, and the Storytellers
    STORYTELLERS = "storytellers"


class Event(Model):
    TYPE: ClassVar[str]

    audience: Audience = Audience.TABLE
    remarks: tuple[Fact, ...] = ()
    # Workings and changes give ratings and trackers away, so an NPC's are not shown in public.
    workings: tuple[Fact, ...] = ()
    changes: tuple[Change, ...] = ()
    house_rules: tuple[str, ...] = ()  # those that changed this result
    of_npc: bool | None = None  # whose ratings the workings tell, if not the character's own

    @property
    @abstractmethod
    def headline(self) -> Fact:
        """Return what happened, in short."""


class Rolled(Event):
    """A pool, and how it fell."""

    TYPE = "roll"

    test: str = "action"  # the roll that was asked for, or a test such as "soak" or "remorse"
    subject: str = ""  # the power used, or what provoked the test
    against: str = ""  # the other character's name
    role: str = ""  # its part in an attack: the attack itself, a dodge or fighting back
    note: str = ""
    parts: tuple[Part, ...] = ()
    specialty: str = ""
    dice: tuple[int, ...] = ()
    hunger_dice: tuple[int, ...] = ()
    succeeds_on: int = 6
    successes: int
    difficulty: int | None = None
    hidden_difficulty: bool = False
    margin: int | None = None
    outcome: str = ""  # empty where only a difficulty that nobody has named could decide it
    if_won: str = ""  # then, any outcome that is more than a plain win or loss
    if_lost: str = ""
    replaces: int | None = None  # the roll that this is a reroll of
    first_dice: tuple[int, ...] = ()  # before that reroll

    @property
    def is_action(self) -> bool:
        return self.test == "action"

    @property
    def is_reroll(self) -> bool:
        """Return whether this replaces a roll by rerolling, and not by counting a modifier."""
        if self.replaces is None:
            return False
        return not any(remark.id == "counted_afterwards" for remark in self.remarks)

    @property
    def headline(self) -> Fact:
        key = f"{self.test}_{self.outcome}" if self.outcome else self.test
        return fact(key, count=self.successes)


class RouseCheck(Event):
    TYPE = "rouse"

    purpose: str
    number: int = 1
    of: int = 1
    dice: tuple[int, ...] = ()  # a second is a reroll, and stands
    failed: bool

    @property
    def headline(self) -> Fact:
        key = "rouse_check_of_several" if self.of > 1 else "rouse_check"
        return fact(key, purpose=self.purpose, number=self.number, of=self.of)


class Wound(Event):
    """The damage that was marked, after whatever lessened it."""

    TYPE = "wound"

    track: str  # a gauge's id
    harm: str
    amount: int

    @property
    def headline(self) -> Fact:
        return fact(f"{self.harm}_to_{self.track}", amount=self.amount)


class Note(Event, Fact):
    """Anything else that happened."""

    TYPE = "note"

    dice: tuple[int, ...] = ()  # rolled on a table
    deeds: dict[str, int] = Field(default_factory=dict)  # for the session's recap, and statistics

    @property
    def headline(self) -> Fact:
        return Fact(id=self.id, values=self.values)


EVENTS: dict[str, type[Event]] = {each.TYPE: each for each in (Rolled, RouseCheck, Wound, Note)}
