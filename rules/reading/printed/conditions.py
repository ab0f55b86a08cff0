"""Reading back a sheet's "Right now". Only stored conditions are read: the rest follow."""

import re

from rules.basics import limits
from rules.basics.language import name_of
from rules.basics.names import Names
from rules.core.character import Character
from rules.core.sheets.settings import Setting
from rules.reading import patterns


def read_conditions(printed: str, character: Character) -> dict[str, object]:
    """The value of every switch, by its id."""
    values: dict[str, object] = {}
    for switch in character.SETTINGS:
        if switch.sort != "switch":
            continue
        if form := character.CONDITIONS.get(switch.id):
            values[switch.id] = _as_printed(switch, form, printed)
        else:
            values[switch.id] = _each_named(switch, character.value_of(switch.id), printed)
    return values


def _as_printed(switch: Setting, form: str, printed: str) -> bool | str:
    """Whether `Torpor` is there, or what `Frenzy (fury)` is of."""
    of = f"(.{{1,{2 * limits.NAME_LENGTH}}}?)"
    forms = patterns.in_both(lambda: patterns.printed(form, of=of))
    found = re.search(rf"(?<!\S)(?:{'|'.join(forms)})(?!\S)", printed)
    if of not in forms[0]:
        return found is not None
    if found is None:
        return ""
    name = next(filter(None, found.groups()))
    return Names.of_ids(switch.choices).exact(name) or name[: limits.NAME_LENGTH]


def _each_named(switch: Setting, held: tuple[str, ...], printed: str) -> list[str]:
    """A switch such as Injuries holds several things, and each is printed by its bare name."""
    places = {
        key: printed.index(name)
        for key in (*held, *switch.choices)
        for name in (patterns.english(key), name_of(key))
        if name in printed
    }
    return sorted(places, key=places.__getitem__)
