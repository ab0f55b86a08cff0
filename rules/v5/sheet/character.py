"""A V5 sheet."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from rules.basics import limits
from rules.basics.language import listed, quoted
from rules.basics.model import Model
from rules.basics.refusals import Mistake
from rules.basics.text import counted, fold, require_at_most
from rules.core.character import (
    SHARED_SETTINGS,
    Character,
    Dots,
    Gauge,
    Name,
    Offer,
    Setting,
    Turn,
    dots,
)
from rules.core.traits import Sort
from rules.v5.dice.last_roll import LastRoll
from rules.v5.sheet.potency import POTENCY, Potency
from rules.v5.sheet.track import Track
from rules.v5.sheet.traits import CLANS, LASTING_INJURIES, TRAITS

MAX_HUNGER = 5
LONGEST_TRACK = 25
MOST_INJURIES = 10
Boxes = Annotated[int, Field(ge=0, le=50)]
Extra = Annotated[int, Field(ge=-LONGEST_TRACK, le=LONGEST_TRACK)]
_PRINTED_POWER = re.compile(
    rf"(?P<name>.{{1,{limits.NAME_LENGTH}}}) \((?P<discipline>[^()]{{1,{limits.NAME_LENGTH}}}) "
    rf"(?P<level>[1-5]), (?:free|(?P<cost>[1-{limits.ROUSE_CHECKS}]) checks?)"
    rf"(?:, (?P<pool>.{{1,{limits.POOL_LENGTH}}}))?\)"
)


class Power(Model):
    name: Name
    discipline: Name
    level: int = Field(ge=1, le=5)
    cost: int = Field(ge=0, le=limits.ROUSE_CHECKS)
    pool: str = Field(default="", max_length=limits.POOL_LENGTH)  # `A/B + C` is A or B, plus C

    @property
    def numbers(self) -> str:
        cost = counted(self.cost, "check") if self.cost else "free"
        return ", ".join(filter(None, (f"{self.discipline} {self.level}", cost, self.pool)))

    @classmethod
    def from_line(cls, line: str) -> Self:
        """As a sheet lists it."""
        found = _PRINTED_POWER.fullmatch(line)
        if found is None:
            raise Mistake(f"I cannot read the power {quoted(line)}. Use `/character learn`.")
        return cls.model_validate(found.groupdict("") | {"cost": found["cost"] or 0})


def _track_settings(name: str, label: str, letter: str) -> tuple[Setting, ...]:
    def track(character: "V5Character") -> Track:
        found: Track = getattr(character, name)
        return found

    return (
        Setting(
            name.title(),
            f"extra_{name}",
            "rating",
            ("wp",) if name == "willpower" else (),
            least=1,
            most=lambda _: LONGEST_TRACK,
            base=lambda character: character.natural_size(name),
            to_spend=f"s{letter}+",
        ),
        Setting(
            f"Aggravated{label}",
            f"{name}_aggravated",
            "tracker",
            (f"a{letter}", f"aggravated {name}", *(() if label else ("agg",))),
            most=lambda character: track(character).size,
        ),
        Setting(
            f"Superficial{label}",
            f"{name}_superficial",
            "tracker",
            (f"s{letter}", f"superficial {name}", *(() if label else ("sup",))),
            most=lambda character: track(character).size - track(character).aggravated,
        ),
    )


class V5Character(Character):
    TRAITS = TRAITS
    CLANS = CLANS
    SETTINGS = (
        *SHARED_SETTINGS,
        Setting("Predator type", "predator", "words", ("predator",)),
        Setting("Hunger", "hunger", "tracker", ("h",), most=lambda c: MAX_HUNGER * c.is_vampire),
        Setting(
            "Blood Potency",
            "potency",
            "tracker",
            ("potency", "bp"),
            most=lambda character: 10 * character.is_vampire,
        ),
        Setting("Stains", "stains", "tracker", ("st",)),
        *_track_settings("health", "", "h"),
        *_track_settings("willpower", " Willpower", "w"),
        Setting("Compulsion", "compulsion", "switch", shown="Compulsion ({})"),
        Setting("Resonance", "resonance", "switch", shown="Resonance ({})"),
        Setting("Injuries", "injuries", "switch", ("injury",)),
    )
    ROLLABLE = TRAITS.names.plus(("Willpower", "Humanity"))
    BARE_NUMBERS = ("hunger", "difficulty")
    BASICS = ("Clan", "Generation", "Predator type", "Blood Potency", "Humanity")
    LINEAGE = (*Character.LINEAGE, "Predator type")
    WOUNDS: ClassVar = {
        "Health": {"superficial": "Superficial", "aggravated": "Aggravated"},
        "Willpower": {"superficial": "Superficial Willpower", "aggravated": "Aggravated Willpower"},
    }
    POOL_WORDS = ("Surge",)
    PURCHASES = {"Blood Potency": "potency", "Humanity": "humanity"} | dict.fromkeys(
        ("Ritual", "Ceremony", "Formula"), ""
    )
    RATINGS = Character.RATINGS | {
        "potency",
        "powers",
        "predator",
        "extra_health",
        "extra_willpower",
    }
    LOCAL = Character.LOCAL | {"last_roll", "mend_booked_on", "forgotten"}

    edition: Literal["v5"] = "v5"
    hunger: int = Field(default=0, ge=0, le=MAX_HUNGER)
    potency: Dots = 0
    stains: Dots = 0
    predator: Name = ""
    powers: tuple[Power, ...] = Field(default=(), max_length=limits.POWERS)
    # As they last were, so that one cannot come back cheaper unseen.
    forgotten: tuple[Power, ...] = Field(default=(), max_length=limits.POWERS)

    health_superficial: Boxes = 0
    health_aggravated: Boxes = 0
    willpower_superficial: Boxes = 0
    willpower_aggravated: Boxes = 0
    extra_health: Extra = 0  # boxes beyond what the Attributes give
    extra_willpower: Extra = 0

    mend_booked_on: int | None = None  # a night
    compulsion: Name = ""
    resonance: Name = ""
    injuries: tuple[Name, ...] = Field(default=(), max_length=MOST_INJURIES)
    last_roll: LastRoll | None = None

    @property
    def blood(self) -> Potency:
        return POTENCY[self.potency]

    @property
    def health(self) -> Track:
        size = max(1, self.natural_size("health") + self.extra_health)
        return Track("Health", size, self.health_superficial, self.health_aggravated)

    @property
    def willpower(self) -> Track:
        size = max(1, self.natural_size("willpower") + self.extra_willpower)
        return Track("Willpower", size, self.willpower_superficial, self.willpower_aggravated)

    @property
    def is_gripped(self) -> bool:
        return bool(self.frenzy or self.compulsion)

    @property
    def can_reroll(self) -> bool:
        return not (self.frenzy or self.willpower.is_destroyed)

    @property
    def is_degenerating(self) -> bool:
        return self.stains > 10 - self.humanity

    def natural_size(self, track: str) -> int:
        if track == "willpower":
            return self.rating("Composure") + self.rating("Resolve")
        return self.rating("Stamina") + 3 + self.rating("Fortitude") * self.knows("Resilience")

    def knows(self, power: str) -> bool:
        return any(known.name == power for known in self.powers)

    def sort_of(self, trait: str) -> Sort:
        sort = super().sort_of(trait)
        homebrew = sort == "custom" and any(power.discipline == trait for power in self.powers)
        return "discipline" if homebrew else sort

    def dice_in(self, trait: str) -> int:
        return self.willpower.undamaged if trait == "Willpower" else super().dice_in(trait)

    def lineage(self) -> list[str]:
        return [*super().lineage(), *filter(None, [self.predator])]

    def trackers(self) -> list[Gauge]:
        potency = dots(self.potency, max(5, self.potency))
        blood = [
            Gauge("hunger", "Hunger", str(self.hunger), dots(self.hunger, MAX_HUNGER)),
            Gauge("potency", "Blood Potency", str(self.potency), potency, chosen=True),
        ]
        return [
            *(blood if self.is_vampire else ()),
            self.health.gauge(),
            self.willpower.gauge(),
            Gauge("humanity", "Humanity", str(self.humanity), dots(self.humanity, 10), chosen=True),
            Gauge("stains", "Stains", str(self.stains), "!" * self.stains, notable=self.stains > 0),
        ]

    def states(self) -> dict[str, str]:
        states = super().states()
        if self.health.is_full:
            states["impaired health"] = "Impaired (Health)"
        if self.willpower.is_full:
            states["impaired willpower"] = "Impaired (Willpower)"
        if self.is_degenerating:
            states["degeneration"] = "Degeneration"
        states |= self._switched_on("compulsion", "resonance")
        if self.mend_booked_on:
            states["mend"] = "Aggravated mend booked"
        return states | {f"injury:{injury}": injury for injury in self.injuries}

    def with_conditions(self, printed: str) -> Self:
        named = {injury for injury in (*self.injuries, *LASTING_INJURIES) if injury in printed}
        injuries = sorted(named, key=printed.index)[:MOST_INJURIES]
        return super().with_conditions(printed).but(injuries=injuries)

    def with_sections(self, printed: Mapping[str, list[str]]) -> Self:
        if "Powers" not in printed:
            return self
        require_at_most(printed["Powers"], limits.POWERS, "powers")
        powers = {fold(power.name): power for power in map(Power.from_line, printed["Powers"])}
        return self.but(powers=tuple(powers.values()))

    def following(self, before: Self, given: set[str]) -> Self:
        """Thin-blood is a clan and a kind at once, and each kind starts at its own Potency."""
        sheet = self
        left_the_clan = before.clan == "Thin-blood" and self.clan != "Thin-blood"
        if left_the_clan and self.kind == "thin-blood" and "kind" not in given:
            sheet = self.but(kind="vampire")
        if sheet.kind == before.kind or not sheet.is_vampire:
            return sheet
        return sheet.but(potency=0 if sheet.kind == "thin-blood" else max(1, sheet.potency))

    @property
    def is_spent(self) -> bool:
        return self.health.is_destroyed

    def sheet_sections(self) -> dict[str, list[str]]:
        return {"Powers": [f"{power.name} ({power.numbers})" for power in self.powers]}

    def tally(self, turn: Turn) -> str:
        return f"Used this turn: {listed(turn.used)}" if turn.used else ""

    def debts(self, reader: Callable[[int | None], bool]) -> list[str]:
        last = self.last_roll
        return ["Owes a Surge check"] if last and last.debt and reader(last.secret) else []

    def offers(self, roll: int) -> list[Offer]:
        return self.last_roll.offers() if self.last_roll and self.last_roll.id == roll else []

    def closed(self) -> Self:
        return self.but(last_roll=None) if self.last_roll else self

    def fitted(self, *, new: bool = False) -> Self:
        self.require_ratings_in_range()
        changes: dict[str, object] = {}
        changes |= self.health.fitted().fields | self.willpower.fitted().fields
        thin = self.kind == "thin-blood" or (self.kind, self.clan) == ("vampire", "Thin-blood")
        if thin:
            changes["kind"] = "thin-blood"
        if not self.is_vampire:
            changes |= {"hunger": 0, "potency": 0, "mend_booked_on": None}
        elif new:
            changes |= {"hunger": 1, "potency": 0 if thin else 1}
        return self.but(**changes)
