"""The hunt: a predator type's pool against the ground, and the drinks that a win offers."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from rules.model.actions import Action, Damage, Feed, Roll
from rules.model.events import Fact, Note, fact
from rules.model.hunting import (
    CHASSE,
    Drink,
    Hunting,
    Meal,
    Plan,
    Toll,
    adds_to_the_pool,
    grounds_of,
)
from rules.model.play import Dice
from rules.model.pool import total
from rules.model.traits import TraitId
from rules.parsing.pools import read_roll
from rules.text.catalogues import Catalogue, Named, Several, refers_to
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.v5 import feeding
from rules.v5.character import V5Character
from rules.v5.feeding import APPETITES, DISCIPLINES_OF, roll_resonance
from rules.v5.humanity import Stain
from rules.v5.pool import declare, realms_of
from rules.v5.sheet import MAX_HUNGER


class Predator(Named):
    """How a predator type hunts."""

    id: Annotated[str, refers_to("predators")]
    pools: Several[
        Annotated[tuple[TraitId, ...], BeforeValidator(lambda pool: pool.split(" + "))]
    ] = ()
    prey: Literal["human", "animal", "bag", "vampire"]


GROUNDS = grounds_of("v5")
PREDATORS = {row.id: row for row in Catalogue(Predator, "rules.v5", "hunting_pools")}
_NAMES = Names.of_ids(PREDATORS)
MEALS = {
    "human": (
        ("sip", 1),
        ("safe_drink", 2),
        ("harmful_drink", 3),
        ("harmful_drink", 4),
        ("kill", 5),
    ),
    "animal": (("medium_animal", 1), ("large_animal", 2)),
    "bag": (("blood_bag", 1), ("blood_bag", 2)),
    "vampire": tuple(("another_vampire", amount) for amount in range(1, 5)),
}


class V5Hunting(Hunting[V5Character]):
    grounds = GROUNDS
    kill_warning = phrase("The victim dies, which may cost Stains.")

    def grounds_for(self, character: V5Character) -> dict[str, int]:
        dots = character.shared_dots(CHASSE)
        return {CHASSE: chasse_difficulty(dots), **GROUNDS} if dots else GROUNDS

    def ways(self, character: V5Character, plan: Plan) -> list[str]:
        if _predator(character, plan) or not adds_to_the_pool(plan.roll):
            return []
        return [key for key, row in PREDATORS.items() if row.pools]

    def roll(self, character: V5Character, plan: Plan) -> Roll:
        action = _usual_roll(character, plan) if adds_to_the_pool(plan.roll) else plan.roll
        pool = read_roll(action, character)
        extra = APPETITES.known(character, "dice", realms_of(pool.traits))
        return action.but(
            difficulty=pool.difficulty or self.grounds_for(character).get(plan.ground),
            extra=tuple(extra),
        )

    def catch(self, character: V5Character, plan: Plan, d10: Dice) -> Note:
        """Return what a won hunt finds. Ruling: only a living human's Resonance is rolled."""
        prey = _prey(character, plan)
        if prey == "animal":
            return Note(id="found_animals")
        if prey == "bag":
            return Note(id="found_bags")
        if prey == "vampire":
            return Note(id="found_a_vampire")
        found = roll_resonance(d10)
        if found.id not in ("intense_resonance", "acute_resonance"):
            return found
        counts = fact("feeding_gives_a_die", disciplines=DISCIPLINES_OF[_resonance(found)])
        return found.but(remarks=(counts, *found.remarks[1:]))

    def drinks(self, character: V5Character, plan: Plan, found: Note) -> list[Drink]:
        """Return the drinks to offer, each of which slakes more than the one before.

        A Surge check that is still owed counts as a point of Hunger, since it may fail.
        """
        hunger = min(MAX_HUNGER, character.state.hunger + len(character.debts()))
        suited: list[Drink] = []
        best = -1
        for key, amount in MEALS[_prey(character, plan)]:
            feed = Feed(source=key, amount=amount, resonance=_resonance(found))
            source, _ = feeding.meal_of(character, feed)
            slakes, _ = feeding.worth(character, source, amount)
            less = feeding.relief(character, source, amount, hunger)
            if not slakes or less <= best:
                continue
            best = less
            if character.debts():
                now = character.state.hunger
                if_passed = now - feeding.relief(character, source, amount, now)
                costs = [_hunger_left(if_passed, if_failed=hunger - less)]
            else:
                costs = [fact("slakes_hunger", amount=less) if less else fact("slakes_nothing")]
            if willpower := total(APPETITES.known(character, "willpower", source.words)):
                costs.append(fact("costs_willpower", amount=willpower))
            for _, most in APPETITES.known(character, "shares", source.words):
                costs.append(fact("costs_aggravated", count=min(amount, most)))
            label = _label(source.id)
            harms, kills = source.id in ("harmful_drink", "kill"), source.id == "kill"
            suited.append(
                Drink(feed=feed, label=label, costs=tuple(costs), harms=harms, kills=kills)
            )
        return suited

    def meal(self, character: V5Character, action: Feed) -> Meal:
        source, _ = feeding.meal_of(character, action)
        tolls = [
            toll
            for effect in ("willpower", "stains")
            for toll in APPETITES.asked(character, effect, source.words)
        ]
        return Meal([action], tolls, [])

    def pay(self, toll: Toll) -> Action:
        if toll.effect == "stains":
            return Stain(count=toll.amount)
        return Damage(amount=toll.amount, kind="superficial", track="willpower", exact=True)


