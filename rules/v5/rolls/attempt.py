"""Working out what a roll would be, before anything is paid or rolled."""

from typing import NamedTuple

from rules.basics.refusals import Mistake
from rules.basics.text import counted
from rules.core.actions import Roll
from rules.core.pool import Part, Pool, require_dice, size_of
from rules.reading.pool_text import EXAMPLE, has_at_sign, read_roll, says_no_roll
from rules.v5.blood import surge
from rules.v5.powers import use as powers
from rules.v5.rolls.pool import is_tracker_pool, itemise
from rules.v5.sheet.character import Power, V5Character

HIGHEST_DIFFICULTY = 20


class Attempt(NamedTuple):
    asked: Pool  # as typed, which is what a macro keeps
    pool: Pool  # with the power's own pool filled in
    power: Power | None
    checks: int
    parts: list[Part]  # empty for a power that needs no roll
    size: int
    hunger_dice: int
    rerollable: bool


def vet(action: Roll, character: V5Character) -> Pool:
    return prepare(action, character).asked


def prepare(action: Roll, character: V5Character) -> Attempt:
    """Raises every Mistake that a roll can hold. Hunger is read here, before any check."""
    no_roll = says_no_roll(action)
    asked = pool = read_roll(action.but(pool="") if no_roll else action, character)
    _require_v5(action, pool)

    power, checks = None, 0
    if pool.power:
        power = powers.known(character, pool.power)
        checks = _checks(power, pool.checks)
        extends = not no_roll and (pool.extends or not (pool.terms or pool.modifier))
        extends = extends and (bool(action.power) or pool.extends)
        asked = pool = pool.but(power=power.name, extends=extends)
        if extends:
            pool = _extended(character, power, pool)
    if pool.surge:
        surge.require_eligible(character, pool, action.mode)
    if not pool.terms and pool.modifier < 1:
        if power and not (pool.modifier or pool.difficulty):
            return Attempt(asked, pool, power, checks, [], 0, 0, False)
        what = (
            f"{power.name} has no pool of its own. Give it one." if power else "Say what to roll."
        )
        raise Mistake(f"{what} {EXAMPLE}")

    parts = itemise(character, pool, power.discipline if power else "")
    size = max(1, size_of(parts))
    if is_tracker_pool(pool):
        return Attempt(asked, pool, power, checks, parts, size, 0, False)
    hunger_dice = min(size, _hunger(character, pool))
    able = character.can_reroll and not action.mode
    return Attempt(
        asked, pool, power, checks, parts, size, hunger_dice, able and size > hunger_dice
    )


def _extended(character: V5Character, power: Power, extra: Pool) -> Pool:
    """The power's own pool, with what was typed added to it."""
    if not power.pool:
        if (extra.modifier or extra.terms) and not extra.traits:
            raise Mistake(
                f"{power.name} has no pool to add to. Use it without one, or give a whole pool, "
                "like `str + brawl + 2`."
            )
        return extra
    own = powers.pool_of(character, power, extra.surge)
    require_dice(len(own.terms) + len(extra.terms))
    return extra.but(terms=own.terms + extra.terms, modifier=own.modifier + extra.modifier)


def _require_v5(action: Roll, pool: Pool) -> None:
    if pool.willpower:
        raise Mistake(
            "In V5 Willpower rerolls dice afterwards, with the buttons under the roll. For a V20 "
            "roll outside a chronicle, write `7@6 + wp`."
        )
    if has_at_sign(action.pool):
        raise Mistake("`@` sets a V20 difficulty, and this is V5. Write it like `7 vs 3`.")
    if (pool.difficulty or 0) > HIGHEST_DIFFICULTY:
        raise Mistake(f"A difficulty is a number of successes, {HIGHEST_DIFFICULTY} at most.")
    if action.mode in ("automatic win", "one-roll combat") and not pool.difficulty:
        raise Mistake(f"{action.mode.title()} needs a difficulty. Add one, like `vs 2`.")


def _checks(power: Power, asked: int | None) -> int:
    if asked is not None and asked < power.cost:
        raise Mistake(
            f"{power.name} costs {counted(power.cost, 'check')}, and `checks` can only raise that. "
            "`/character learn` changes its cost."
        )
    return asked or power.cost


def _hunger(character: V5Character, pool: Pool) -> int:
    if pool.hunger is None or pool.hunger == character.hunger:
        return character.hunger
    if character.is_stand_in or character.is_npc:
        return pool.hunger
    raise Mistake(
        f"The second number is Hunger, and {character.name}'s is {character.hunger}. For "
        f"difficulty {pool.hunger}, write `{pool.modifier} vs {pool.hunger}`. If the sheet is "
        f"wrong, use `/character set hunger={pool.hunger}`."
    )
