"""Which bane a sheet bears, and which Disciplines its clan has, where the sheet says otherwise.

A clan's bane has the clan's id, and its variant has that id and `_variant`.
"""

from functools import cache

from rules.basics.glossary import catalogue
from rules.basics.language import phrase, say
from rules.basics.refusals import Mistake
from rules.basics.text import fold
from rules.v5.sheet.parts import V5Sheet
from rules.v5.sheet.traits import CLANS, DISCIPLINES

VARIANT = "variant"
_UNKNOWN_BANE = phrase("There is no bane called {typed:quoted}.")
_BANES = phrase("Give `variant`, a clan whose bane to borrow, or both, like `gangrel variant`.")
_UNKNOWN_DISCIPLINE = phrase("There is no Discipline called {typed:quoted}.")
_DISCIPLINES = phrase("List them like `in-clan=auspex/celerity/potence`.")


def variant_of(clan: str) -> str:
    return f"{clan}_{VARIANT}"


@cache
def bane_ids() -> frozenset[str]:
    return frozenset(row["id"] for row in catalogue("rules.v5", "banes"))


def bane_of(sheet: V5Sheet) -> str:
    """A thin-blood has one only by choice, as with the Clan Curse. The living have none."""
    if sheet.kind == "vampire":
        return sheet.bane or sheet.clan
    return sheet.bane if sheet.kind == "thin-blood" else ""


def read_bane(sheet: V5Sheet) -> str:
    """The id of the bane that was typed, or nothing for the clan's own."""
    typed = sheet.bane
    if not typed or typed in bane_ids():
        return typed
    words = [word for word in typed.split() if fold(word) != VARIANT]
    clan = CLANS.names.find(" ".join(words), _UNKNOWN_BANE, _BANES) if words else sheet.clan
    if len(words) == len(typed.split()):
        return clan
    if variant_of(clan) not in bane_ids():
        reason = phrase("That clan has no variant bane. Borrow one, like `bane=gangrel variant`.")
        raise Mistake(say(reason))
    return variant_of(clan)


def read_in_clan(sheet: V5Sheet, own: list[str]) -> tuple[str, ...]:
    """`own` are the sheet's custom traits, any of which may be a Discipline of the table's."""
    names = DISCIPLINES.plus_own(own)
    found = (names.find(typed, _UNKNOWN_DISCIPLINE, _DISCIPLINES) for typed in sheet.in_clan)
    return tuple(dict.fromkeys(found))
