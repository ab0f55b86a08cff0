"""What V20 charges in experience: a multiple of the present rating."""

from rules.basics.refusals import Mistake
from rules.sheet.experience import Price
from rules.v20.character import V20Character

FIRST_DOT = {"skill": 3, "discipline": 10}
PER_PRESENT_DOT = {"attribute": 4, "skill": 2, "virtue": 2, "Humanity": 2, "Willpower": 1}


def price(character: V20Character, name: str, dots: int) -> Price | None:
    sort, present = character.sort_of(name), dots - 1
    if sort == "discipline" and character.kind == "mortal":
        raise Mistake(f"{character.name} is a mortal, and has no Disciplines.")
    if not present:
        return Price(FIRST_DOT[sort], "a first dot") if sort in FIRST_DOT else None
    if sort == "discipline":
        times, why = character.CLANS.multiplier(character.clan, name)
        return Price(present * times, f"{present} x {times}, {why}")
    each = PER_PRESENT_DOT.get(name) or PER_PRESENT_DOT.get(sort)
    return Price(present * each, f"{present} x {each}") if each else None
