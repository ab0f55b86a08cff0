"""The parts of a character, as both editions have them. Each edition adds its own fields."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from rules.model.base import Model
from rules.model.events import Gauge
from rules.model.gear import Gear
from rules.model.pool import Part
from rules.model.traits import StandardPools
from rules.text import limits
from rules.text.language import name_of
from rules.text.typed import fold

MOST_XP = 1_000_000
STORY_LISTS = ("merits", "flaws", "convictions", "touchstones")
PARTICULARS = ("concept", "sire", "ambition", "desire")  # the parts of the story that are one line

Kind = Literal["vampire", "thin-blood", "ghoul", "mortal"]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
Count = Annotated[int, Field(ge=0, le=MOST_XP)]
Dots = Annotated[int, Field(ge=0, le=10)]
Lines = Annotated[
    tuple[Annotated[str, Field(max_length=limits.NOTE_LENGTH)], ...],
    Field(max_length=limits.STORY_LINES),
]


class Merit(Model):
    """A merit, a flaw or a loresheet's level. A table's own has its name for an id."""

    id: Name = Field(min_length=1)
    dots: Dots = 0  # some have none, such as a thin-blood's
    note: str = Field(default="", max_length=limits.MERIT_NOTE_LENGTH)
    flaw: bool = False

    @property
    def line(self) -> str:
        """Return the line that a sheet prints for it, which can also be read back."""
        return name_of(self.id) + self.details

    @property
    def details(self) -> str:
        """Return the dots and the note that follow its name."""
        words = (self.dots, self.note and f"({self.note})")
        return "".join(f" {word}" for word in words if word)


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
    merits: tuple[Merit, ...] = Field(default=(), max_length=limits.MERITS)

    def dots_in(self, merit: str) -> int:
        """Return the dots in a merit or a flaw, by id or name. One without dots counts as 1."""
        held = (each for each in self.merits if fold(each.id) == fold(merit))
        return max((each.dots or 1 for each in held), default=0)


class Story(Model):
    description: str = Field(default="", max_length=limits.STORY_LENGTH)
    history: str = Field(default="", max_length=limits.STORY_LENGTH)
    portrait: str = Field(default="", max_length=limits.LINK_LENGTH, pattern=r"^(https://\S+)?$")
    concept: str = Field(default="", max_length=limits.NOTE_LENGTH)
    sire: str = Field(default="", max_length=limits.NOTE_LENGTH)
    ambition: str = Field(default="", max_length=limits.NOTE_LENGTH)
    desire: str = Field(default="", max_length=limits.NOTE_LENGTH)
    convictions: Lines = ()
    touchstones: Lines = ()
    merits: Lines = ()
    flaws: Lines = ()

    @property
    def particulars(self) -> dict[str, str]:
        """Those of Concept, Sire, Ambition and Desire that have been written, by id."""
        return {part: getattr(self, part) for part in PARTICULARS if getattr(self, part)}


class State(Model):
    """What play has done to them. It travels in an export."""

    xp_earned: Count = 0
    xp_spent: Count = 0
    # Powers of the table's own that XP has paid for, so that none is charged twice.
    paid_for: tuple[Name, ...] = Field(default=(), max_length=limits.POWERS)
    torpor: bool = False
    unconscious: bool = False
    final_death: bool = False
    staked: bool = False
    frenzy: Name = ""
    blush: bool = False


class Setting(NamedTuple):
    id: str  # also the character's field
    sort: Literal["words", "rating", "tracker", "switch"]
    aliases: tuple[str, ...] = ()
    least: int = 0
    most: Callable[[Any], int] = lambda _: 10
    base: Callable[[Any], int] = lambda _: 0  # the field holds only what is added to this
    when_on: object = None  # what `=yes` stores; None if only play can switch it on
    choices: tuple[str, ...] = ()  # the ids that play may put in a switch
    to_spend: str = ""  # what someone who subtracts from this rating surely meant
    left: str = ""  # the tracker that takes the first number of `3/5`


SHARED_SETTINGS = (
    Setting("kind", "words"),
    Setting("pools", "words"),
    Setting("clan", "words"),
    Setting("generation", "rating", ("gen",), least=1, most=lambda _: 20),
    Setting("humanity", "tracker", ("hu", "hm")),
    Setting(
        "xp_earned",
        "tracker",
        ("experience", "experience points"),
        most=lambda character: MOST_XP - character.state.xp_spent,
        base=lambda character: -character.state.xp_spent,
    ),
    Setting("torpor", "switch", when_on=True),
    Setting("unconscious", "switch", when_on=True),
    Setting("staked", "switch", when_on=True),
    Setting("final_death", "switch", ("dead",), when_on=True),
    Setting(
        "frenzy",
        "switch",
        when_on="fury",
        choices=("fury", "hunger_frenzy", "terror", "rotschreck"),
    ),
    Setting("blush", "switch", ("blush of life",), when_on=True),
)


Defence = Literal["dodge", "fight_back", "no_defence", "ask"]
Approval = Literal["approved", "draft", "submitted"]


class ConflictPlace(Model):
    """Where a character stands in a conflict. Higher ranks act first."""

    channel: int
    rank: tuple[int, ...] = ()  # empty for someone who acted there without joining
    stance: str = ""  # if none was taken, the first of the rank is an initiative
    unseen: bool = False  # they have acted there only in secret


class HerdDraw(Model):
    """How much one character has fed from a coterie's Herd, in a week that ends on a night."""

    character: int
    until: int
    taken: int
    until_for: tuple[tuple[int, int], ...] = ()  # each other member's id, and that night for them

    def counts_against(self, member: int, night: int) -> bool:
        """Say whether it takes from another member's share, in this night of theirs."""
        return member != self.character and night < dict(self.until_for).get(member, self.until)