def chasse_difficulty(dots: int) -> int:
    """Return the difficulty of hunting in a Domain with this much Chasse."""
    return 7 - dots


def _usual_roll(character: V5Character, plan: Plan) -> Roll:
    """Return the predator type's hunting roll.

    Ruling: of two pools, the larger that can take any Surge asked for.
    """
    predator = _predator(character, plan)
    assert predator is not None
    sizes, mistake = {}, None
    for traits in predator.pools:
        pool = " + ".join(traits).replace("_", " ")
        action = plan.roll.but(pool=f"{pool} {plan.roll.pool}")
        try:
            sizes[action.pool] = declare(action, character).size
        except Mistake as error:
            mistake = error
    if not sizes:
        reason = phrase(
            "The predator type {predator} has no usual hunting roll. Give a `pool` for this hunt."
        )
        raise mistake or Mistake(say(reason, predator=name_of(predator.id)))
    return plan.roll.but(pool=max(sizes, key=sizes.__getitem__))


def _label(source: str) -> Fact:
    """Return the label of a drink's button, short enough for a phone."""
    match source:
        case "sip":
            return fact("feed_a_sip")
        case "safe_drink":
            return fact("feed_safely")
        case "harmful_drink":
            return fact("feed_harmfully")
        case "kill":
            return fact("feed_to_the_death")
    return fact("feed_on", source=source)


def _predator(character: V5Character, plan: Plan) -> Predator | None:
    """Return the predator type for this hunt. A sheet holds its name as it was typed."""
    way = plan.way or character.sheet.predator
    return PREDATORS.get(_NAMES.exact(way) or way)


def _prey(character: V5Character, plan: Plan) -> str:
    """Return the kind of prey that the hunt finds.

    Ruling: a hunter whose Blood has outgrown their usual prey finds a human.
    """
    predator = _predator(character, plan)
    prey = predator.prey if predator else "human"
    key, amount = MEALS[prey][-1]
    slakes, _ = feeding.worth(character, feeding.SOURCES[key], amount)
    return prey if slakes else "human"


def _hunger_left(if_passed: int, if_failed: int) -> Fact:
    """Return the Hunger that a drink leaves, which may depend on a Rouse Check that is owed."""
    if if_passed == if_failed:
        return fact("slakes_down_to", hunger=if_passed)
    return fact("slakes_down_to_either", least=if_passed, most=if_failed)


def _resonance(found: Note) -> str:
    """Return the humour that was found, or nothing for a fleeting one, which adds no die."""
    counts = found.id in ("intense_resonance", "acute_resonance")
    return str(found.values["humour"]) if counts else ""
