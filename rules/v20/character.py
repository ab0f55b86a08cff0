"""A V20 character: what follows from the sheet, and what makes a sheet legal."""

from typing import ClassVar, Literal, Self

from rules.model.character import SHARED_CONDITIONS, Character
from rules.model.events import Condition, Fact, Gauge, fact
from rules.model.offers import Offer
from rules.model.pool import Part
from rules.model.sheet import SHARED_SETTINGS, Setting, Turn
from rules.parsing.patterns import called
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v20.printed_sheet import (
    learned_besides,
    listed,
    listed_power,
    read_lists,
    with_listed_power,
)
from rules.v20.sheet import (
    GENERATIONS,
    GHOUL,
    HEALTH,
    MORTAL,
    PLAYABLE,
    USUAL_GENERATION,
    WORST_PRIVATION,
    Generation,
    OpenWound,
    V20Now,
    V20Sheet,
    V20Standing,
    V20State,
    health_level,
)
from rules.v20.traits import (
    CLANS,
    GEAR,
    MODIFIERS,
    PATH_VIRTUES,
    TRAITS,
    Weakness,
    has_virtue,
    in_clan_ids,
    is_humanity,
    path_id,
    read_in_clan,
    weakness_of,
    with_virtues_of,
)

_SETTINGS = (
    Setting("path", "words"),
    Setting("nature", "words", ("true nature",)),
    Setting("demeanor", "words", ("demeanour",)),
    Setting("in_clan", "words", ("clan disciplines",)),
    Setting("willpower", "rating", least=1, to_spend="wp-", left="willpower_left"),
    Setting(
        "willpower_left", "tracker", ("wp", "temporary willpower"), most=lambda c: c.sheet.willpower
    ),
    Setting("blood", "tracker", ("blood pool", "bp"), most=lambda c: c.vitae.pool),
    Setting("privation", "tracker", most=lambda c: WORST_PRIVATION if c.weakness.mounts else 0),
    Setting("aggravated", "tracker", ("ah", "agg"), most=lambda _: HEALTH),
    Setting("lethal", "tracker", most=lambda c: HEALTH - c.state.aggravated),
    Setting(
        "bashing", "tracker", most=lambda c: max(0, HEALTH - c.state.aggravated - c.state.lethal)
    ),
)


