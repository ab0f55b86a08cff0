"""Reading back a sheet's "Right now". Only stored conditions are read: the rest follow."""

import re

from rules.basics import limits
from rules.basics.language import name_of, say
from rules.basics.names import Names
from rules.core.character import Character
from rules.core.settings import Setting

_BLANK = "\0"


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
    before, blank, after = map(re.escape, say(form, of=_BLANK).partition(_BLANK))
    of = f"(.{{1,{limits.NAME_LENGTH}}}?)" if blank else ""
    found = re.search(rf"(?<!\S){before}{of}{after}(?!\S)", printed)
    if not blank:
        return found is not None
    if found is None:
        return ""
    return Names.of_ids(switch.choices).exact(found[1]) or found[1]


def _each_named(switch: Setting, held: tuple[str, ...], printed: str) -> list[str]:
    """A switch such as Injuries holds several things, and each is printed by its bare name."""
    named = {key for key in (*held, *switch.choices) if name_of(key) in printed}
    return sorted(named, key=lambda key: printed.index(name_of(key)))
