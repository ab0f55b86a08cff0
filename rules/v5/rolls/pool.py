"""From a pool as it was asked for to a number of dice, with every line of the sum."""

from rules.basics.refusals import Mistake
from rules.core.pool import Part, Pool
from rules.v5.sheet.character import V5Character
from rules.v5.sheet.traits import TRAITS

TRACKER_POOLS = {"Willpower", "Humanity"}  # no Hunger dice, no reroll, no Surge, no penalties

RESONANCES = {
    "Choleric": ("Celerity", "Potence"),
    "Melancholy": ("Fortitude", "Obfuscate"),
    "Phlegmatic": ("Auspex", "Dominate"),
    "Sanguine": ("Blood Sorcery", "Presence"),
    "Animal": ("Animalism", "Protean"),
    "Empty": ("Oblivion",),
}


def is_tracker_pool(pool: Pool) -> bool:
    return not TRACKER_POOLS.isdisjoint(pool.traits)


def realms_of(pool: Pool) -> set[str]:
    """Physical, Social or Mental. The Attributes decide, or the Skills where there are none."""
    groups = [TRAITS.group_of(trait) for trait in pool.traits]
    by_attribute = {group.realm for group in groups if group.sort == "attribute"}
    return by_attribute or {group.realm for group in groups if group.realm}


def itemise(character: V5Character, pool: Pool, discipline: str = "") -> list[Part]:
    """`discipline` is that of the power being used, if one is."""
    parts = character.parts_of(pool)
    specialties = [term.specialty for term in pool.terms if term.specialty]
    if len(specialties) + pool.specialty > 1:
        raise Mistake("Only one specialty counts in a roll. Choose one.")
    if specialties or pool.specialty:
        parts.append((f"Specialty ({specialties[0]})" if specialties else "Specialty", 1))
    if is_tracker_pool(pool):
        return parts

    extras = _blood_bonuses(character, pool, discipline)
    if pool.surge:
        extras.append(("Surge", character.blood.surge_dice))
    if pool.terms:
        extras += _penalties(character, realms_of(pool))
    return parts + [part for part in extras if part[1]]


def _blood_bonuses(character: V5Character, pool: Pool, discipline: str) -> list[Part]:
    sorts = {trait: character.sort_of(trait) for trait in pool.traits}
    used = [trait for trait, sort in sorts.items() if sort == "discipline"]
    has_skill = "skill" in sorts.values() or "custom" in sorts.values()
    if not discipline and (not used or has_skill):
        return []
    resonates = {discipline, *used}.intersection(RESONANCES.get(character.resonance, ()))
    return [("Potency", character.blood.power_bonus), ("Resonance", int(bool(resonates)))]


def _penalties(character: V5Character, realms: set[str]) -> list[Part]:
    hurt = "Physical" in realms and not character.frenzy and character.health.is_full
    shaken = bool(realms - {"Physical"}) and character.willpower.is_full
    trauma = 2 if "Mental" in realms else int("Physical" in realms)
    return [
        ("Impaired", -2 * (hurt + shaken)),
        ("Degeneration", -2 * character.is_degenerating),
        ("Head trauma", -trauma * ("Head trauma" in character.injuries)),
        ("Massive wound", -2 * ("Massive wound" in character.injuries)),
    ]
