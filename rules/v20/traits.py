"""V20's traits, clans, Paths of Enlightenment, gear and modifiers."""

import re
from collections.abc import Collection
from functools import cache, partial
from itertools import chain, product
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from rules.model.gear import Armoury, GearRow, Manoeuvre
from rules.model.modifiers import (
    ROLL_WORDS,
    WOUND_WORDS,
    FrenzyKind,
    Hook,
    Modifier,
    Modifiers,
    Vocabulary,
)
from rules.model.sheet import Dots
from rules.model.traits import ClanRow, Clans, PoolTraitId, TraitId, TraitRow, Traits
from rules.parsing.patterns import english
from rules.text import limits
from rules.text.catalogues import (
    Aliased,
    Catalogue,
    Row,
    Several,
    ids_in,
    refers_to,
    require_known,
    split_cell,
)
from rules.text.common_refusals import NO_SUCH_DISCIPLINE
from rules.text.glossary import aliases_in
from rules.text.language import own_name, phrase
from rules.text.names import Names
from rules.text.typed import check_length
from rules.v20.sheet import V20Sheet

# What a drink can do to a clan, as the `when` of `feeding_modifiers.csv` names it.
FEEDING_EFFECTS = ("harms", "infects", "lethal", "nothing", "tempts", "willpower")
Blood = Literal["human", "vampire", "animal"]


class V20Clan(ClanRow):
    """A clan or bloodline, as a row of `clans.csv`."""

    weakness_of: str  # the clan that its weakness is named for
    topic: Annotated[str, refers_to("terms")]  # the list that `/rules` shows it in


def _require_a_weakness(row: V20Clan) -> None:
    weakness = f"weakness_of_{row.weakness_of}"
    require_known(weakness, ids_in("rules.v20", "weaknesses"), "a row of weaknesses.csv")


TRAITS = Traits(list(Catalogue(TraitRow, "rules.v20", "traits")))
CLAN_ROWS = Catalogue(V20Clan, "rules.v20", "clans", check=_require_a_weakness)
CLANS = Clans(list(CLAN_ROWS))
GEAR = Armoury(
    Catalogue(GearRow, "rules.v20", "gear", without=("flat", "against_bullets", "dexterity_dice"))
)
MANOEUVRES = {
    row.id: row for row in Catalogue(Manoeuvre, "rules.v20", "manoeuvres", without=("successes",))
}


def _vocabulary() -> Vocabulary:
    """Return what V20's modifiers can refer to. Each hook has the words that it is asked with."""
    traits, merits = TRAITS.standard, ids_in("rules.v20", "merits")
    magic = (ids_in("rules.v20", name) for name in ("powers", "rituals", "magic_paths"))
    rituals = ("necromancy_ritual", "thaumaturgy_ritual")
    roll = {*ROLL_WORDS, *traits, *chain(*magic), *rituals, "resistance", "urge"}
    return Vocabulary(
        sources={"clan": CLANS.disciplines, "merit": merits},
        measures={*traits, *merits, "blood", "humanity", "privation", "willpower"},
        situations={
            Hook.DAMAGE: WOUND_WORDS,
            Hook.FEEDING: set(map(":".join, product(FEEDING_EFFECTS, get_args(Blood)))),
            Hook.POOL: roll,
            Hook.DIFFICULTY: roll,
        },
    )


_modifiers = partial(Catalogue, Modifier, "rules.v20", check=_vocabulary().check)
FEEDING_MODIFIERS = _modifiers("feeding_modifiers")
MODIFIERS = Modifiers(
    chain(FEEDING_MODIFIERS, _modifiers("merit_modifiers"), _modifiers("modifiers"))
)

# A Path may put the second of each pair in place of the first.
PATH_VIRTUES = {"conscience": "conviction", "self_control": "instinct"}


CLANLESS = ("caitiff", "panders")


def _read_caps(cell: str) -> dict[str, str]:
    """Read a cell such as `appearance:0|alertness:3`."""
    return {trait: most for trait, _, most in (cap.partition(":") for cap in split_cell(cell))}


class Weakness(Row):
    """A clan's weakness, as a row of `weaknesses.csv`."""

    id: str
    clan: Annotated[str, refers_to("clans")]  # the one that it is named for, as its modifiers do
    meaning: str
    # The highest that these traits can be.
    caps: Annotated[dict[TraitId, Dots], BeforeValidator(_read_caps)] = Field(default_factory=dict)
    double_xp: Several[PoolTraitId] = ()
    marked_by_frenzy: int = Field(default=0, ge=0)  # it takes this many to leave a mark
    mounts: bool = False  # it grows with each day or week that they go without something
    resisted_with: PoolTraitId = ""  # the trait, if it is an urge
    provokes: FrenzyKind | Literal[""] = ""  # the kind of frenzy, if it is a provocation


