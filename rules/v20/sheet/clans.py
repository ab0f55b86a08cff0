"""What a clan brings: its weakness, and the Disciplines that come cheaply."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from rules.basics import limits
from rules.basics.glossary import Row, catalogue, several
from rules.basics.language import phrase
from rules.basics.names import Names
from rules.basics.text import limited
from rules.reading.patterns import english
from rules.v20.sheet.parts import V20Sheet
from rules.v20.sheet.traits import CLANS, TRAITS

CLANLESS = ("caitiff", "panders")


class Weakness(NamedTuple):
    id: str
    clan: str  # the one that it is named for, and that its modifiers name
    caps: dict[str, int]  # the highest that these traits can be
    double_xp: tuple[str, ...] = ()
    marked_by_frenzy: int = 0  # it takes this many to leave a mark
    mounts: bool = False  # with each day or week that they go without something
    resisted_with: str = ""  # the trait, if it is an urge
    provokes: str = ""  # the kind of frenzy, if it is a provocation


_NO_WEAKNESS = Weakness("", "", {})


@lru_cache(maxsize=128)  # each of a clan's modifiers asks
def weakness_of(clan: str) -> Weakness:
    return _weaknesses().get(clan, _NO_WEAKNESS)


@cache
def _weaknesses() -> dict[str, Weakness]:
    named_for = {row["clan"]: _weakness(row) for row in catalogue("rules.v20", "weaknesses")}
    return {row["id"]: named_for[row["weakness_of"]] for row in catalogue("rules.v20", "clans")}


def _weakness(row: Row) -> Weakness:
    caps = {trait: int(most) for trait, most in (cap.split(":") for cap in several(row["caps"]))}
    return Weakness(
        row["id"],
        row["clan"],
        caps,
        several(row["double_xp"]),
        int(row["marked_by_frenzy"] or 0),
        bool(row["mounts"]),
        row["resisted_with"],
        row["provokes"],
    )


def is_in_clan(sheet: V20Sheet, discipline: str) -> bool:
    """Ruling: where a clan has a choice, it has chosen whichever is rated highest."""
    if sheet.in_clan:
        return english(discipline) in sheet.in_clan.split("/")
    for slot in CLANS.disciplines.get(sheet.clan, ()):
        ratings = {choice: sheet.traits.get(choice, 0) for choice in slot.split("/")}
        if discipline == max(ratings, key=ratings.__getitem__):
            return True
    return False


def read_in_clan(typed: str, custom_traits: list[str]) -> str:
    """`aus/cel/obf`, with each name in full. One of the sheet's own traits may be among them."""
    names: Names = TRAITS.names_of_sort("discipline").plus_own(custom_traits)
    unknown = phrase("There is no Discipline called {typed:quoted}.")
    way_out = phrase(
        "Write them like `in-clan=auspex/celerity/potence`. Rate one of your own first."
    )
    words = filter(None, map(str.strip, re.split("[/,]", typed)))
    in_full = dict.fromkeys(english(names.find(word, unknown, way_out)) for word in words)
    too_long = phrase(
        "Those Disciplines' names take {count} characters, and there is room for {most}."
    )
    return limited("/".join(in_full), limits.NAME_LENGTH, too_long)
