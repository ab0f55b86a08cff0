"""An edition's listed merits and flaws, and reading one from a line like `Enemy 2 (Marcus)`."""

import re
from functools import cache
from typing import NamedTuple

from rules.basics import limits
from rules.basics.glossary import aliases_in, catalogue, several
from rules.basics.names import Names
from rules.basics.text import capital
from rules.core.character import Character
from rules.core.chronicles.chronicle import EditionName
from rules.core.sheets.parts import Merit

_DOTS = r"(?:(?<=[ =:(])(?:10|\d)|[●•]{1,10}○*)"
_WORDS = r"[^()●•=]+?"
_NOTE = rf"(?:\s*\((?P<note>[^()]+)\)|(?::| [-–—]) (?P<aside>{_WORDS}))"
_RATED = rf"[ =:-]*(?P<dots>{_DOTS})"
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?P<name>{_WORDS}) ?\((?P<dots>{_DOTS})(?: ?(?:pts?|points?|dots?))?\)",
        rf"(?P<name>{_WORDS}){_RATED}\s*\((?P<note>[^()]+)\)",
        rf"(?P<name>{_WORDS}){_NOTE}?{_RATED}",
        rf"(?P<name>{_WORDS}){_NOTE}",
        rf"(?P<name>{_WORDS}){_RATED}",  # a listed name may hold a colon
    )
]


class Listed(NamedTuple):
    """A row of `data/merits.csv`."""

    sort: str  # merit, flaw or loresheet
    dots: tuple[int, ...]  # the ratings that it comes in


@cache
def listed_merits(edition: EditionName) -> dict[str, Listed]:
    return {
        row["id"]: Listed(row["sort"], tuple(map(int, several(row["dots"]))))
        for row in catalogue(f"rules.{edition}", "merits")
    }


@cache
def _listed_names(edition: EditionName) -> Names:
    rows = catalogue(f"rules.{edition}", "merits")
    return Names.of_ids(listed_merits(edition), aliases_in(rows))


def merit_names(character: Character) -> Names:
    """The listed ones, and any of the table's own that this sheet has."""
    listed = listed_merits(character.edition)
    own = [each.id for each in character.sheet.merits if each.id not in listed]
    names = _listed_names(character.edition)
    return names.plus_own(own) if own else names


def usual(character: Character, key: str, *, flaw: bool = False) -> Merit:
    """At its lowest rating. The catalogue knows better than a heading whether it is a flaw."""
    if listed := listed_merits(character.edition).get(key):
        return Merit(id=key, dots=min(listed.dots, default=0), flaw=listed.sort == "flaw")
    return Merit(id=key, dots=1, flaw=flaw)


class Written(NamedTuple):
    merit: Merit
    dots: int | None  # as the line gives them


def read_merit(line: str, character: Character, *, flaw: bool) -> Written | None:
    """None for a line that stays text. A table's own merit is known by having a rating."""
    names = merit_names(character)
    if not line.endswith(tuple("●•○")) and (key := names.exact(line)):
        return Written(usual(character, key, flaw=flaw), None)
    readings = [found.groupdict() for form in _FORMS if (found := form.fullmatch(line))]
    if not readings:
        return None
    parts = next((each for each in readings if names.exact(each["name"])), readings[0])
    name, dots = parts["name"].strip(), _dots(parts.get("dots"))
    note = (parts.get("note") or parts.get("aside") or "").strip()
    key = names.exact(name)
    if key is None and dots is not None and can_name_a_merit(name, character):
        key = capital(name)
    if key is None or len(note) > limits.MERIT_NOTE_LENGTH:
        return None
    merit = usual(character, key, flaw=flaw)
    return Written(merit.but(note=note, dots=dots or merit.dots), dots)


def can_name_a_merit(name: str, character: Character) -> bool:
    """`Status (Anarchs) 2` is a note on a Background, and so is `Generation 3`."""
    fits = name[:1].isalpha() and len(capital(name)) <= limits.NAME_LENGTH
    taken = character.TRAITS.names.plus(setting.id for setting in character.SETTINGS)
    return fits and not taken.exact(name)


def lines_under(character: Character, part: str) -> list[str]:
    """One of the story's lists, led by the rated entries that share its heading."""
    rated = (each.line for each in character.sheet.merits if heading_of(each) == part)
    return [*rated, *getattr(character.story, part)]


def heading_of(merit: Merit) -> str:
    return "flaws" if merit.flaw else "merits"


def _dots(text: str | None) -> int | None:
    if text is None:
        return None
    return int(text) if text.isdecimal() else len(text.rstrip("○"))
