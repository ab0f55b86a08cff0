"""Working out what a roll would be: the pool, with all that the body adds or takes."""

from typing import NamedTuple

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import Roll
from rules.core.events import Fact, fact
from rules.core.modifiers import Hook
from rules.core.pool import Part, Pool, size_of
from rules.reading.pool_text import EXAMPLE, read_numbers, read_roll
from rules.v20.rolls.body import bonuses, encumbrance
from rules.v20.rolls.dice import DIFFICULTIES, read_difficulty
from rules.v20.sheet.character import V20Character

SPECIALTY_FROM = 4
_SOAK = {"stamina", "fortitude"}
_OF_THE_WILL = {"willpower", "humanity"}


class Declared(NamedTuple):
    pool: Pool
    parts: list[Part]
    size: int
    difficulty: int
    specialty: bool
    workings: tuple[Fact, ...]
    resists: bool = False  # a soak, Virtue or Willpower roll: no action, and no wound penalty


def asked_pool(action: Roll, character: V20Character) -> Pool:
    return declare(action, character).pool


def declare(action: Roll, character: V20Character) -> Declared:
    _require_v20(action)
    pool = _require_sound(read_roll(action, character))
    traits, resists = pool.traits, _is_resistance(character, pool)
    situation = {*traits, "resistance" if resists else "action"}
    parts = character.parts_of(pool) + bonuses(character, traits) + encumbrance(character, traits)
    parts += action.extra
    level, penalty = character.health_level
    if penalty and traits and not (resists or character.state.frenzy):
        parts.append((level, -penalty))
    if traits:  # a bare number is taken as it is given
        parts += character.modifiers(Hook.POOL, situation)

    difficulty, workings = modified(character, read_difficulty(pool.difficulty), situation)
    named = [term for term in pool.terms if term.specialty]
    counting = [term for term in named if character.rating(term.trait) >= SPECIALTY_FROM]
    if counting:
        workings += (fact("named_specialty_doubles", name=counting[0].specialty),)
    elif pool.specialty:
        workings += (fact("specialty_doubles"),)
    elif named:
        workings += (fact("specialty_needs_dots", dots=SPECIALTY_FROM),)
    specialty = bool(counting or pool.specialty)
    return Declared(pool, parts, size_of(parts), difficulty, specialty, workings, resists)


def declare_numbers(action: Roll) -> Declared:
    """For someone with no sheet."""
    _require_v20(action)
    pool = _require_sound(read_numbers(action, V20Character))
    workings = (fact("specialty_doubles"),) if pool.specialty else ()
    difficulty = read_difficulty(pool.difficulty)
    return Declared(
        pool, [("", pool.modifier)], pool.modifier, difficulty, pool.specialty, workings
    )


def modified(
    character: V20Character, difficulty: int, situation: set[str]
) -> tuple[int, tuple[Fact, ...]]:
    """The difficulty for this character, which stays between 2 and 10, and its workings."""
    workings = []
    for modifier, more in character.modifiers(Hook.DIFFICULTY, situation):
        key = "difficulty_raised" if more > 0 else "difficulty_lowered"
        workings.append(fact(key, source=modifier, base=difficulty, amount=abs(more)))
        difficulty += more
    return max(DIFFICULTIES[0], min(DIFFICULTIES[-1], difficulty)), tuple(workings)


def can_take_willpower(pool: Pool) -> bool:
    return _OF_THE_WILL.isdisjoint(pool.traits)


def _is_resistance(character: V20Character, pool: Pool) -> bool:
    traits = set(pool.traits)
    virtues = {trait for trait in traits if character.sort_of(trait) == "virtue"}
    return bool(traits) and (traits <= _SOAK or traits <= virtues | _OF_THE_WILL)


def _require_v20(action: Roll) -> None:
    if action.power:
        raise Mistake(say("V20 powers are paid with `/blood spend`, and rolled with `/roll`."))
    if action.mode:
        raise Mistake(say("{mode:name} belongs to V5. Roll without a `mode`.", mode=action.mode))


def _require_sound(pool: Pool) -> Pool:
    if pool.surge:
        raise Mistake(say("V20 has no Blood Surge. `/blood boost` raises a Physical Attribute."))
    if not pool.terms and pool.modifier < 1:
        raise Mistake(say("Say what to roll."), say(EXAMPLE))
    if pool.willpower and not can_take_willpower(pool):
        raise Mistake(say("Willpower cannot buy a success on a Willpower or Humanity roll."))
    return pool
