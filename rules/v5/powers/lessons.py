"""What XP teaches by name: a rite at its price, or the power that a Discipline's dot brings."""

from rules.basics.language import name_of, phrase, say
from rules.basics.refusals import Mistake
from rules.core.edition import Lesson, Price
from rules.core.events import fact
from rules.v5.powers.learning import taught
from rules.v5.sheet import catalogue, prices
from rules.v5.sheet.character import V5Character
from rules.v5.sheet.parts import Power


def on_offer(character: V5Character | None) -> list[str]:
    """Those that the character's Disciplines reach come first."""
    powers = list(catalogue.powers().values())
    if character:
        powers.sort(key=lambda power: character.rating(power.discipline) < power.level)
    return [power.id for power in powers]


def lesson(character: V5Character, key: str) -> Lesson | None:
    power = catalogue.powers().get(key)
    if power is None:
        return None
    if character.has("power", key):
        raise Mistake(say("{name} knows {power:name} already.", name=character.name, power=key))
    price = prices.price(character, power.rite, power.level) if power.rite else None
    _require_prerequisites(character, power)
    if _comes_with_a_dot(character, power):
        price = Price(0, fact("price_with_a_dot", discipline=power.discipline))
    return Lesson(key, price, taught(character, power))


def _require_prerequisites(character: V5Character, power: Power) -> None:
    terms = catalogue.terms_of(power.id)
    reason = phrase("{power:name} needs {discipline:name} {dots}, and the sheet has {held}.")
    for discipline, dots in filter(None, [(power.discipline, power.level), terms.amalgam]):
        if (held := character.rating(discipline)) < dots:
            raise Mistake(say(reason, power=power.id, discipline=discipline, dots=dots, held=held))
    if terms.needs and not any(character.has("power", each) for each in terms.needs):
        lacking = phrase("{power:name} needs {powers:or} first.")
        raise Mistake(say(lacking, power=power.id, powers=map(name_of, terms.needs)))


def _comes_with_a_dot(character: V5Character, power: Power) -> bool:
    """Each dot brings one power of its level or below, or in Alchemy one formula.

    The book sells no other power.
    """
    if power.rite not in ("", "formula"):
        return False
    kind = power.discipline, power.rite
    held = [each for each in character.sheet.powers if (each.discipline, each.rite) == kind]
    unused = list(range(1, character.rating(power.discipline) + 1))
    for each in held:  # it took the lowest dot that could bring it, or else the highest left
        if unused:
            unused.remove(next((dot for dot in unused if dot >= each.level), unused[-1]))
    return any(dot >= power.level for dot in unused)
