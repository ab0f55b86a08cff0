"""The parts of a character, as both editions have them. Each edition adds its own fields."""

from typing import Annotated, Literal

from pydantic import Field

from rules.basics import limits
from rules.basics.model import Model
from rules.core.gear import Gear
from rules.core.standard_pools import StandardPools

MOST_XP = 1_000_000
STORY_LISTS = ("merits", "flaws", "convictions", "touchstones")

Kind = Literal["vampire", "thin-blood", "ghoul", "mortal"]
Defence = Literal["dodge", "fight_back", "no_defence", "ask"]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
Count = Annotated[int, Field(ge=0, le=MOST_XP)]
Dots = Annotated[int, Field(ge=0, le=10)]
Lines = Annotated[
    tuple[Annotated[str, Field(max_length=limits.NOTE_LENGTH)], ...],
    Field(max_length=limits.STORY_LINES),
]


class Sheet(Model):
    """The ratings. A second import replaces these, and locked sheets guard them."""

    kind: Kind = "vampire"
    clan: Name = ""
    generation: int | None = Field(default=None, ge=1, le=20)
    traits: dict[Name, Dots] = Field(default_factory=dict)
    specialties: dict[Name, tuple[Name, ...]] = Field(default_factory=dict)
    humanity: Dots = 7
    pools: StandardPools | None = None  # with these, a Skill's rating is its whole pool
    gear: tuple[Gear, ...] = Field(default=(), max_length=limits.GEAR)


class Story(Model):
    description: str = Field(default="", max_length=limits.STORY_LENGTH)
    portrait: str = Field(default="", max_length=limits.LINK_LENGTH, pattern=r"^(https://\S+)?$")
    convictions: Lines = ()
    touchstones: Lines = ()
    merits: Lines = ()
    flaws: Lines = ()


class State(Model):
    """What play has done to them. It travels in an export."""

    xp_earned: Count = 0
    xp_spent: Count = 0
    torpor: bool = False
    unconscious: bool = False
    final_death: bool = False  # only flagged: the Storyteller decides
    frenzy: Name = ""
    blush: bool = False


class Place(Model):
    """Where a character stands in a conflict. Higher ranks act first."""

    channel: int
    rank: tuple[int, ...] = ()  # empty for someone who acted there without joining
    stance: str = ""  # if none was taken, the first of the rank is an initiative


class Standing(Model):
    """What has a meaning only in this chronicle, and so stays out of an export."""

    has_played: bool = False
    first_night: int = 1
    woke_on: int = 0
    conflict: Place | None = None
    defence: Defence | None = None  # of an NPC, where a Storyteller has not left it to choose
    hushed: tuple[tuple[str, str], ...] = ()  # the keys of conditions that came of a secret roll


class Turn(Model):
    began: float | None = None
    used: dict[str, int] = Field(default_factory=dict)
    in_secret: dict[str, int] = Field(default_factory=dict)  # that much of `used`

    @property
    def in_public(self) -> "Turn":
        seen = {spend: n - self.in_secret.get(spend, 0) for spend, n in self.used.items()}
        return Turn(began=self.began, used={spend: n for spend, n in seen.items() if n > 0})

    @property
    def has_acted(self) -> bool:
        return bool(self.count("attack") or self.count("action"))

    def count(self, spend: str) -> int:
        return self.used.get(spend, 0)


class Now(Model):
    """What changes with nearly every roll and means nothing afterwards, so no ledger replays it."""

    night: int = 1  # the last that they have caught up with
    scene: int | None = None  # the channel where they last acted
    unseen: bool = False  # in that scene without the table's knowing
    turn: Turn = Turn()
    wielding: tuple[int, Gear] | None = None  # a conflict's id, and the weapon last used in it
