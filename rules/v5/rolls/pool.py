"""From a pool as it was asked for to a number of dice, with every line of the sum."""

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.modifiers import Hook
from rules.core.pool import Part, Pool
from rules.v5.blood import surge
from rules.v5.blood.resonance import DISCIPLINES_OF
from rules.v5.sheet.character import V5Character
from rules.v5.sheet.traits import TRACKER_POOLS, TRAITS


def realms_of(traits: list[str]) -> set[str]:
    """Physical, Social or Mental. The Attributes decide, or the Skills where there are none."""
    groups = [TRAITS.group_of(trait) for trait in traits]
    by_attribute = {group.realm for group in groups if group.sort == "attribute"}
    return by_attribute or {group.realm for group in groups if group.realm}


def itemise(character: V5Character, pool: Pool, discipline: str = "") -> list[Part]:
    """`discipline` is that of the power being used, if one is."""
    parts, traits = character.parts_of(pool) + specialty_die(pool), pool.traits
    if TRACKER_POOLS.intersection(traits):
        return parts
    parts += _from_the_blood(character, traits, discipline)
    if pool.surge:
        parts.append(surge.extra_dice(character))
    if pool.terms:  # a bare number is taken as it is given
        realms = realms_of(traits)
        parts += _penalties(character, realms)
        parts += character.modifiers(Hook.POOL, {"action", *traits, *realms})
    return parts


def specialty_die(pool: Pool) -> list[Part]:
    """One specialty adds one die."""
    claimed = [term for term in pool.terms if term.specialty]
    if len(claimed) > 1 or (claimed and pool.specialty):
        raise Mistake(say("Only one specialty counts in a roll. Choose one."))
    return [("specialty", 1)] if claimed or pool.specialty else []


def _from_the_blood(character: V5Character, traits: list[str], discipline: str) -> list[Part]:
    """Blood Potency and Resonance help a power, or a pool with a Discipline and no Skill."""
    sorts = [character.sort_of(trait) for trait in traits]
    uses_a_discipline = "discipline" in sorts and "skill" not in sorts and "custom" not in sorts
    parts: list[Part] = []
    if not (discipline or uses_a_discipline):
        return parts
    if character.blood.power_bonus:
        parts.append(("potency_bonus", character.blood.power_bonus))
    if {discipline, *traits}.intersection(DISCIPLINES_OF.get(character.state.resonance, ())):
        parts.append(("resonance", 1))
    return parts


def _penalties(character: V5Character, realms: set[str]) -> list[Part]:
    """Each full track takes 2 dice from its own pools, though frenzy ignores Health's."""
    impaired = 0
    if "physical" in realms and not character.state.frenzy and character.health.is_full:
        impaired -= 2
    if realms - {"physical"} and character.willpower.is_full:
        impaired -= 2
    parts = [("impaired", impaired)] if impaired else []
    if character.is_degenerating:
        parts.append(("degeneration", -2))
    return parts
