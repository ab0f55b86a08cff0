"""Blood Surge: more dice for one roll, and a Rouse Check once that roll is resolved."""

from collections.abc import Callable

from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.core.actions import Mode
from rules.core.play import Play
from rules.core.pool import FIRST_ATTRIBUTE, Pool
from rules.core.traits import SHORT_ATTRIBUTES
from rules.v5.blood.rouse import Cost, Reroll, rouse
from rules.v5.dice.last_roll import SurgeDebt
from rules.v5.rolls.pool import is_tracker_pool
from rules.v5.sheet.character import V5Character
from rules.v5.sheet.traits import TRAITS

SURGE = "Blood Surge"
ATTRIBUTES = TRAITS.of_sort("attribute")
_NAMES = Names(ATTRIBUTES, {k: name for k, name in SHORT_ATTRIBUTES.items() if name in ATTRIBUTES})


def named_attribute(typed: str) -> str | None:
    if typed in ("", FIRST_ATTRIBUTE):
        return None
    return _NAMES.find(typed, "Attribute", "Name the one in the pool that you are Surging.")


def require_eligible(character: V5Character, pool: Pool, mode: Mode | None) -> None:
    """The pool must join the Attribute to a Skill, a Discipline or a second Attribute."""
    if mode:
        raise Mistake(f"A Surge cannot go with {mode.title()}. Choose one of the two.")
    attributes = {trait for trait in pool.traits if trait in ATTRIBUTES}
    sorts = {character.sort_of(trait) for trait in pool.traits}
    joined = len(attributes) > 1 or sorts & {"skill", "discipline", "custom"}
    if not (attributes and joined) or is_tracker_pool(pool):
        raise Mistake(
            "A Surge needs an Attribute together with a Skill, a Discipline or a second "
            "Attribute, as in `dex + athletics + surge`."
        )
    if (named := named_attribute(pool.surge)) and named not in attributes:
        raise Mistake(f"{named} is not in that pool. Surge an Attribute that you are rolling.")


def is_swift(character: V5Character, pool: Pool) -> bool:
    """Only Fluent Swiftness rerolls a Surge's check, and only on Dexterity or Celerity."""
    swift_pool = not {"Dexterity", "Celerity"}.isdisjoint(pool.traits)
    return swift_pool and character.knows("Fluent Swiftness")


def debt_for(play: Play[V5Character], pool: Pool) -> SurgeDebt:
    return SurgeDebt(strict=play.scene.chronicle.strict, swift=is_swift(play.character, pool))


def owed(character: V5Character) -> Callable[[Play[V5Character]], None] | None:
    return pay if character.last_roll and character.last_roll.debt else None


def pay(play: Play[V5Character]) -> None:
    """Resolve the last roll, and roll its check if one is owed."""
    last = play.character.last_roll
    assert last is not None
    play.secret = last.secret
    play.change(last_roll=last.but(debt=None, rerollable=False))
    if last.debt:
        reroll = Reroll("Fluent Swiftness") if last.debt.swift else None
        rouse(play, Cost(SURGE, reroll=reroll, strict=last.debt.strict, already_spent=True))
