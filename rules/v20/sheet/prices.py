"""What V20 charges in experience: a multiple of the present rating."""

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.edition import Price
from rules.core.events import fact
from rules.v20.sheet.character import V20Character
from rules.v20.sheet.clans import CLANLESS, is_in_clan

FIRST_DOT = {"skill": 3, "discipline": 10}
PER_PRESENT_DOT = {"attribute": 4, "skill": 2, "virtue": 2, "humanity": 2, "willpower": 1}


def price(character: V20Character, trait: str, dots: int) -> Price | None:
    usual = _usual_price(character, trait, dots - 1)
    if usual and trait in character.weakness.double_xp:
        return Price(usual.xp * 2, fact("price_doubled", why=usual.why))
    return usual


def _usual_price(character: V20Character, trait: str, present: int) -> Price | None:
    """A trait of the table's own is a Discipline if the sheet names it as in-clan."""
    sort = "discipline" if is_in_clan(character.sheet, trait) else character.sort_of(trait)
    if sort == "discipline" and character.sheet.kind == "mortal":
        raise Mistake(say("{name} is a mortal, and has no Disciplines.", name=character.name))
    if not present:
        return Price(FIRST_DOT[sort], fact("price_of_a_first_dot")) if sort in FIRST_DOT else None
    if sort == "discipline":
        return _discipline_price(character, trait, present)
    if times := PER_PRESENT_DOT.get(trait) or PER_PRESENT_DOT.get(sort):
        return Price(present * times, fact("price_by_dots", dots=present, times=times))
    return None


def _discipline_price(character: V20Character, discipline: str, dots: int) -> Price:
    if is_in_clan(character.sheet, discipline):
        return Price(dots * 5, fact("price_in_clan", dots=dots, times=5))
    if character.sheet.clan in CLANLESS:
        return Price(dots * 6, fact("price_for_caitiff", dots=dots, times=6))
    return Price(dots * 7, fact("price_out_of_clan", dots=dots, times=7))