def _require_the_clans_name(row: Weakness) -> None:
    if row.id != f"weakness_of_{row.clan}":
        raise ValueError(f"its id must be weakness_of_{row.clan}")


_WEAKNESSES = Catalogue(Weakness, "rules.v20", "weaknesses", check=_require_the_clans_name)
_NO_WEAKNESS = Weakness.model_construct(id="", clan="", meaning="")


def weakness_of(clan: str) -> Weakness:
    """Return a clan's weakness. For a clan that is not listed, it is one that does nothing."""
    return _weaknesses().get(clan, _NO_WEAKNESS)


@cache
def _weaknesses() -> dict[str, Weakness]:
    named_for = {row.clan: row for row in _WEAKNESSES}
    return {row.id: named_for[row.weakness_of] for row in CLAN_ROWS}


def is_in_clan(sheet: V20Sheet, discipline: str) -> bool:
    """Return whether a Discipline is one of the character's clan Disciplines.

    Ruling: where a clan has a choice, it has chosen whichever is rated highest.
    """
    if sheet.in_clan:
        return english(discipline) in sheet.in_clan.split("/")
    for slot in CLANS.disciplines.get(sheet.clan, ()):
        ratings = {choice: sheet.traits.get(choice, 0) for choice in slot.split("/")}
        if discipline == max(ratings, key=ratings.__getitem__):
            return True
    return False


def read_in_clan(typed: str, custom_traits: list[str]) -> str:
    """Read clan Disciplines such as `aus/cel/obf`, and return them with each name in full.

    A trait that the table made up may be among them.
    """
    names: Names = TRAITS.names_of_sort("discipline").plus_own(custom_traits)
    way_out = phrase(
        "Write them like `in-clan=auspex/celerity/potence`. A homebrew Discipline needs dots on "
        "the sheet first."
    )
    words = filter(None, map(str.strip, re.split("[/,]", typed)))
    in_full = dict.fromkeys(
        english(names.find(word, NO_SUCH_DISCIPLINE, way_out)) for word in words
    )
    too_long = phrase(
        "Those Disciplines' names take {count} characters, and there is room for {most}."
    )
    return check_length("/".join(in_full), limits.NAME_LENGTH, too_long)


class EnlightenmentRow(Aliased):
    """A Path of Enlightenment, as a row of `enlightenment.csv`."""

    virtues: Several[Literal["conviction", "instinct"]] = ()


PATHS = Catalogue(EnlightenmentRow, "rules.v20", "enlightenment")
_HUMANITY = Names.of_ids(
    ["humanity"], dict.fromkeys(("Path of Humanity", "Road of Humanity"), "humanity")
)


@cache
def virtues_by_path() -> dict[str, tuple[str, ...]]:
    """Return, for each Path, the Virtues that it has in place of Conscience and Self-Control."""
    return {row.id: row.virtues for row in PATHS}


@cache
def _names() -> Names:
    return Names.of_ids(virtues_by_path(), aliases_in(PATHS))


def is_humanity(path: str) -> bool:
    """Return whether this is a name for Humanity, which a sheet keeps as no Path at all."""
    return _HUMANITY.exact(path) is not None


def listed_path(name: str) -> str | None:
    """Return the id of the Path of Enlightenment with this name, or None if none is listed."""
    return _names().exact(name) if name else None


def path_id(path: str) -> str:
    """Return the id of the Path that a sheet stores by name, or the table's own name for it."""
    return listed_path(path) or own_name(path)


def in_clan_ids(in_clan: str) -> tuple[str, ...]:
    """Return the ids of the clan Disciplines that a sheet stores by name, and any homebrew."""
    return tuple(TRAITS.names.exact(name) or name for name in in_clan.split("/") if name)


def has_virtue(path: str, virtue: str) -> bool:
    """Return whether this is a listed Path that brings Conviction or Instinct, as asked."""
    listed = listed_path(path)
    return listed is not None and virtue in virtues_by_path()[listed]


def with_virtues_of(path: str, traits: dict[str, int], kept: Collection[str]) -> dict[str, int]:
    """Return the ratings with the Virtues that this Path uses.

    Ruling: the dots move to the Path's Virtues, and back again for Humanity. A Path that the table
    made up changes nothing, and a Path's Virtue among the `kept` stays.
    """
    listed = listed_path(path)
    if path and not listed:
        return traits
    wanted = virtues_by_path()[listed] if listed else ()
    moved = dict(traits)
    for usual, other in PATH_VIRTUES.items():
        if other in wanted and usual in moved:
            moved.setdefault(other, moved.pop(usual))
        elif other not in wanted and other in moved and other not in kept:
            moved[usual] = moved.pop(other)
    return moved
