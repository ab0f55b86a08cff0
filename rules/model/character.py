"""What a character is in either edition."""

import re
from abc import abstractmethod
from collections.abc import Collection
from functools import cache, lru_cache
from string import digits
from typing import Any, ClassVar, Self

from pydantic import Field

from rules.model.actions import Held
from rules.model.audience import Whose
from rules.model.base import Model
from rules.model.chronicle import EditionName
from rules.model.events import Condition, Fact, Gauge, fact
from rules.model.gear import Armoury, Gear
from rules.model.modifiers import Hook, Modifiers
from rules.model.offers import Debt, Offer
from rules.model.pool import Part, Pool
from rules.model.sheet import HerdDraw, Name, Now, Setting, Sheet, Standing, State, Story, Turn
from rules.model.traits import CUSTOM, REALMS, Clans, Sort, StandardPools, Traits, realm_of
from rules.text import limits
from rules.text.language import ENGLISH, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import fold

TURN_SECONDS = 60

SHARED_CONDITIONS = {
    "final_death": phrase("Final Death"),
    "torpor": phrase("Torpor"),
    "unconscious": phrase("Unconscious"),
    "staked": phrase("Staked"),
    "frenzy": phrase("Frenzy ({of:name})"),
    "blush": phrase("Blush of Life"),
}


