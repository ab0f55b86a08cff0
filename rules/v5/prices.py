"""What V5 charges in experience: a multiple of the new rating."""

from rules.experience import Price
from rules.v5.character import V5Character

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
    if flat := FLAT.get(name) or FLAT.get(sort):
        return Price(flat, f"a flat {flat}")
    if sort == "discipline":
        clan = "Thin-blood" if character.kind == "thin-blood" else character.clan
        times, why = character.CLANS.multiplier(clan, name)
        return Price(dots * times, f"{dots} x {times}, {why}")
    each = PER_NEW_DOT.get(name) or PER_NEW_DOT.get(sort)
    return Price(dots * each, f"{dots} x {each}") if each else None
