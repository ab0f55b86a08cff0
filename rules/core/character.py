"""What a character is in either edition."""

import re
from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from rules.basics import limits
from rules.basics.model import Model
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import ordinal
from rules.core.chronicle import EditionName
from rules.core.pool import Part, Pool
from rules.core.traits import CUSTOM, Clans, Sort, Traits

Kind = Literal["vampire", "thin-blood", "ghoul", "mortal"]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
MOST_XP = 1_000_000
Count = Annotated[int, Field(ge=0, le=MOST_XP)]
Dots = Annotated[int, Field(ge=0, le=10)]
Lines = Annotated[
    tuple[Annotated[str, Field(max_length=limits.NOTE_LENGTH)], ...],
    Field(max_length=limits.STORY_LINES),
]

TURN_SECONDS = 60
STORY_LISTS = ("merits", "flaws", "convictions", "touchstones")
TRACKERS, RIGHT_NOW = "Trackers", "Right now"  # headings on a sheet


class Gauge(NamedTuple):
    """A tracker, in words and as marks.

    The marks are `*` a dot, `.` no dot, `!` a Stain, `_` an empty box, and `b`, `s` and `a` for
    bashing, Superficial or lethal, and Aggravated damage.
    """

    id: str
    label: str
    value: str
    marks: str = ""
    scale: str = ""
    notable: bool = False  # worth a Storyteller's glance
    size: str = ""  # said on a sheet, where the marks alone would tell it
    chosen: bool = False  # its starting value is picked with the ratings


def dots(filled: int, of: int) -> str:
    return "*" * filled + "." * (of - filled)


class Setting(NamedTuple):
    """Something other than a trait that sheet text can name."""

    name: str
    field: str
    sort: Literal["words", "rating", "tracker", "switch"]
    aliases: tuple[str, ...] = ()
    least: int = 0
    most: Callable[[Any], int] = lambda _: 10
    base: Callable[[Any], int] = lambda _: 0  # the field holds only what is added to this
    when_on: object = None  # what `=yes` stores; None if only play can switch it on
    to_spend: str = ""  # what someone who subtracts from this rating surely meant
    left: str = ""  # the tracker that takes the first number of `3/5`
    shown: str = ""  # a switch as a sheet words it, with `{}` for its value

    def of(self, character: "Character") -> Any:
        value, base = getattr(character, self.field), self.base(character)
        return value + base if base else value


class Offer(NamedTuple):
    """Something that the player may still do about their last roll."""

    choice: str
    label: str
    dice: tuple[tuple[int, int], ...] = ()  # to pick from: each one's place and face
    needs_win: tuple[bool, ...] = ()  # if it waits on the outcome: for a win, a loss or both


class Turn(Model):
    began: float | None = None
    used: dict[str, int] = Field(default_factory=dict)
    in_secret: dict[str, int] = Field(default_factory=dict)  # that much of `used`

    @property
    def in_public(self) -> "Turn":
        seen = {what: n - self.in_secret.get(what, 0) for what, n in self.used.items()}
        return Turn(began=self.began, used={what: n for what, n in seen.items() if n > 0})

    def count(self, what: str) -> int:
        return self.used.get(what, 0)

    def refunded(self, before: "Turn", after: "Turn") -> "Turn":
        """This turn without one spend, which took it from `before` to `after`."""
        if self.began != after.began:
            return self
        earlier = before if before.began == after.began else Turn()
        left = {what: n - after.count(what) + earlier.count(what) for what, n in self.used.items()}
        return self.but(used={what: n for what, n in left.items() if n > 0})


class Place(Model):
    """Where a character stands in a conflict. Higher ranks act first."""

    channel: int
    rank: tuple[int, ...] = ()  # empty for someone who acted there without joining
    label: str = ""


class Story(Model):
    description: str = Field(default="", max_length=limits.STORY_LENGTH)
    portrait: str = Field(default="", max_length=limits.LINK_LENGTH, pattern=r"^(https://\S+)?$")
    convictions: Lines = ()
    touchstones: Lines = ()
    merits: Lines = ()
    flaws: Lines = ()


