"""Working out what a roll would be: the pool, with all that the body adds or takes."""

from typing import NamedTuple

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import Roll
from rules.core.events import Fact, fact
from rules.core.modifiers import Hook
from rules.core.pool import Part, Pool, size_of, total
from rules.core.sheets.standard_pools import REALMS
from rules.core.sheets.standing import Turn
from rules.reading.pools.reader import EXAMPLE
from rules.reading.pools.text import read_numbers
from rules.v20.rolls.body import bonuses, bought_successes, encumbrance, halvings, pool_modifiers
from rules.v20.rolls.dice import DIFFICULTIES, read_difficulty
from rules.v20.rolls.of_powers import filled_in, read_asked, require_its_difficulty
from rules.v20.rolls.splitting import Share, share_of
from rules.v20.sheet.character import V20Character
from rules.v20.sheet.parts import Power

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
    sure: tuple[Part, ...] = ()  # automatic successes, besides Willpower's
    share: Share | None = None
    power: Power | None = None
    situation: frozenset[str] = frozenset()  # for modifiers. Empty for a bare number

    def sure_successes(self, *, willpower: bool) -> int:
        return total(self.sure) + (1 if willpower else 0)


def asked_pool(action: Roll, character: V20Character) -> Pool:
    """A pool that is saved or asked for is rolled later, so this turn has no say in it."""
    later = character.but(turn=Turn()) if character.now.turn.used else character
    asked, power = read_asked(action, later)
    if power is None:
        return declare(action, later, whole=True).pool
    _require_v20(action)
    return asked


def declare(action: Roll, character: V20Character, *, whole: bool = False) -> Declared:
    """With `whole`, the roll stays out of any split."""
    _require_v20(action)
    character = character.as_when(action.held)
    pool, power = read_asked(action, character)
    if power:
        pool = filled_in(pool, power, character)
        if pool.skips_roll and not (pool.surge or pool.willpower):
            return Declared(pool, [], 0, 0, specialty=False, workings=(), power=power)
        require_its_difficulty(pool, power)
    _require_sound(pool)
    traits, resists = pool.traits, not power and _is_resistance(character, pool)
    if resists and (pool.split or pool.extra_action):
        raise Mistake(say("A soak, Virtue or Willpower roll is no action. Roll it whole."))
    situation = {*traits, "resistance" if resists else "action"}
    situation |= {character.TRAITS.group_of(trait).id for trait in traits}.intersection(REALMS)
    if power:
        situation |= {power.id, power.school}
    if action.role:
        situation.add(action.role)
    parts = character.parts_of(pool) + bonuses(character, traits) + encumbrance(character, traits)
    level, penalty = character.health_level
    if penalty and traits and not (resists or character.state.frenzy):
        parts.append((level, -penalty))
    if traits:  # a bare number is taken as it is given
        parts += pool_modifiers(character, situation, total(parts))
        parts += halvings(character, situation, total(parts))
    turn = character.now.turn
    share = None if resists or whole else share_of(turn, pool, total(parts), action.held)
    parts += _for_this_action(action, share, total(parts))

    difficulty, workings = modified(character, read_difficulty(pool.difficulty), situation)
    specialty, why = _specialty(character, pool)
    sure = (*bought_successes(character, traits), *_automatic(pool))
    size = size_of(parts)
    return Declared(
        pool,
        parts,
        size,
        difficulty,
        specialty,
        workings + why,
        resists,
        sure,
        share,
        power,
        frozenset(situation if traits else ()),
    )


def declare_numbers(action: Roll) -> Declared:
    """For someone with no sheet."""
    _require_v20(action)
    pool = _require_sound(read_numbers(action, V20Character))
    if pool.split or pool.extra_action:
        raise Mistake(say("Only a character has a turn to share out. Roll each action's dice."))
    workings = (fact("specialty_doubles"),) if pool.specialty else ()
    difficulty, size = read_difficulty(pool.difficulty), pool.modifier
    return Declared(
        pool, [("", size)], size, difficulty, pool.specialty, workings, sure=_automatic(pool)
    )


def _for_this_action(action: Roll, share: Share | None, size: int) -> list[Part]:
    """A defence that has its own share loses nothing for the defences before it."""
    if share is None:
        return list(action.extra)
    others = [("other_actions", share.dice - size)] if share.dice < size else []
    return others if action.role in ("dodge", "fight_back") else [*others, *action.extra]


def _specialty(character: V20Character, pool: Pool) -> tuple[bool, tuple[Fact, ...]]:
    """Whether 10s count twice, and the working that says why."""
    named = [term for term in pool.terms if term.specialty]
    counting = [term for term in named if character.rating(term.trait) >= SPECIALTY_FROM]
    if counting:
        return True, (fact("named_specialty_doubles", name=counting[0].specialty),)
    if pool.specialty:
        return True, (fact("specialty_doubles"),)
    return False, (fact("specialty_needs_dots", dots=SPECIALTY_FROM),) if named else ()


def _automatic(pool: Pool) -> tuple[Part, ...]:
    return (("", pool.automatic),) if pool.automatic else ()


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
    if action.mode:
        raise Mistake(say("{mode:name} belongs to V5. Roll without a `mode`.", mode=action.mode))


def _require_sound(pool: Pool) -> Pool:
    if pool.surge:
        raise Mistake(say("V20 has no Blood Surge. `/blood boost` raises a Physical Attribute."))
    if not pool.terms and pool.modifier < 1:
        raise Mistake(say("Say what to roll."), say(EXAMPLE))
    if pool.split and pool.extra_action:
        raise Mistake(say("Celerity's extra actions are never split. Leave one of the two out."))
    if pool.willpower and not can_take_willpower(pool):
        raise Mistake(say("Willpower cannot buy a success on a Willpower or Humanity roll."))
    return pool