class Character(Model):
    TRAITS: ClassVar[Traits]
    CLANS: ClassVar[Clans]
    ARMOURY: ClassVar[Armoury]
    MODIFIERS: ClassVar[Modifiers]
    SETTINGS: ClassVar[tuple[Setting, ...]]
    CONDITIONS: ClassVar[dict[str, str]]  # as a sheet prints each, and so reads it back
    ROLLABLE: ClassVar[Names]  # the traits, and trackers such as Willpower
    POOL_WORDS: ClassVar[tuple[str, ...]]  # what can be added to a pool besides names
    BARE_NUMBERS: ClassVar[tuple[str, ...]]  # what follows the pool in `7 2 3`
    BASICS: ClassVar[tuple[str, ...]]  # the settings on the first page of the guided form
    BELIEFS: ClassVar[tuple[str, ...]] = ()  # the lists that the form's Story step asks for
    DOMAIN: ClassVar[tuple[str, ...]] = ()  # the traits that only a coterie has
    LINEAGE: ClassVar[tuple[str, ...]]  # the settings under the name on a sheet
    WOUNDS: ClassVar[dict[str, dict[str, str]]]  # for each track, the setting of each harm
    PURCHASES: ClassVar[tuple[str, ...]]  # what XP buys besides traits

    edition: EditionName
    id: int = 0
    player: int | None = None  # None for an NPC
    retired: bool = False

    name: Name
    story: Story = Story()
    macros: dict[Name, Pool] = Field(default_factory=dict, max_length=limits.MACROS)
    sheet: Sheet
    state: State
    standing: Standing
    now: Now

    def but(self, **changes: object) -> Self:
        """Return a changed copy. A field of a part goes by its own name, as in `but(hunger=2)`."""
        part_of = _parts_by_field(type(self))
        fields = vars(self).copy()
        of_parts: dict[str, dict[str, object]] = {}
        for field, value in changes.items():
            if field in part_of:
                of_parts.setdefault(part_of[field], {})[field] = value
            else:
                fields[field] = value
        for part, changed in of_parts.items():
            fields[part] = fields[part].but(**changed)
        return self.model_validate(fields)

    def equals_apart_from_now(self, other: "Character") -> bool:
        """Return whether the two are alike in all but `now`."""
        return self is other or vars(self) | {"now": other.now} == vars(other)

    def value_of(self, field: str) -> Any:
        return getattr(getattr(self, _parts_by_field(type(self))[field]), field)

    def reading(self, setting: Setting) -> Any:
        """Return a setting as the player knows it."""
        value, base = self.value_of(setting.id), setting.base(self)
        return value + base if base else value

    def ids_in(self, setting: str) -> tuple[str, ...]:
        """Return the ids that a setting holds, or none if it holds a number or free text."""
        held = self.value_of(setting)
        return (held,) if held and setting in ("kind", "clan") else ()

    @classmethod
    def setting(cls, key: str) -> Setting | None:
        return next((setting for setting in cls.SETTINGS if setting.id == key), None)

    @property
    def is_npc(self) -> bool:
        return self.player is None

    @property
    def is_vampire(self) -> bool:
        return self.sheet.kind in ("vampire", "thin-blood")

    @property
    def xp(self) -> int:
        return self.state.xp_earned - self.state.xp_spent

    @property
    def xp_held(self) -> int:
        """Return how much of their unspent XP is set aside for purchases that wait."""
        return sum(each.xp for each in self.standing.xp_requests if not each.is_claim)

    def whose(self, secret: int | None = None) -> Whose:
        return Whose(self.player, self.is_npc, secret)

    # Traits

    @property
    def custom_traits(self) -> list[str]:
        standard = self.TRAITS.standard
        held = {**self.sheet.traits, **self.sheet.specialties}
        return [trait for trait in held if trait not in standard]

    @property
    def trait_maximum(self) -> int:
        return 5

    def rating(self, trait: str) -> int:
        if dots := self.sheet.traits.get(trait):
            return dots
        least, pools = self.lowest(trait), self.sheet.pools
        return pools.attribute(trait) if pools and least else least

    def lowest(self, trait: str) -> int:
        return 1 if self.TRAITS.group_of(trait).sort == "attribute" else 0

    def highest(self, trait: str) -> int:
        if self.sheet.pools and self.sort_of(trait) == "skill":
            return limits.STANDARD_POOL
        return 10 if self.TRAITS.group_of(trait) is CUSTOM else self.trait_maximum

    def sort_of(self, trait: str) -> Sort:
        return self.TRAITS.group_of(trait).sort

    def with_rating(self, trait: str, dots: int) -> Self:
        traits = self.sheet.traits | {trait: dots}
        return self.but(traits={key: rated for key, rated in traits.items() if rated})

    def require_ratings_in_range(self) -> None:
        if self.sheet.pools and not self.is_npc:
            raise Mistake(
                say(
                    "Only an NPC can have Physical, Social and Mental pools in place of ratings. A "
                    "player's sheet needs `pools=none`."
                )
            )
        for trait, rating in self.sheet.traits.items():
            least, most = self.lowest(trait), self.highest(trait)
            if not least <= rating <= most:
                reason = phrase(
                    "{trait:name} runs from {least} to {most} for this character, so it cannot be "
                    "{rating}."
                )
                if least == most:
                    reason = phrase("{trait:name} is always {most} for this character.")
                raise Mistake(say(reason, trait=trait, least=least, most=most, rating=rating))

    # Pools

    def measure(self, key: str) -> int:
        """Return what a name is worth in a pool, or in a modifier."""
        if key == "humanity":
            return self.sheet.humanity
        return max(self.own_dots(key), self.shared_dots(key))

    def own_dots(self, key: str) -> int:
        """Return the dots of a trait, a merit or a flaw on the sheet itself."""
        return self.rating(key) or self.sheet.dots_in(key)

    def shared_dots(self, trait: str) -> int:
        """Return the coterie's dots in a trait. Ruling: they never add to a member's own."""
        coterie = self.standing.coterie
        return dict(coterie.traits).get(trait, 0) if coterie else 0

    def drawn_from_shared_herd(self) -> HerdDraw | None:
        """Return what they have fed this week from their coterie's Herd, if it has a limit."""
        return None

    def parts_of(self, pool: Pool) -> list[Part]:
        parts = [(term.trait, term.sign * self.measure(term.trait)) for term in pool.terms]
        if self.sheet.pools:
            parts = self._with_standard_pool(self.sheet.pools, pool, parts)
        return [*parts, ("", pool.modifier)] if pool.modifier else parts

    def _with_standard_pool(
        self, pools: StandardPools, pool: Pool, parts: list[Part]
    ) -> list[Part]:
        """Replace the Attributes and Skills with one standard pool.

        Ruling: the Skill says which.
        """
        skills = [trait for trait in pool.traits if self.sort_of(trait) == "skill"]
        answered = skills + [trait for trait in pool.traits if self.sort_of(trait) == "attribute"]
        if not answered:
            return parts
        exceptional = [(skill, self.rating(skill)) for skill in skills if self.rating(skill)]
        whole = exceptional[0] if exceptional else (realm_of(answered[0]), pools.dice(answered[0]))
        return [whole, *(part for part in parts if part[0] not in answered)]

    def pool_names(self) -> Names:
        own = (*self.custom_traits, *self.macros)
        renamed = tuple(self.own_names().items())
        more = (*(REALMS if self.sheet.pools else ()), *filter(self.shared_dots, self.DOMAIN))
        return _pool_names(self.ROLLABLE, own, renamed, more)

    def has(self, sort: str, key: str) -> bool:
        """Return whether they have the source of a modifier."""
        if sort == "merit":
            return self._has_merit(key)
        if sort == "shared":
            return bool(self.shared_dots(key))
        if sort == "clan":
            return self.counts_as_clan(key)
        return any(condition.key == (sort, key) for condition in self.conditions())

    def counts_as_clan(self, clan: str) -> bool:
        return self.sheet.clan == clan

    def _has_merit(self, key: str) -> bool:
        """Return whether a merit is a rated entry, or a written line like `Beautiful 2`."""
        story, rated = self.story, self.sheet.merits
        names = _names_in((*story.merits, *story.flaws, *[each.id for each in rated]))
        return fold(key) in names or fold(ENGLISH.names.get(key, key)) in names

    def effect_of(self, merit: str, usual: int) -> int:
        """Return the number that a merit adds or takes.

        A note such as `+3` replaces a merit's bonus, and one such as `-1` its penalty.
        """
        sign = "-" if usual < 0 else "+"
        for each in self.sheet.merits:
            if each.id == merit and (own := re.search(rf"(?<!\S)[{sign}]\d(?![^\s,])", each.note)):
                return int(own[0])
        return usual

    def modifiers(self, hook: Hook, situation: Collection[str] = ()) -> list[Part]:
        return self.MODIFIERS.parts(self, hook, situation)

    def modifiers_to_perceive(self) -> list[Part]:
        """Return what may change the difficulty of an Auspex roll against this character."""
        return []

    # The state of play

    @abstractmethod
    def trackers(self) -> list[Gauge]: ...

    def public_trackers(self) -> list[Gauge]:
        """Return the trackers as the table knows them, without what secret rolls did."""
        last_shown = {gauge.id: gauge for gauge in self.now.last_shown}
        return [last_shown.get(gauge.id, gauge) for gauge in self.trackers()]

    def conditions(self) -> list[Condition]:
        state = self.state
        held = [
            Condition(key)
            for key in ("final_death", "torpor", "unconscious", "staked")
            if getattr(state, key)
        ]
        if state.frenzy:
            held.append(Condition("frenzy", state.frenzy))
        if state.blush:
            held.append(Condition("blush"))
        return held

    @property
    def is_down(self) -> bool:
        """Return whether they are out of a fight, and can neither attack nor defend."""
        state = self.state
        return state.torpor or state.unconscious or state.final_death or state.staked

    @property
    def is_seen_down(self) -> bool:
        """Return whether they are down, unless only a secret roll brought them down."""
        secret = {condition for condition, _ in self.standing.hushed}
        return self.is_down and secret.isdisjoint(("torpor", "unconscious"))

    @property
    def armour(self) -> Gear | None:
        """Return the armour that they wear.

        Ruling: armour does not stack, so the best that they have counts.
        """
        worn = [each for each in self.sheet.gear if each.sort == "armour"]
        return max(worn, key=lambda each: each.rating) if worn else None

    @property
    def needs_a_scene(self) -> bool:
        """Return whether they are under an effect that lasts until a scene ends."""
        return bool(self.state.frenzy)

    @property
    @abstractmethod
    def awaits_the_sessions_end(self) -> bool:
        """Return whether the end of a session may change them. It passes over those it cannot."""

    def turn_at(self, now: float) -> Turn:
        """Return their turn at this time. Outside a conflict a turn runs out by itself."""
        turn = self.now.turn
        if (
            self.standing.conflict is None
            and turn.began is not None
            and now - turn.began >= TURN_SECONDS
        ):
            return Turn()
        return turn

    def in_turn_of(self, held: Held | None) -> Self:
        """Return the character in the turn that a held roll was declared in, with its spends."""
        if held is None or held.began in (None, self.now.turn.began):
            return self
        return self.but(turn=Turn(began=held.began, used=held.used))

    @abstractmethod
    def tally(self, turn: Turn) -> list[Fact]:
        """Return what has been spent in a turn."""

    def owes_waking(self, night: int) -> bool:
        last_up = max(self.standing.first_night, self.standing.woke_on)
        return self.is_vampire and not self.state.torpor and last_up < night

    def debts(self) -> list[Debt]:
        return []

    def offers(self, roll: int) -> list[Offer]:
        return []

    def with_roll_closed(self, unless_new_since: Self | None = None) -> Self:
        """Return the character with nothing more to be done about their last roll."""
        roll = self.value_of("open_roll")
        is_new = unless_new_since is not None and roll is not unless_new_since.value_of("open_roll")
        return self if roll is None or is_new else self.but(open_roll=None)

    @property
    @abstractmethod
    def body_has_failed(self) -> bool:
        """Return whether their wounds are enough to bring them down."""

    def collapsed(self, before: "Character") -> Self:
        """Return the character in torpor or unconscious, if their body has just failed."""
        if before.body_has_failed or not self.body_has_failed:
            return self
        return self.but(torpor=True) if self.is_vampire else self.but(unconscious=True)

    # Editing

    @abstractmethod
    def made_legal(self) -> Self:
        """Return the character with trackers cut to fit the ratings. Refuse an illegal sheet."""

    @abstractmethod
    def at_the_start(self) -> Self:
        """Return the character made legal, with the trackers that a new one begins with."""

    def with_given_ratings(self, given: set[str]) -> Self:
        """Make room for the ratings just `given`, or refuse one that the sheet would drop."""
        return self

    def following(self, before: Self, given: set[str]) -> Self:
        """Return the character with what follows from a new clan or kind.

        The `given` fields were set outright.
        """
        return self

    def topped_up(self, before: Self) -> dict[str, int]:
        """Return the pools that were full and should stay so, now that an edit enlarged them."""
        return {}

    def own_names(self) -> dict[str, str]:
        """Return what this sheet calls a setting, where that is not its usual name."""
        return {}

    def generation_bought(self, dots: int) -> int:
        """Return the generation that so many dots of a Background give."""
        raise Mistake(say("Generation is not a Background here. Write it like `Generation: 12th`."))

    def lists(self, besides: Self | None = None) -> dict[str, list[Fact]]:
        """Return what else the sheet lists, by heading, less whatever `besides` also has."""
        if besides:  # a change to the story is told by itself
            return {}
        written = self.story.particulars.items()
        return {"particulars": [fact("particular", of=part, words=text) for part, text in written]}

    def with_lists(self, printed: dict[str, list[str]]) -> Self:
        """Return the character with these printed lists read back. It reverses `lists`."""
        return self

    def power_called(self, typed: str, dots: int | None, under: str = "") -> str | None:
        """Return the id of the power, rite or magic path that sheet text names, if it names one.

        `dots` is any number after the name, and `under` the Discipline whose brackets hold it.
        """
        return None

    def with_named_power(self, key: str, dots: int | None) -> Self:
        """Return the character with something that `power_called` found."""
        return self


@cache  # without it, resolving a roll takes about 20% longer
def _parts_by_field(shape: type[Character]) -> dict[str, str]:
    """Return the part of a character, such as `state`, that holds each field."""
    parts: dict[str, Any] = {
        part: shape.model_fields[part].annotation for part in ("sheet", "state", "standing", "now")
    }
    return {field: part for part, model in parts.items() for field in model.model_fields}


@lru_cache(maxsize=512)  # without it, resolving a V5 social roll takes about 6% longer
def _names_in(lines: tuple[str, ...]) -> frozenset[str]:
    """Return the names of the merits in these lines, folded and without their dots."""
    return frozenset(fold(line).rstrip(digits) for line in lines)


@lru_cache(maxsize=64)  # or a sheet's own traits and macros would be indexed again on each roll
def _pool_names(
    rollable: Names,
    own: tuple[str, ...],
    renamed: tuple[tuple[str, str], ...],
    more: tuple[str, ...],
) -> Names:
    names = rollable.plus(more) if more else rollable
    if own:
        names = names.plus_own(own)
    return names.plus((), dict(renamed)) if renamed else names
