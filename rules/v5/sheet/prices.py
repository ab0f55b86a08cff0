"""What V5 charges in experience: a multiple of the new rating."""

from rules.basics.language import phrase, say
from rules.basics.refusals import Mistake
from rules.core.edition import Price
from rules.core.events import fact
from rules.sheet.xp.experience import discipline_price
from rules.v5.sheet.character import V5Character
from rules.v5.sheet.potency import highest_potency

PER_NEW_DOT = {"attribute": 5, "skill": 3, "potency": 10, "ritual": 3, "ceremony": 3, "formula": 3}
FLAT = {"specialty": 3, "background": 3}


def price(character: V5Character, trait: str, dots: int) -> Price | None:
    sort = character.sort_of(trait)
    if trait in ("potency", "ritual", "ceremony", "formula"):
        _require_vampire(character)
    if trait == "potency":
        _require_thick_enough_blood(character, dots)
    if trait in character.sheet.in_clan:
        return Price(dots * 5, fact("price_in_clan", dots=dots, times=5))
    if sort == "discipline" and character.sheet.in_clan:
        return discipline_price(character, "", trait, dots)
    if sort == "discipline":
        clan = "thin_blood" if character.sheet.kind == "thin-blood" else character.sheet.clan
        return discipline_price(character, clan, trait, dots)
    if flat := FLAT.get(trait) or FLAT.get(sort):
        return Price(flat, fact("price_flat", xp=flat))
    if times := PER_NEW_DOT.get(trait) or PER_NEW_DOT.get(sort):
        return Price(dots * times, fact("price_by_dots", dots=dots, times=times))
    return None


def _require_vampire(character: V5Character) -> None:
    if not character.is_vampire:
        reason = phrase("{name} is a {kind:name}, and only a vampire can buy that.")
        raise Mistake(say(reason, name=character.name, kind=character.sheet.kind))


def _require_thick_enough_blood(character: V5Character, potency: int) -> None:
    generation = character.sheet.generation
    if character.sheet.kind == "thin-blood":
        raise Mistake(
            say("{name} is a thin-blood, whose Blood Potency stays at 0.", name=character.name)
        )
    if generation and potency > highest_potency(generation):
        reason = phrase("At generation {generation}, Blood Potency stops at {most}.")
        raise Mistake(say(reason, generation=generation, most=highest_potency(generation)))