class Coterie(Model):
    """A coterie or a pack. Each member holds a copy."""

    id: int
    name: Name
    members: tuple[int, ...]  # their ids, in the order that they joined
    traits: tuple[Part, ...] = ()  # shared Backgrounds, and in V5 the Domain
    notes: str = Field(default="", max_length=limits.NOTE_LENGTH)
    drawn_by_leavers: tuple[HerdDraw, ...] = ()  # so that leaving does not refill the Herd


class XpRequest(Model):
    """A claim for XP, or a purchase, that waits for a Storyteller."""

    id: int
    xp: int  # what is claimed, or the price that is held
    session: int
    channel: int  # where it was made, and where the player hears the verdict
    at: int
    reason: str = ""  # for a claim
    trait: str = ""  # for a purchase: an id, so that a change of language cannot misread it
    bracketed: str | None = None
    level: int | None = None

    @property
    def is_claim(self) -> bool:
        return not self.trait


class Standing(Model):
    """What has a meaning only in this chronicle, and so stays out of an export."""

    approval: Approval = "approved"
    xp_requests: tuple[XpRequest, ...] = ()  # oldest first
    has_played: bool = False
    first_night: int = 1
    woke_on: int = 0
    conflict: ConflictPlace | None = None
    coterie: Coterie | None = None
    defence: Defence | None = None  # of an NPC, where a Storyteller has not left it to choose
    keeps_dice: bool = False  # their player has asked never to be waited for, to reroll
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
    def actions_taken(self) -> int:
        """Return the actions used so far. V5 counts only attacks, and V20 every roll that acts."""
        return max(self.count("attack"), self.count("action") + self.count("extra_actions_taken"))

    @property
    def actions(self) -> int:
        """Return the actions that the turn holds: one or a split pool's, and Celerity's."""
        return max(1, self.count("shares")) + self.count("extra_action")

    @property
    def plan(self) -> tuple[int, ...]:
        """Return the dice set aside for each action, if a pool has been split."""
        return tuple(self.count(f"share_{place}") for place in range(self.count("shares")))

    def count(self, spend: str) -> int:
        return self.used.get(spend, 0)


class Now(Model):
    """What changes with nearly every roll and means nothing afterwards, so no ledger replays it."""

    night: int = 1  # their own present night, as of when they were last loaded
    rose_at: float | None = None  # on a personal clock, when they last woke
    slept_on_conflict: bool = False  # a night has ended since they last acted in their conflict
    scene: int | None = None  # the channel where they last acted
    unseen: bool = False  # in that scene without the table's knowing
    seen_in: tuple[int, ...] = ()  # the places where an NPC has acted openly or posted
    last_shown: tuple[Gauge, ...] = ()  # trackers as the table saw them, before a secret moved them
    turn: Turn = Field(default_factory=Turn)  # pydantic would deep-copy a default at each load
    wielding: tuple[int, Gear] | None = None  # the weapon last used, after its conflict's id or 0
