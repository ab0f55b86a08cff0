"""Taking up weapons and armour, and putting them down."""

from rules.basics import limits
from rules.basics.language import name_of, phrase
from rules.basics.text import fold, require_at_most
from rules.core.gear import Gear
from rules.core.play import C


def with_gear(character: C, *more: Gear) -> C:
    """Each takes the place of any that has its name."""
    by_name = {fold(name_of(each.id)): each for each in (*character.sheet.gear, *more)}
    too_many = phrase("The limit is {most} pieces of gear. Remove one first.")
    require_at_most(by_name, limits.GEAR, too_many)
    return character.but(gear=tuple(by_name.values()))
