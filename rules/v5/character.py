"""A V5 character."""

from typing import ClassVar, Literal, Self

from rules.model.character import SHARED_CONDITIONS, Character
from rules.model.events import Condition, Fact, Gauge, fact
from rules.model.modifiers import Hook
from rules.model.offers import Debt, Offer
from rules.model.pool import total
from rules.model.sheet import SHARED_SETTINGS, HerdDraw, Setting, Turn
from rules.model.traits import Sort
from rules.parsing.listed_words import as_id
from rules.text import limits
from rules.text.catalogues import ids_in
from rules.text.common_refusals import TOO_MANY_POWERS
from rules.text.language import phrase
from rules.text.typed import require_at_most
from rules.v5 import catalogue as published
from rules.v5 import clans
from rules.v5.printed_sheet import with_printed
from rules.v5.sheet import (
    INJURIES,
    LASTING,
    LONGEST_TRACK,
    MAX_HUNGER,
    POTENCY,
    Active,
    Potency,
    Track,
    V5Now,
    V5Sheet,
    V5Standing,
    V5State,
)
from rules.v5.traits import CLANS, DOMAIN_TRAITS, GEAR, MODIFIERS, TRAITS

V5_SETTINGS = (
    Setting("predator", "words", ("predator",)),
    Setting("bane", "words"),
    Setting("affliction", "words"),
    Setting("in_clan", "words"),
    Setting("hunger", "tracker", ("h",), most=lambda c: MAX_HUNGER if c.is_vampire else 0),
    Setting("potency", "tracker", ("potency", "bp"), most=lambda c: 10 if c.is_vampire else 0),
    Setting("stains", "tracker", ("st",)),
    Setting(
        "extra_health",
        "rating",
        least=1,
        most=lambda _: LONGEST_TRACK,
        base=lambda c: c.natural_size("health"),
        to_spend="sh+",
    ),
    Setting(
        "health_aggravated",
        "tracker",
        ("ah", "aggravated health", "agg"),
        most=lambda c: c.health.size,
    ),
    Setting(
        "health_superficial",
        "tracker",
        ("sh", "superficial health", "sup"),
        most=lambda c: c.health.size - c.health.aggravated,
    ),
    Setting(
        "extra_willpower",
        "rating",
        ("wp",),
        least=1,
        most=lambda _: LONGEST_TRACK,
        base=lambda c: c.natural_size("willpower"),
        to_spend="sw+",
    ),
    Setting("willpower_aggravated", "tracker", ("aw",), most=lambda c: c.willpower.size),
    Setting(
        "willpower_superficial",
        "tracker",
        ("sw",),
        most=lambda c: c.willpower.size - c.willpower.aggravated,
    ),
    Setting("compulsion", "switch", choices=ids_in("rules.v5", "compulsions")),
    Setting("resonance", "switch", choices=ids_in("rules.v5", "resonances")),
    Setting(
        "injuries", "switch", ("injury",), choices=tuple(row.id for row in INJURIES if row.lasts)
    ),
)


