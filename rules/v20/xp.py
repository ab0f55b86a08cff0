"""What V20 charges in experience: a multiple of the present rating."""

from rules.model.edition import Price
from rules.model.events import fact
from rules.shared.xp import require_not_mortal
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v20.character import V20Character
from rules.v20.traits import CLANLESS, is_in_clan

# The cost of a new trait, and what the present rating is multiplied by for each later dot.
FIRST_DOT = {"skill": 3, "discipline": 10}
PER_PRESENT_DOT = {"attribute": 4, "skill": 2, "virtue": 2, "humanity": 2, "willpower": 1}

GHOULS_FIRST_DOT = 20
GHOULS_IN_CLAN = 15
GHOULS_OUT_OF_CLAN = 25
# The most dots of a Discipline, by the domitor's generation. Any other allows one.
_GHOULS_CEILING: dict[int | None, int] = {7: 2, 6: 3, 5: 4, 4: 5}
# What a ghoul with no domitor's clan buys at the in-clan price.
_INDEPENDENTS_OWN = ("celerity", "fortitude", "potence")


def price(character: V20Character, trait: str, dots: int) -> Price | None:
    """Return the cost of raising a trait to `dots`, or None if the table must agree one.

    A clan's weakness may double it.
    """
    usual = _usual_price(character, trait, dots - 1)
    if usual and trait in character.weakness.double_xp:
        return Price(usual.xp * 2, fact("price_doubled", why=usual.why))
    return usual


def _usual_price(character: V20Character, trait: str, present: int) -> Price | None:
    """Return the cost of the next dot, before any weakness.

    A trait that the table made up is priced as a Discipline if the sheet names it as in-clan.
    """
    sort = "discipline" if is_in_clan(character.sheet, trait) else character.sort_of(trait)
    if sort == "discipline":
        require_not_mortal(character)
        if character.sheet.kind == "ghoul":
            return _ghouls_price(character, trait, present)
    if not present:
        return Price(FIRST_DOT[sort], fact("price_of_a_first_dot")) if sort in FIRST_DOT else None
    if sort == "discipline":
        return _discipline_price(character, trait, present)
    if times := PER_PRESENT_DOT.get(trait) or PER_PRESENT_DOT.get(sort):
        return Price(present * times, fact("price_by_current", dots=present, times=times))
    return None


def _discipline_price(character: V20Character, discipline: str, dots: int) -> Price:
    """Return the present rating times 5 in clan, times 6 for the clanless, or times 7."""
    if is_in_clan(character.sheet, discipline):
        return Price(dots * 5, fact("price_by_current_in_clan", dots=dots, times=5))
    if character.sheet.clan in CLANLESS:
        return Price(dots * 6, fact("price_by_current_for_caitiff", dots=dots, times=6))
    return Price(dots * 7, fact("price_by_current_out_of_clan", dots=dots, times=7))


def _ghouls_price(character: V20Character, discipline: str, dots: int) -> Price:
    """Return a ghoul's cost for the next dot, or refuse a dot above the ghoul's limit.

    The clan and the generation on a ghoul's sheet are the domitor's.
    """
    sheet = character.sheet
    if dots >= (most := _GHOULS_CEILING.get(sheet.generation, 1)):
        reason = phrase(
            "{name} is a ghoul, whose Disciplines stop at {most}. If the domitor's blood is "
            "stronger, a Storyteller can give the sheet that `generation`, 7th or lower."
        )
        raise Mistake(say(reason, name=character.name, most=most))
    if not dots:
        return Price(GHOULS_FIRST_DOT, fact("price_for_a_ghoul"))
    is_independent = not (sheet.clan or sheet.in_clan)
    if is_in_clan(sheet, discipline) or (is_independent and discipline in _INDEPENDENTS_OWN):
        return Price(
            dots * GHOULS_IN_CLAN, fact("price_by_current_in_clan", dots=dots, times=GHOULS_IN_CLAN)
        )
    times = GHOULS_OUT_OF_CLAN
    return Price(dots * times, fact("price_by_current_out_of_clan", dots=dots, times=times))