class Character(Model):
    TRAITS: ClassVar[Traits]
    CLANS: ClassVar[Clans]
    SETTINGS: ClassVar[tuple[Setting, ...]]
    ROLLABLE: ClassVar[Names]  # the traits, and trackers such as Willpower
    BARE_NUMBERS: ClassVar[tuple[str, ...]]  # what follows the pool in `7 2 3`
    BASICS: ClassVar[tuple[str, ...]]  # the settings on the first page of the guided form
    LINEAGE: ClassVar[tuple[str, ...]] = ("Kind", "Clan", "Generation")  # under the name
    WOUNDS: ClassVar[dict[str, dict[str, str]]]  # for each track, the setting of each harm
    POOL_WORDS: ClassVar[tuple[str, ...]]  # what can be added to a pool besides names
    # What XP buys besides traits, each with the field that it raises, if any.
    PURCHASES: ClassVar[dict[str, str]]
    # What a second import replaces. The rest is the state of play.
    RATINGS: ClassVar[frozenset[str]] = frozenset(
        ("kind", "clan", "generation", "traits", "specialties", "humanity")
    )
    # What has a meaning only in this chronicle, and so is left out of an export.
    LOCAL: ClassVar[frozenset[str]] = frozenset(
        (
            "id",
            "player",
            "retired",
            "first_night",
            "woke_on",
            "scene",
            "conflict",
            "turn",
            "hushed",
            "has_played",
        )
    )

    edition: EditionName
    id: int = 0
    player: int | None = None  # None for an NPC
    retired: bool = False

    name: Name = ""  # empty for the stand-in that rolls plain numbers
    kind: Kind = "vampire"
    clan: Name = ""
    generation: int | None = Field(default=None, ge=1, le=20)
    traits: dict[Name, Dots] = Field(default_factory=dict)
    specialties: dict[Name, tuple[Name, ...]] = Field(default_factory=dict)
    humanity: Dots = 7
    story: Story = Story()
    macros: dict[Name, Pool] = Field(default_factory=dict, max_length=limits.MACROS)
    xp_earned: Count = 0
    xp_spent: Count = 0

    torpor: bool = False
    unconscious: bool = False
    final_death: bool = False  # only flagged: the Storyteller decides
    frenzy: Name = ""
    blush: bool = False
    hushed: tuple[str, ...] = ()  # conditions that came of a secret roll

    has_played: bool = False
    first_night: int = 1
    woke_on: int = 0
    scene: int | None = None  # the channel where they last acted
    conflict: Place | None = None
    turn: Turn = Turn()

    @classmethod
    def portable_fields(cls) -> frozenset[str]:
        return frozenset(cls.model_fields) - cls.LOCAL

    @property
    def is_npc(self) -> bool:
        return self.player is None

    @property
    def is_stand_in(self) -> bool:
        return not self.name

    @property
    def is_vampire(self) -> bool:
        return self.kind in ("vampire", "thin-blood")

    @property
    def is_gripped(self) -> bool:
        """By something that the scene's end lets go of."""
        return bool(self.frenzy)

    @property
    def xp(self) -> int:
        return self.xp_earned - self.xp_spent

    @property
    def custom_traits(self) -> list[str]:
        standard = self.TRAITS.standard
        return [name for name in {**self.traits, **self.specialties} if name not in standard]

    @property
    def trait_maximum(self) -> int:
        return 5

    def rating(self, trait: str) -> int:
        """The stored rating. Only Attributes start above nothing."""
        return self.traits.get(trait, self.lowest(trait))

    def lowest(self, trait: str) -> int:
        return int(self.TRAITS.group_of(trait).sort == "attribute")

    def highest(self, trait: str) -> int:
        return 10 if self.TRAITS.group_of(trait) is CUSTOM else self.trait_maximum

    def require_ratings_in_range(self) -> None:
        for trait, rating in self.traits.items():
            if not self.lowest(trait) <= rating <= self.highest(trait):
                span = f"{self.lowest(trait)} to {self.highest(trait)}"
                raise Mistake(
                    f"{trait} runs from {span} for this character, and would be {rating}."
                )

    def sort_of(self, trait: str) -> Sort:
        return self.TRAITS.group_of(trait).sort

    def dice_in(self, trait: str) -> int:
        """What a name is worth in a pool."""
        return self.humanity if trait == "Humanity" else self.rating(trait)

    def parts_of(self, pool: Pool) -> list[Part]:
        parts = [(term.trait, term.sign * self.dice_in(term.trait)) for term in pool.terms]
        return [*parts, ("", pool.modifier)] if pool.modifier else parts

    def pool_names(self) -> Names:
        own = [*self.custom_traits, *self.macros]
        return self.ROLLABLE.plus(own) if own else self.ROLLABLE

    def turn_at(self, now: float) -> Turn:
        """Outside a conflict a turn runs out by itself."""
        began = self.turn.began
        lapsed = self.conflict is None and began is not None and now - began >= TURN_SECONDS
        return Turn() if lapsed else self.turn

    def owes_waking(self, night: int) -> bool:
        return self.is_vampire and not self.torpor and max(self.first_night, self.woke_on) < night

    def lineage(self) -> list[str]:
        """The line under the name on a sheet."""
        kind = self.kind.capitalize() if self.kind != "vampire" or not self.clan else ""
        generation = f"{ordinal(self.generation)} generation" if self.generation else ""
        return [word for word in dict.fromkeys((kind, self.clan, generation)) if word]

    def states(self) -> dict[str, str]:
        """The conditions that hold, each by its id and in words."""
        return self._switched_on("final_death", "torpor", "unconscious", "frenzy", "blush")

    def conditions(self) -> list[str]:
        return list(self.states().values())

    def _switched_on(self, *fields: str) -> dict[str, str]:
        on = {field: value for field in fields if (value := getattr(self, field))}
        return {
            f"{field}:{value}": self.setting(field).shown.format(value)
            for field, value in on.items()
        }

    @classmethod
    def setting(cls, field: str) -> Setting:
        return next(setting for setting in cls.SETTINGS if setting.field == field)

    def with_conditions(self, printed: str) -> Self:
        """With just the stored conditions that a sheet's text names."""
        fields: dict[str, object] = {}
        for setting in (setting for setting in self.SETTINGS if setting.shown):
            words = re.escape(setting.shown).replace(r"\{\}", f"(.{{1,{limits.NAME_LENGTH}}}?)")
            found = re.search(rf"(?<!\S){words}(?!\S)", printed)
            if "{}" in setting.shown:
                fields[setting.field] = found[1] if found else ""
            else:
                fields[setting.field] = found is not None
        return self.but(**fields)

    def with_sections(self, printed: Mapping[str, list[str]]) -> Self:
        """The reverse of `sheet_sections`, for those that are given."""
        return self

    def own_names(self) -> dict[str, str]:
        """What this sheet calls a setting, where that is not its usual name."""
        return {}

    def generation_bought(self, dots: int) -> int:
        """The generation that so many dots of a Background give."""
        raise Mistake("Generation is not a Background here. Write it like `Generation: 12th`.")

    def following(self, before: Self, given: set[str]) -> Self:
        """With what follows from a new clan or kind. The `given` fields were set outright."""
        return self

    @property
    @abstractmethod
    def is_spent(self) -> bool:
        """Whether the body has given out, by the trackers alone."""

    def collapsed(self, before: "Character") -> Self:
        """A body that gives out falls, whatever changed the sheet."""
        if before.is_spent or not self.is_spent:
            return self
        return self.but(torpor=True) if self.is_vampire else self.but(unconscious=True)

    def sheet_sections(self) -> dict[str, list[str]]:
        """What the edition's sheet lists besides traits and trackers."""
        return {}

    def debts(self, reader: Callable[[int | None], bool]) -> list[str]:
        """What is still owed. `reader` says whether a secret of that user may be shown."""
        return []

    def offers(self, roll: int) -> list[Offer]:
        return []

    def topped_up(self, before: Self) -> dict[str, int]:
        """Pools that were full and should stay so, though an edit has made them larger."""
        return {}

    def closed(self) -> Self:
        """This character, with nothing more to be done about their last roll."""
        return self

    @abstractmethod
    def trackers(self) -> list[Gauge]: ...

    @abstractmethod
    def tally(self, turn: Turn) -> str:
        """What has been spent in a turn, in words."""

    @abstractmethod
    def fitted(self, *, new: bool = False) -> Self:
        """After an edit: trackers cut to fit the ratings, or a Mistake if the sheet is illegal."""


SHARED_SETTINGS = (
    Setting("Kind", "kind", "words"),
    Setting("Clan", "clan", "words"),
    Setting("Generation", "generation", "rating", ("gen",), least=1, most=lambda _: 20),
    Setting("Humanity", "humanity", "tracker", ("hu", "hm")),
    Setting(
        "XP",
        "xp_earned",
        "tracker",
        ("experience", "experience points"),
        most=lambda character: MOST_XP - character.xp_spent,
        base=lambda character: -character.xp_spent,
    ),
    Setting("Torpor", "torpor", "switch", when_on=True, shown="Torpor"),
    Setting("Unconscious", "unconscious", "switch", when_on=True, shown="Unconscious"),
    Setting(
        "Final Death",
        "final_death",
        "switch",
        ("dead",),
        when_on=True,
        shown="Final Death, if the Storyteller agrees",
    ),
    Setting("Frenzy", "frenzy", "switch", when_on="fury", shown="Frenzy ({})"),
    Setting("Blush", "blush", "switch", ("blush of life",), when_on=True, shown="Blush of Life"),
)
