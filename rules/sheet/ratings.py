"""A sheet's names and specialties, for every rule that changes ratings."""

from collections.abc import Iterable

from rules.basics import limits
from rules.basics.language import phrase
from rules.basics.names import Names
from rules.basics.text import fold, limited, require_at_most
from rules.core.character import Character
from rules.core.play import C

_UNKNOWN = phrase("There is no {trait:name} specialty called {typed:quoted}.")
_TOO_LONG = phrase("A specialty can be {most} characters long, and this has {count}.")
_TOO_MANY = phrase("The limit is {most} specialties. Remove one first.")


def sheet_names(character: Character) -> Names:
    """Every name that sheet text may use."""
    traits, settings = character.TRAITS.names, character.SETTINGS
    # A Path called `dex` must not hide Dexterity.
    own = {name: key for name, key in character.own_names().items() if not traits.exact(name)}
    aliases = {alias: setting.id for setting in settings for alias in setting.aliases}
    ids = [setting.id for setting in settings]
    return traits.plus_own(character.custom_traits).plus(ids, own | aliases)


def with_specialties(character: C, trait: str, specialties: Iterable[str]) -> C:
    """`swords` adds one and `-swords` removes it."""
    held = {fold(name): name for name in character.sheet.specialties.get(trait, ())}
    for name in specialties:
        if name.startswith("-"):
            del held[fold(Names(held.values()).find(name[1:], _UNKNOWN, trait=trait))]
        else:
            held[fold(name)] = limited(name, limits.NAME_LENGTH, _TOO_LONG)
    by_trait = character.sheet.specialties | {trait: tuple(held.values())}
    every = [name for names in by_trait.values() for name in names]
    require_at_most(every, limits.SPECIALTIES, _TOO_MANY)
    return character.but(specialties={key: names for key, names in by_trait.items() if names})
