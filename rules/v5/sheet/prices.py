"""What V5 charges in experience: a multiple of the new rating."""

from rules.basics.refusals import Mistake
from rules.sheet.experience import Price
from rules.v5.sheet.character import V5Character
from rules.v5.sheet.potency import highest_potency

PER_NEW_DOT = {
    "attribute": 5,
    "skill": 3,
    "Blood Potency": 10,
    "Ritual": 3,
    "Ceremony": 3,
    "Formula": 3,
}
FLAT = {"Specialty": 3, "background": 3}


def price(character: V5Character, name: str, dots: int) -> Price | None:
    sort = character.sort_of(name)
    _require_for_sale(character, name, dots)
    if flat := FLAT.get(name) or FLAT.get(sort):
        return Price(flat, f"a flat {flat}")
    if sort == "discipline":
        clan = "Thin-blood" if character.kind == "thin-blood" else character.clan
        times, why = character.CLANS.multiplier(clan, name)
        return Price(dots * times, f"{dots} x {times}, {why}")
    each = PER_NEW_DOT.get(name) or PER_NEW_DOT.get(sort)
    return Price(dots * each, f"{dots} x {each}") if each else None


def _require_for_sale(character: V5Character, name: str, dots: int) -> None:
    of_the_blood = name in ("Blood Potency", "Ritual", "Ceremony", "Formula")
    if of_the_blood and not character.is_vampire:
        raise Mistake(f"{character.name} is a {character.kind}, and only a vampire can buy that.")
    if character.sort_of(name) == "discipline" and character.kind == "mortal":
        raise Mistake(f"{character.name} is a mortal, and has no Disciplines.")
    if name == "Blood Potency" and character.kind == "thin-blood":
        raise Mistake(f"{character.name} is a thin-blood, whose Blood Potency stays at 0.")
    generation = character.generation
    if name == "Blood Potency" and generation and dots > highest_potency(generation):
        most = highest_potency(generation)
        raise Mistake(f"At generation {generation}, Blood Potency stops at {most}.")
