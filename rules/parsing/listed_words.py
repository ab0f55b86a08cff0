"""Settings whose value is free text that may name a catalogue's row, such as a predator type.

A value that names a row is stored in English and shown in the current language. This module also
spots translations of Potence that may have been meant as another trait.
"""

from functools import cache

from rules.model.character import Character
from rules.parsing.patterns import english
from rules.text.catalogues import ids_in
from rules.text.glossary import aliases_of
from rules.text.language import name_of, own_name, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import fold

_CATALOGUES = {
    ("v5", "predator"): "predators",
    ("v5", "bane"): "banes",
    ("v20", "path"): "enlightenment",
}
# Potence's name in some languages, with the trait that a player may well mean by that word.
_FALSE_FRIENDS = {
    "Stärke": "strength",
    "Potencia": "potency",
    "Potência": "potency",
    "Puissance": "potency",
}


def is_listed(character: Character, typed: str) -> bool:
    """Say whether the text names a clan, a predator type, a bane or a Path."""
    return setting_that_lists(character, typed) is not None


def setting_that_lists(character: Character, typed: str) -> str | None:
    """Return the setting that has this among its listed values, such as `clan` for `Brujah`."""
    lists = {"clan": character.CLANS.names}
    lists |= {setting: _listed_names(character.edition, setting) for _, setting in _CATALOGUES}
    return next((setting for setting, names in lists.items() if names.exact(typed)), None)


def as_stored(character: Character, setting: str, typed: str) -> str:
    """Return a value as it is stored.

    A listed one is put in English, to outlast a change of language.
    """
    key = _listed_id(character, setting, typed)
    return english(key) if key and fold(typed) != fold(english(key)) else typed


def as_id(character: Character, setting: str, stored: str) -> str:
    """Return a stored value as a fact holds it: a listed one's id, or else the table's own name."""
    return _listed_id(character, setting, stored) or own_name(stored)


def as_shown(character: Character, setting: str, stored: str) -> str:
    """Return a stored value as it is shown, which is translated if it is a listed one."""
    key = _listed_id(character, setting, stored)
    return name_of(key) if key and name_of(key) != english(key) else stored


def mistaken_for(key: str, typed: str) -> str | None:
    """Return the trait that may have been meant, where `typed` was read as the trait `key`."""
    if key != "potence" or fold(typed) == "potence":
        return None
    return _FALSE_FRIENDS.get(name_of(key))


def which_is_meant(other: str) -> Mistake:
    """Make the question for a word that `mistaken_for` doubts."""
    question = phrase(
        "{trait:name} is a Discipline. Did you mean {other:name}? For the Discipline, write "
        "`potence`."
    )
    return Mistake(say(question, trait="potence", other=other))


def _listed_id(character: Character, setting: str, value: str) -> str | None:
    """Return the id of the row that a setting's value names, even by a short name like `Night`."""
    return _listed_names(character.edition, setting, with_aliases=True).exact(value)


@cache
def _listed_names(edition: str, setting: str, *, with_aliases: bool = False) -> Names:
    name = _CATALOGUES.get((edition, setting))
    ids = ids_in(f"rules.{edition}", name) if name else ()
    return Names.of_ids(ids, aliases_of(ids) if with_aliases else None)