class V20Character(Character):
    TRAITS = TRAITS
    CLANS = CLANS
    ARMOURY = GEAR
    MODIFIERS = MODIFIERS
    SETTINGS = (*SHARED_SETTINGS, *_SETTINGS)
    CONDITIONS = SHARED_CONDITIONS | {
        "incapacitated": phrase("Incapacitated"),
        "out_of_blood": phrase("Close to torpor for lack of blood"),
        "resisting": phrase("Resisting {of:name} ({amount} of 5 successes)"),
        "boost": phrase("{of:name} boosted to {amount}"),
    }
    ROLLABLE = TRAITS.names.plus(
        ("willpower", "humanity", "blood"), {"path": "humanity", "blood pool": "blood"}
    )
    POOL_WORDS = ("wp",)
    BARE_NUMBERS = ("difficulty",)
    BASICS = ("clan", "generation", "path", "humanity", "willpower")
    LINEAGE = ("kind", "clan", "generation")
    WOUNDS: ClassVar = {
        "health_levels": {"bashing": "bashing", "lethal": "lethal", "aggravated": "aggravated"}
    }
    PURCHASES = ("willpower", "humanity")

    edition: Literal["v20"] = "v20"
    sheet: V20Sheet = V20Sheet()
    state: V20State = V20State()
    standing: V20Standing = V20Standing()
    now: V20Now = V20Now()

    @property
    def vitae(self) -> Generation:
        """Return the Blood Pool, blood per turn and trait maximum for this generation or kind."""
        if not self.is_vampire:
            return GHOUL if self.sheet.kind == "ghoul" else MORTAL
        return GENERATIONS.get(
            self.sheet.generation or USUAL_GENERATION, GENERATIONS[USUAL_GENERATION]
        )

    @property
    def trait_maximum(self) -> int:
        return self.vitae.trait_maximum

    @property
    def wounds(self) -> int:
        return self.state.bashing + self.state.lethal + self.state.aggravated

    @property
    def health_track(self) -> dict[str, int]:
        return {harm: self.value_of(harm) for harm in self.WOUNDS["health_levels"]}

    def wound_open_at(self, moment: int) -> OpenWound | None:
        """Return the wound from that reply, if it can still be made worse.

        It cannot once the health track has changed, whether by healing, an edit or an undo.
        """
        wound = self.now.open_wound
        return wound if wound and wound.id == moment and wound.after == self.health_track else None

    @property
    def health_level(self) -> tuple[str, int]:
        return health_level(self.wounds)

    @property
    def is_incapacitated(self) -> bool:
        return self.wounds >= HEALTH

    @property
    def is_down(self) -> bool:
        return self.is_incapacitated or super().is_down

    @property
    def body_has_failed(self) -> bool:
        """Return whether a vampire is Incapacitated with no blood, which means torpor."""
        return self.is_vampire and self.is_incapacitated and not self.state.blood

    @property
    def awaits_the_sessions_end(self) -> bool:
        return self.state.willpower_left != self.sheet.willpower

    @property
    def needs_a_scene(self) -> bool:
        """Return whether the character has any effect that ends with the scene."""
        standing = self.standing
        return bool(
            self.state.frenzy
            or self.state.blush
            or standing.boosts
            or standing.resisting
            or standing.gathered
            or standing.grown
        )

    def virtue(self, usual: str) -> str:
        """Return Conscience or Self-Control as asked, or the Path's Virtue that replaces it."""
        return PATH_VIRTUES[usual] if self.rating(PATH_VIRTUES[usual]) else usual

    def boost(self, trait: str) -> int:
        """Return the dots that blood has added to an Attribute for this scene."""
        return self.standing.boosts.get(trait, 0)

    @property
    def weakness(self) -> Weakness:
        """Return the clan's weakness. A ghoul has the domitor's clan, but not its weakness."""
        return weakness_of(self.sheet.clan if self.is_vampire else "")

    def counts_as_clan(self, clan: str) -> bool:
        """Return whether this is a vampire of that clan, or of an offshoot with its weakness."""
        own = self.sheet.clan
        return clan in (own, weakness_of(own).clan) and self.is_vampire

    def modifiers_to_perceive(self) -> list[Part]:
        """Return the weakness of the Assamite sorcerers, whom powers find more easily."""
        return [("perceiving_a_sorcerer", -2)] if self.counts_as_clan("assamite_sorcerers") else []

    def lowest(self, trait: str) -> int:
        return 0 if self.weakness.caps.get(trait) == 0 else super().lowest(trait)

    def highest(self, trait: str) -> int:
        most = 5 if self.sort_of(trait) == "virtue" else super().highest(trait)
        return self.weakness.caps.get(trait, most)

    def measure(self, key: str) -> int:
        match key:
            case "willpower":
                return self.sheet.willpower
            case "blood":
                return self.state.blood
            case "privation":
                return self.state.privation
        return super().measure(key)

    def own_names(self) -> dict[str, str]:
        path = self.sheet.path
        return dict.fromkeys([path, *called(path_id(path))], "humanity") if path else {}

    def ids_in(self, setting: str) -> tuple[str, ...]:
        if setting == "in_clan":
            return in_clan_ids(self.sheet.in_clan)
        if setting == "path" and self.sheet.path:
            return (path_id(self.sheet.path),)
        return super().ids_in(setting)

    def generation_bought(self, dots: int) -> int:
        """Return the generation that these dots of the Generation Background give."""
        return USUAL_GENERATION - dots

    def trackers(self) -> list[Gauge]:
        sheet, state, pool = self.sheet, self.state, self.vitae.pool
        harms = tuple((harm, getattr(state, harm)) for harm in ("bashing", "lethal", "aggravated"))
        return [
            *([Gauge("blood", state.blood, pool)] if pool else []),
            *([Gauge("privation", state.privation)] if self.weakness.mounts else []),
            Gauge("health_levels", self.wounds, HEALTH, harms),
            Gauge("willpower_points", state.willpower_left, sheet.willpower),
            Gauge("humanity", sheet.humanity, 10, name=path_id(sheet.path)),
        ]

    def conditions(self) -> list[Condition]:
        held = super().conditions()
        if self.is_incapacitated:
            held.append(Condition("incapacitated"))
        if self.is_vampire and not self.state.blood and not self.state.torpor:
            held.append(Condition("out_of_blood"))
        if struggle := self.standing.resisting:
            held.append(Condition("resisting", struggle.kind, struggle.successes))
        for attribute, dots in self.standing.boosts.items():
            held.append(Condition("boost", attribute, self.rating(attribute) + dots))
        return held

    def tally(self, turn: Turn) -> list[Fact]:
        """Return what the character has used in this turn: blood, actions and Willpower."""
        spent = []
        if limit := self.vitae.per_turn:
            spent.append(fact("blood_tally", spent=turn.count("blood"), limit=limit))
        if actions := turn.count("extra_action"):
            spent.append(fact("extra_actions", count=actions))
        if shares := turn.count("shares"):
            spent.append(fact("shares_taken", taken=turn.count("shares_taken"), of=shares))
        if turn.count("potence"):
            spent.append(fact("named", of="potence"))
        if turn.count("mend"):
            spent.append(fact("mending"))
        if willpower := turn.count("willpower"):
            spent.append(fact("willpower_spent", count=willpower))
        return spent

    def topped_up(self, before: Self) -> dict[str, int]:
        """Return the blood and Willpower that stay full when a sheet is edited before play."""
        full: dict[str, int] = {}
        if self.standing.has_played:
            return full
        if before.state.blood == before.vitae.pool > 0:
            full["blood"] = self.vitae.pool
        if before.state.willpower_left == before.sheet.willpower:
            full["willpower_left"] = self.sheet.willpower
        return full

    def made_legal(self) -> Self:
        """Return the character with points, wounds and Virtues brought within the rules.

        A kind, a generation or a rating that V20 does not allow is refused.
        """
        if self.sheet.kind == "thin-blood":
            raise Mistake(say("V20 characters here are vampires, ghouls or mortals. Choose one."))
        path = "" if is_humanity(self.sheet.path) else self.sheet.path
        rated = with_virtues_of(path, self.sheet.traits, kept=self.sheet.traits)
        replaced = [usual for usual, other in PATH_VIRTUES.items() if rated.get(other)]
        caps = self.weakness.caps
        traits = {key: min(dots, caps.get(key, dots)) for key, dots in rated.items()}
        in_clan = self.sheet.in_clan
        legal = self.but(
            path=path,
            in_clan=in_clan and read_in_clan(in_clan, self.custom_traits),
            generation=self._generation_to_store(),
            traits={key: dots for key, dots in traits.items() if dots and key not in replaced},
        )
        legal._require_a_generation_on_the_chart()
        legal.require_ratings_in_range()

        state, ceiling = self.state, legal.trait_maximum + 1
        lethal = min(state.lethal, HEALTH - state.aggravated)
        boosts = self.standing.boosts.items()
        room = {key: min(boost, ceiling - self.rating(key)) for key, boost in boosts}
        return legal.but(
            blood=min(state.blood, legal.vitae.pool),
            willpower_left=min(state.willpower_left, self.sheet.willpower),
            lethal=lethal,
            privation=state.privation if legal.weakness.mounts else 0,
            bashing=min(state.bashing, HEALTH - state.aggravated - lethal),
            boosts={key: dots for key, dots in room.items() if dots > 0},
        )

    def at_the_start(self) -> Self:
        """Return a new character, with full blood and Willpower. With no ratings, Virtues are 3.

        Ruling: a ghoul starts with one point of blood.
        """
        traits = self.sheet.traits or dict.fromkeys((*PATH_VIRTUES, "courage"), 3)
        legal = self.but(traits=traits).made_legal()
        blood = 1 if self.sheet.kind == "ghoul" else legal.vitae.pool
        return legal.but(blood=blood, willpower_left=self.sheet.willpower)

    def with_given_ratings(self, given: set[str]) -> Self:
        """Refuse Conscience or Self-Control beside its counterpart, unless they leave its Path."""
        after = self
        for usual, other in PATH_VIRTUES.items():
            if not (usual in given and self.rating(usual) and self.rating(other)):
                continue
            if "path" not in given or other in given or has_virtue(self.sheet.path, other):
                reason = phrase(
                    "{other:name} takes the place of {usual:name} on this sheet, so it cannot "
                    "have both. Rate only {other:name}, or give a `path` that has {usual:name}."
                )
                raise Mistake(say(reason, usual=usual, other=other))
            after = after.with_rating(other, 0)
        return after

    def following(self, before: Self, given: set[str]) -> Self:
        """Return the character with what follows from an edit to their kind or their Path."""
        after = self
        if self.sheet.kind != before.sheet.kind and "generation" not in given:
            after = after.but(generation=None)  # a domitor's is not their own
        if self.sheet.path == before.sheet.path:
            return after
        return after.but(traits=with_virtues_of(self.sheet.path, self.sheet.traits, given))

    def _generation_to_store(self) -> int | None:
        """Return the generation to store, or None if it does not matter.

        A ghoul's is the domitor's, and matters only where it allows more dots of a Discipline.
        """
        generation = self.sheet.generation or USUAL_GENERATION
        if self.is_vampire or (self.sheet.kind == "ghoul" and generation < min(PLAYABLE)):
            return generation
        return None

    def _require_a_generation_on_the_chart(self) -> None:
        generation = self.sheet.generation
        if generation is not None and generation not in GENERATIONS:
            reason = phrase("A vampire is 4th to 15th generation, not {generation:ordinal}.")
            way_out = say("`/blood chart` shows every generation.")
            raise Mistake(say(reason, generation=generation), way_out)

    def lists(self, besides: Self | None = None) -> dict[str, list[Fact]]:
        if besides:
            return learned_besides(self.sheet, besides.sheet)
        lists = listed(self.sheet)
        return lists | {"particulars": [*super().lists()["particulars"], *lists["particulars"]]}

    def with_lists(self, printed: dict[str, list[str]]) -> Self:
        return super().with_lists(printed).but(**read_lists(printed, self.ROLLABLE))

    def power_called(self, typed: str, dots: int | None, under: str = "") -> str | None:
        return listed_power(typed, dots, under)

    def with_named_power(self, key: str, dots: int | None) -> Self:
        is_new = not self.standing.has_played
        return self.but(sheet=with_listed_power(self.sheet, key, dots, is_new=is_new))

    def offers(self, roll: int) -> list[Offer]:
        """Return what the buttons under that reply still offer."""
        open_roll, waking = self.now.open_roll, self.now.waking
        offers = open_roll.offers() if open_roll and open_roll.id == roll else []
        if waking and waking.id == roll:
            offers.append(Offer("privation_mounts", is_price=True))
            if self.state.privation:
                offers.append(Offer("privation_ends", is_price=True))
        if wound := self.wound_open_at(roll):
            offers += [Offer(cause, is_wound=True) for cause in wound.worse]
        return offers
