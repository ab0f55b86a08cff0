"""What V5 charges in experience: a multiple of the new rating."""

from rules.model.edition import Price
from rules.model.events import fact
from rules.shared.xp import require_not_mortal
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v5.character import V5Character
from rules.v5.sheet import highest_potency

PER_NEW_DOT = {"attribute": 5, "skill": 3, "potency": 10, "ritual": 3, "ceremony": 3, "formula": 3}
FLAT = {"specialty": 3, "background": 3}
GHOULS_POWER = 10
RITES = ("ritual", "ceremony", "formula")
# The Hecata's variant bane adds Bane Severity to the price of each dot of these.
_DECAYING = ("haven", "resources", "retainers")


def price(character: V5Character, trait: str, dots: int) -> Price | None:
    """Return the XP for raising a trait to so many dots, or None if the table must agree on it."""
    sort = character.sort_of(trait)
    if trait in ("potency", *RITES):
        _require_vampire(character)
    if trait == "potency":
        _require_thick_enough_blood(character, dots)
    if sort == "discipline" or trait in character.sheet.in_clan:
        return _discipline_price(character, trait, dots)
    if trait in _DECAYING and character.has("bane", "hecata_variant"):
        usual, bane = FLAT["background"], character.blood.bane
        return Price(usual + bane, fact("price_with_bane", usual=usual, bane=bane))
    if flat := FLAT.get(trait) or FLAT.get(sort):
        if "specialty" in (trait, sort):
            return Price(flat, fact("price_flat", xp=flat))
        return Price(flat, fact("price_per_dot", xp=flat))
    if times := PER_NEW_DOT.get(trait) or PER_NEW_DOT.get(sort):
        if trait in RITES:
            return Price(dots * times, fact("price_by_level", dots=dots, times=times))
        return Price(dots * times, fact("price_by_rating", dots=dots, times=times))
    return None


def _discipline_price(character: V5Character, discipline: str, dots: int) -> Price:
    """Return the new rating times 5 in clan, times 6 for a Caitiff, and otherwise times 7."""
    _require_able_to_buy_dots(character, discipline)
    sheet = character.sheet
    clan = "thin_blood" if sheet.kind == "thin-blood" else sheet.clan
    if discipline in (sheet.in_clan or character.CLANS.disciplines.get(clan, ())):
        if clan == "thin_blood":  # the same price, but there is no clan to name
            return Price(dots * 5, fact("price_by_rating", dots=dots, times=5))
        return Price(dots * 5, fact("price_in_clan", dots=dots, times=5))
    if clan == "caitiff" and not sheet.in_clan:
        return Price(dots * 6, fact("price_for_caitiff", dots=dots, times=6))
    return Price(dots * 7, fact("price_out_of_clan", dots=dots, times=7))


def _require_able_to_buy_dots(character: V5Character, discipline: str) -> None:
    """Refuse dots of a Discipline to a mortal or a ghoul.

    A thin-blood may buy Alchemy and any listed as in-clan, and others only with Discipline
    Affinity.
    """
    require_not_mortal(character)
    if character.sheet.kind == "ghoul":
        reason = phrase(
            "{name} is a ghoul, and cannot buy dots of a Discipline. Name a level 1 power instead,"
            " for {xp} XP."
        )
        raise Mistake(say(reason, name=character.name, xp=GHOULS_POWER))
    is_open = discipline in ("thin_blood_alchemy", *character.sheet.in_clan)
    has_affinity = character.has("merit", "discipline_affinity")
    if character.sheet.kind == "thin-blood" and not (is_open or has_affinity):
        reason = phrase("{name} is a thin-blood, and needs {merit:name} to buy {trait:name}.")
        raise Mistake(
            say(reason, name=character.name, merit="discipline_affinity", trait=discipline)
        )


def _require_vampire(character: V5Character) -> None:
    if not character.is_vampire:
        reason = phrase("{name} is a {kind:name}, and only a vampire can buy that.")
        raise Mistake(say(reason, name=character.name, kind=character.sheet.kind))


def _require_thick_enough_blood(character: V5Character, potency: int) -> None:
    """Refuse Blood Potency to a thin-blood, or above the limit of their generation."""
    generation = character.sheet.generation
    if character.sheet.kind == "thin-blood":
        raise Mistake(
            say("{name} is a thin-blood, whose Blood Potency stays at 0.", name=character.name)
        )
    if generation and potency > highest_potency(generation):
        reason = phrase("At generation {generation}, Blood Potency stops at {most}.")
        raise Mistake(say(reason, generation=generation, most=highest_potency(generation)))
