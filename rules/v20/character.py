"""A V20 sheet."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import counted, ordinal
from rules.core.character import SHARED_SETTINGS, Character, Dots, Gauge, Name, Setting, Turn, dots
from rules.v20.generation import GENERATIONS, GHOUL, MORTAL, PLAYABLE, USUAL, Generation
from rules.v20.traits import CLANS, PATH_VIRTUES, TRAITS

# Each level of damage, with the dice that it costs.
HEALTH_LEVELS = (
    ("Bruised", 0),
    ("Hurt", 1),
    ("Injured", 1),
    ("Wounded", 2),
    ("Mauled", 2),
    ("Crippled", 5),
    ("Incapacitated", 0),
)
HEALTH = len(HEALTH_LEVELS)
Levels = Annotated[int, Field(ge=0, le=HEALTH)]


class V20Character(Character):
    TRAITS = TRAITS
    CLANS = CLANS
    SETTINGS = (
        *SHARED_SETTINGS,
        Setting("Path", "path", "words"),
        Setting(
            "Willpower", "willpower", "rating", least=1, to_spend="wp-", left="Current Willpower"
        ),
        Setting(
            "Current Willpower",
            "willpower_left",
            "tracker",
            ("wp", "temporary willpower"),
            most=lambda character: character.willpower,
        ),
        Setting("Blood", "blood", "tracker", ("blood pool", "bp"), most=lambda c: c.vitae.pool),
        Setting("Aggravated", "aggravated", "tracker", ("ah", "agg"), most=lambda _: HEALTH),
        Setting("Lethal", "lethal", "tracker", most=lambda c: HEALTH - c.aggravated),
        Setting(
            "Bashing",
            "bashing",
            "tracker",
            most=lambda c: max(0, HEALTH - c.aggravated - c.lethal),
        ),
    )
    ROLLABLE = TRAITS.names.plus(
        ("Willpower", "Humanity", "Blood"), {"path": "Humanity", "blood pool": "Blood"}
    )
    BARE_NUMBERS = ("difficulty",)
    BASICS = ("Clan", "Generation", "Path", "Humanity", "Willpower")
    WOUNDS: ClassVar = {
        "Health": {"bashing": "Bashing", "lethal": "Lethal", "aggravated": "Aggravated"}
    }
    POOL_WORDS = ("WP",)
    PURCHASES: ClassVar = {"Willpower": "willpower", "Humanity": "humanity"}
    RATINGS = Character.RATINGS | {"path", "willpower"}
    LOCAL = Character.LOCAL | {"boosts", "resisting"}

    edition: Literal["v20"] = "v20"
    path: Name = ""  # in place of Humanity, whose field holds its rating
    willpower: int = Field(default=5, ge=1, le=10)
    willpower_left: Dots = 5
    blood: int = Field(default=0, ge=0, le=50)
    bashing: Levels = 0
    lethal: Levels = 0
    aggravated: Levels = 0

    boosts: dict[Name, Dots] = Field(default_factory=dict)  # for this scene
    resisting: tuple[str, int, int] | None = None  # a frenzy: kind, successes so far, difficulty

    @property
    def vitae(self) -> Generation:
        if not self.is_vampire:
            return GHOUL if self.kind == "ghoul" else MORTAL
        return GENERATIONS.get(self.generation or USUAL, GENERATIONS[USUAL])

    @property
    def trait_maximum(self) -> int:
        return self.vitae.trait_maximum

    @property
    def is_gripped(self) -> bool:
        return bool(self.frenzy or self.blush)

    @property
    def wounds(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def is_incapacitated(self) -> bool:
        return self.wounds >= HEALTH

    @property
    def health_level(self) -> tuple[str, int]:
        return HEALTH_LEVELS[min(self.wounds, HEALTH) - 1] if self.wounds else ("", 0)

    def virtue(self, usual: str) -> str:
        """Conscience or Self-Control, unless the Path's own Virtue is on the sheet."""
        return PATH_VIRTUES[usual] if self.rating(PATH_VIRTUES[usual]) else usual

    def boost(self, trait: str) -> int:
        return self.boosts.get(trait, 0)

    def highest(self, trait: str) -> int:
        return 5 if self.sort_of(trait) == "virtue" else super().highest(trait)

    def dice_in(self, trait: str) -> int:
        trackers = {"Willpower": self.willpower, "Blood": self.blood}
        return trackers[trait] if trait in trackers else super().dice_in(trait)

    def pool_names(self) -> Names:
        names = super().pool_names()
        return names.plus((), self.own_names()) if self.path else names

    def own_names(self) -> dict[str, str]:
        return {self.path: "Humanity"} if self.path else {}

    def generation_bought(self, dots: int) -> int:
        return USUAL - dots

    @property
    def is_spent(self) -> bool:
        return self.is_vampire and self.is_incapacitated and not self.blood

    def trackers(self) -> list[Gauge]:
        damage = {"bashing": self.bashing, "lethal": self.lethal, "aggravated": self.aggravated}
        wounds = ", ".join(f"{levels} {kind}" for kind, levels in damage.items() if levels)
        boxes = ("a" * self.aggravated + "s" * self.lethal + "b" * self.bashing).ljust(HEALTH, "_")
        level, penalty = self.health_level
        state = f" ({level}, -{penalty})" if penalty else f" ({level})" if level else ""
        pool, left, will = self.vitae.pool, self.willpower_left, self.willpower
        drops = dots(self.blood, pool) if pool <= 20 else ""
        path, rating = self.path or "Humanity", self.humanity
        return [
            *([Gauge("blood", "Blood", str(self.blood), drops, f"/{pool}")] if pool else []),
            Gauge("health", "Health", wounds or "undamaged", boxes, state, bool(wounds)),
            Gauge("willpower", "Willpower", str(left), dots(left, will), f"/{will}", left < will),
            Gauge("humanity", path, str(rating), dots(rating, 10), chosen=True),
        ]

    def states(self) -> dict[str, str]:
        states = super().states()
        if self.is_incapacitated:
            states["incapacitated"] = "Incapacitated"
        if self.is_vampire and not self.blood and not self.torpor:
            states["dry"] = "Out of blood: torpor is near"
        if self.resisting:
            kind, successes, _ = self.resisting
            states[f"resisting:{kind}"] = f"Resisting {kind} ({successes} of 5 successes)"
        for name, boost in self.boosts.items():
            states[f"boost:{name}"] = f"{name} boosted to {self.rating(name) + boost}"
        return states

    def tally(self, turn: Turn) -> str:
        spent = {
            f"{turn.count('blood')} of {self.vitae.per_turn} this turn": self.vitae.per_turn,
            counted(turn.count("extra action"), "extra action"): turn.count("extra action"),
            "mending": turn.count("mend"),
            "Willpower spent": turn.count("willpower"),
        }
        return ", ".join(words for words, shown in spent.items() if shown)

    def topped_up(self, before: Self) -> dict[str, int]:
        full = {"blood": self.vitae.pool} if before.blood == before.vitae.pool > 0 else {}
        if before.willpower_left == before.willpower:
            full["willpower_left"] = self.willpower
        return {} if self.has_played else full

    def fitted(self, *, new: bool = False) -> Self:
        if self.kind == "thin-blood":
            raise Mistake("V20 characters here are vampires, ghouls or mortals. Choose one.")
        generation = (self.generation or USUAL) if self.is_vampire else None
        fitted = self.but(generation=generation, traits=self._virtues(new))
        fitted._require_legal()
        lethal = min(self.lethal, HEALTH - self.aggravated)
        full_pool = 1 if self.kind == "ghoul" else fitted.vitae.pool
        return fitted.but(
            blood=full_pool if new else min(self.blood, fitted.vitae.pool),
            willpower_left=self.willpower if new else min(self.willpower_left, self.willpower),
            lethal=lethal,
            bashing=min(self.bashing, HEALTH - self.aggravated - lethal),
            boosts={
                name: dots
                for name, boost in self.boosts.items()
                if (dots := min(boost, fitted.trait_maximum + 1 - self.rating(name))) > 0
            },
        )

    def _virtues(self, new: bool) -> dict[str, int]:
        """A Path's Virtue replaces the usual one."""
        traits = dict.fromkeys((*PATH_VIRTUES, "Courage"), 3) if new and not self.traits else {}
        replaced = [usual for usual, other in PATH_VIRTUES.items() if self.rating(other)]
        return {name: dots for name, dots in (traits | self.traits).items() if name not in replaced}

    def _require_legal(self) -> None:
        if self.generation is not None:
            allowed = GENERATIONS if self.is_npc else PLAYABLE
            if self.generation not in allowed:
                who = (
                    "An NPC is 4th to 15th" if self.is_npc else "A player character is 8th to 13th"
                )
                raise Mistake(
                    f"{who} generation, not {ordinal(self.generation)}: elders outstrip a coterie, "
                    "and thinner blood needs Flaws that are not modelled. `/blood chart` shows "
                    "every generation."
                )
        self.require_ratings_in_range()