class V5Character(Character):
    TRAITS = TRAITS
    CLANS = CLANS
    ARMOURY = GEAR
    MODIFIERS = MODIFIERS
    SETTINGS = (*SHARED_SETTINGS, *V5_SETTINGS)
    CONDITIONS = SHARED_CONDITIONS | {
        "impaired": phrase("Impaired ({of:name})"),
        "degeneration": phrase("Degeneration"),
        "compulsion": phrase("Compulsion ({of:name})"),
        "resonance": phrase("Resonance ({of:name})"),
        "mend_booked": phrase("Booked Aggravated mend"),
        "feature": phrase("Bestial feature ({of:name})"),
        "afflicted": phrase("Afflicted ({of:name})"),
        "injury": "{of:name}",
        "active": phrase("{of:name} active"),
        "active_with_reserve": phrase("{of:name} active ({amount} left)"),
    }
    ROLLABLE = TRAITS.names.plus(
        ("willpower", "humanity", "potency"), {"potency": "potency", "bp": "potency"}
    )
    POOL_WORDS = ("surge",)
    BARE_NUMBERS = ("hunger", "difficulty")
    BASICS = ("clan", "generation", "predator", "potency", "humanity")
    BELIEFS = ("convictions", "touchstones")
    DOMAIN = DOMAIN_TRAITS
    LINEAGE = ("kind", "clan", "generation", "predator")
    WOUNDS: ClassVar = {
        "health": {"superficial": "health_superficial", "aggravated": "health_aggravated"},
        "willpower": {"superficial": "willpower_superficial", "aggravated": "willpower_aggravated"},
    }
    PURCHASES = ("potency", "humanity", "ritual", "ceremony", "formula")

    edition: Literal["v5"] = "v5"
    sheet: V5Sheet = V5Sheet()
    state: V5State = V5State()
    standing: V5Standing = V5Standing()
    now: V5Now = V5Now()

    @property
    def blood(self) -> Potency:
        """Return their row of the Blood Potency table, with any borrowed bane's Severity."""
        blood = POTENCY[self.sheet.potency]
        if not self.sheet.bane:
            return blood
        return blood._replace(bane=clans.borrowed_severity(self.sheet, blood.bane))

    def ids_in(self, setting: str) -> tuple[str, ...]:
        if setting in clans.FIELDS:
            return clans.ids_in(self.sheet)[setting]
        if setting == "predator" and self.sheet.predator:
            return (as_id(self, setting, self.sheet.predator),)
        return super().ids_in(setting)

    @property
    def health(self) -> Track:
        size = max(1, self.natural_size("health") + self.sheet.extra_health)
        return Track("health", size, self.state.health_superficial, self.state.health_aggravated)

    @property
    def willpower(self) -> Track:
        state = self.state
        size = max(1, self.natural_size("willpower") + self.sheet.extra_willpower)
        return Track("willpower", size, state.willpower_superficial, state.willpower_aggravated)

    def natural_size(self, track: str) -> int:
        """Return a track's boxes: Composure + Resolve, or Stamina + 3 and any modifiers."""
        if track == "willpower":
            return self.rating("composure") + self.rating("resolve")
        return self.rating("stamina") + 3 + total(self.modifiers(Hook.HEALTH))

    @property
    def hunger_word(self) -> str:
        """Return their Hunger as a modifier's row names it, such as `hunger_3`."""
        return f"hunger_{self.state.hunger}"

    @property
    def can_reroll(self) -> bool:
        """Return whether Willpower can reroll: not in frenzy, nor once it is all Aggravated."""
        state = self.state
        return not (state.frenzy or (state.willpower_aggravated and self.willpower.is_destroyed))

    def is_impaired(self, track: str) -> bool:
        """Return whether every box of this track, "health" or "willpower", is damaged."""
        return (self.health if track == "health" else self.willpower).is_full

    @property
    def is_degenerating(self) -> bool:
        """Return whether they have more Stains than free boxes on the Humanity track."""
        return self.state.stains > 10 - self.sheet.humanity

    @property
    def needs_a_scene(self) -> bool:
        state = self.state
        passing = (state.frenzy, state.compulsion, state.unmendable, state.afflicted)
        return any(passing) or self.standing.scarred or bool(state.active and self.scene_powers)

    @property
    def awaits_the_sessions_end(self) -> bool:
        state = self.state
        return any((state.stains, state.willpower_superficial, state.health_superficial))

    @property
    def scene_powers(self) -> list[str]:
        """Return the active powers that end with the scene."""
        return [each.id for each in self.state.active if LASTING[each.id].ends_with_scene]

    @property
    def is_down(self) -> bool:
        """Return whether they are out of the fight.

        Ruling: a mortal is out of the fight once Health is full. Anyone else fights on.
        """
        return super().is_down or (self.sheet.kind == "mortal" and self.health.is_full)

    def active(self, power: str) -> Active | None:
        return next((each for each in self.state.active if each.id == power), None)

    def with_ended(self, *powers: str) -> Self:
        return self.but(active=[each for each in self.state.active if each.id not in powers])

    def with_reserve_spent(self, power: str, amount: int) -> Self:
        """Return the character with points taken from a power's reserve. The last ends it."""
        active = self.active(power)
        if active is None or not active.left:
            return self
        if amount >= active.left:
            return self.with_ended(power)
        less = active.but(left=active.left - amount)
        return self.but(active=[less if each is active else each for each in self.state.active])

    @property
    def body_has_failed(self) -> bool:
        return self.health.is_destroyed

    def has(self, sort: str, key: str) -> bool:
        match sort:
            case "bane":
                return clans.bears(self.sheet, key)
            case "merit":
                return self._has_merit(key) or clans.brings_flaw(self.sheet, key)
            case "power":
                return key in [power.id for power in self.sheet.powers]
            case "active":
                return key in [each.id for each in self.state.active]
            case "injury":
                return key in self.state.injuries
        return super().has(sort, key)

    def measure(self, key: str) -> int:
        match key:
            case "willpower":
                return self.willpower.undamaged
            case "bane":
                return self.blood.bane
            case "potency":
                return self.sheet.potency
        return super().measure(key)

    @property
    def feeds_on_shared_herd(self) -> bool:
        return self.shared_dots("herd") > self.own_dots("herd")

    def drawn_from_shared_herd(self) -> HerdDraw | None:
        until, taken = self.standing.weeks_blood
        if self.feeds_on_shared_herd and self.now.night < until:
            until_for = self.standing.herd_recovers_for
            return HerdDraw(character=self.id, until=until, taken=taken, until_for=until_for)
        return None

    def sort_of(self, trait: str) -> Sort:
        """Return a trait's sort. A custom trait that has a power counts as a Discipline."""
        sort = super().sort_of(trait)
        if sort == "custom" and any(power.discipline == trait for power in self.sheet.powers):
            return "discipline"
        return sort

    def trackers(self) -> list[Gauge]:
        sheet, state = self.sheet, self.state
        blood = [
            Gauge("hunger", state.hunger, MAX_HUNGER),
            Gauge("potency", sheet.potency, max(5, sheet.potency)),
        ]
        return [
            *(blood if self.is_vampire else ()),
            self.health.gauge(),
            self.willpower.gauge(),
            Gauge("humanity", sheet.humanity, 10),
            Gauge("stains", state.stains),
        ]

    def conditions(self) -> list[Condition]:
        state = self.state
        held = super().conditions()
        held += [Condition("impaired", track) for track in self.WOUNDS if self.is_impaired(track)]
        if self.is_degenerating:
            held.append(Condition("degeneration"))
        if state.compulsion:
            held.append(Condition("compulsion", state.compulsion))
        if state.resonance:
            held.append(Condition("resonance", state.resonance))
        if self.standing.mend_booked_on:
            held.append(Condition("mend_booked"))
        if state.afflicted and self.sheet.affliction:
            held.append(Condition("afflicted", self.sheet.affliction))
        held += [Condition("feature", attribute) for attribute in state.features]
        held += [each.condition for each in state.active]
        return held + [Condition("injury", injury) for injury in state.injuries]

    def lists(self, besides: Self | None = None) -> dict[str, list[Fact]]:
        theirs = {power.id: power for power in besides.sheet.powers} if besides else {}
        powers = [each for each in self.sheet.powers if each != theirs.get(each.id)]
        lists: dict[str, list[Fact]] = {"powers": [], "rites": []}
        for each in powers:
            line = fact("power", power=each.id, numbers=each.numbers)
            lists["rites" if each.rite else "powers"].append(line)
        if besides:  # settings tell their own changes
            return lists
        lists["particulars"] = [*super().lists()["particulars"], *clans.bane_lines(self.sheet)]
        return super().lists() | lists | clans.lists(self.sheet)

    def with_lists(self, printed: dict[str, list[str]]) -> Self:
        after = self.but(**clans.from_lists(printed))
        if "powers" not in printed and "rites" not in printed:
            return after
        lines = [*printed.get("powers", ()), *printed.get("rites", ())]
        unchanged = [
            p for p in self.sheet.powers if ("rites" if p.rite else "powers") not in printed
        ]
        return after.but(powers=with_printed(unchanged, lines, self.ROLLABLE))

    def power_called(self, typed: str, dots: int | None, under: str = "") -> str | None:
        powers = published.powers() | {power.id: power for power in self.sheet.powers}
        own = (power.id for power in self.sheet.powers if power.id not in published.powers())
        key = published.names().plus_own(own).exact(typed)
        if not key:
            return None
        if dots is None or (under and dots == powers[key].level):
            return key
        return None

    def with_named_power(self, key: str, dots: int | None) -> Self:
        if self.has("power", key):
            return self
        powers = (*self.sheet.powers, published.powers()[key])
        require_at_most(powers, limits.POWERS, TOO_MANY_POWERS)
        return self.but(powers=powers)

    def tally(self, turn: Turn) -> list[Fact]:
        spends = tuple(spend for spend in turn.used if spend not in ("attack", "defence"))
        return [fact("used_this_turn", spends=spends)] if spends else []

    def debts(self) -> list[Debt]:
        roll = self.now.open_roll
        return [Debt("owes_surge_check", roll.secret)] if roll and roll.debt else []

    def offers(self, roll: int) -> list[Offer]:
        open_roll, questions = self.now.open_roll, self.now.questions
        offers = open_roll.offers() if open_roll and open_roll.id == roll else []
        if questions and questions.id == roll:
            offers += questions.offers()
        return offers

    def made_legal(self) -> Self:
        self.require_ratings_in_range()
        legal = self.fitted_to_powers()
        if self.sheet.bane or self.sheet.affliction or self.sheet.in_clan:
            legal = legal.but(**clans.with_ids(self.sheet, self.custom_traits))
        if (self.sheet.kind, self.sheet.clan) == ("vampire", "thin_blood"):
            return legal.but(kind="thin-blood")
        return legal if self.is_vampire else legal.but(hunger=0, potency=0, mend_booked_on=None)

    def fitted_to_powers(self) -> Self:
        """Return the character with forgotten powers ended, and wounds cut to fit each track."""
        fitted = self
        for track in (self.health, self.willpower):
            if track.undamaged < 0:
                fitted = fitted.but(**track.cut_to_size().fields)
        known = {power.id for power in self.sheet.powers}
        lost = [each.id for each in self.state.active if each.id not in known]
        return fitted.with_ended(*lost) if lost else fitted

    def at_the_start(self) -> Self:
        legal = self.made_legal()
        if not legal.is_vampire:
            return legal
        return legal.but(hunger=1, potency=0 if legal.sheet.kind == "thin-blood" else 1)

    def following(self, before: Self, given: set[str]) -> Self:
        """Return the character with what follows from a change of clan or kind.

        Thin-blood is a clan and a kind at once, and each kind starts at its own Potency.
        """
        after = self
        had_the_variant = before.sheet.bane == clans.variant_of(before.sheet.clan)
        if had_the_variant and self.sheet.clan != before.sheet.clan and "bane" not in given:
            after = after.but(bane="")
        left_the_clan = before.sheet.clan == "thin_blood" and self.sheet.clan != "thin_blood"
        if left_the_clan and self.sheet.kind == "thin-blood" and "kind" not in given:
            after = after.but(kind="vampire")
        kind = after.sheet.kind
        if kind == before.sheet.kind or not after.is_vampire:
            return after
        return after.but(potency=0 if kind == "thin-blood" else max(1, after.sheet.potency))
