"""What V20 charges in experience: a multiple of the present rating."""

from rules.core.edition import Price
from rules.core.events import fact
from rules.sheet.experience import discipline_price
from rules.v20.sheet.character import V20Character

FIRST_DOT = {"skill": 3, "discipline": 10}
PER_PRESENT_DOT = {"attribute": 4, "skill": 2, "virtue": 2, "humanity": 2, "willpower": 1}


def price(character: V20Character, trait: str, dots: int) -> Price | None:
    sort, present = character.sort_of(trait), dots - 1
    by_dots = None
    if sort == "discipline":
        by_dots = discipline_price(character, character.sheet.clan, trait, present)
    elif times := PER_PRESENT_DOT.get(trait) or PER_PRESENT_DOT.get(sort):
        by_dots = Price(present * times, fact("price_by_dots", dots=present, times=times))
    if present:
        return by_dots
    return Price(FIRST_DOT[sort], fact("price_of_a_first_dot")) if sort in FIRST_DOT else None
