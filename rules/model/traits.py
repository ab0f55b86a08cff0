"""An edition's traits and clans, and the three pools that stand in for a simple NPC's traits."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from rules.model.pool import Term
from rules.text import limits
from rules.text.catalogues import Aliased, Catalogue, Row, Several, ids_in, refers_to, require_known
from rules.text.glossary import aliases_in, column
from rules.text.language import own_name, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake

_Size = Annotated[int, Field(ge=1, le=limits.STANDARD_POOL)]


class StandardPools(NamedTuple):
    physical: _Size
    social: _Size
    mental: _Size

    @property
    def text(self) -> str:
        return "/".join(map(str, self))

    def dice(self, trait: str) -> int:
        return self[REALMS.index(realm_of(trait))]

    def attribute(self, trait: str) -> int:
        """Return an Attribute's rating.

        Ruling: where a rule wants an Attribute by itself, it is half its pool, rounded up.
        """
        return ceil(self.dice(trait) / 2)


REALMS = StandardPools._fields
Realm = Literal["physical", "social", "mental"]


class RealmRow(Row):
    """The realm of a V20 trait that V5 does not have."""

    id: Annotated[str, refers_to("traits", package="rules.v20")]
    realm: Realm


_V20_REALMS = Catalogue(RealmRow, "rules", "realms")


@cache
def realms_by_trait() -> dict[str, str]:
    """Return the realm of each Attribute and Skill of either edition."""
    v5 = {key: realm for realm in REALMS for key in ids_in("rules.v5", "traits", realm=realm)}
    return {row.id: row.realm for row in _V20_REALMS} | v5


def realm_of(trait: str) -> str:
    """Return the pool that an Attribute or a Skill belongs to, in either edition."""
    return trait if trait in REALMS else realms_by_trait()[trait]


Sort = Literal["attribute", "skill", "discipline", "background", "virtue", "custom"]

# The kinds of cell that name traits of the catalogue's own edition.
TraitId = Annotated[str, refers_to("traits")]
DisciplineId = Annotated[str, refers_to("traits", sort="discipline")]
PoolTraitId = Annotated[str, refers_to("traits", also=("willpower", "humanity"))]
# In a pool, `a/b + c` is a or b, plus c.
PoolCell = Annotated[
    tuple[tuple[PoolTraitId, ...], ...],
    BeforeValidator(lambda cell: [part.split("/") for part in cell.split(" + ")]),
]


def terms_in(pool: PoolCell) -> tuple[Term, ...]:
    """Return the terms of a pool that a catalogue gives."""
    return tuple(Term(trait=first, instead=tuple(others)) for first, *others in pool)


class TraitRow(Aliased):
    """A row of an edition's `traits.csv`."""

    sort: Sort
    group: str  # the heading that it has on a sheet
    realm: Realm | Literal[""] = ""

    @model_validator(mode="after")
    def _require_a_heading_and_a_realm(self) -> Self:
        require_known(self.group, column("name"), "a heading that any catalogue names")
        if self.sort in ("attribute", "skill"):
            require_known(self.id, realms_by_trait(), "given a realm, here or in realms.csv")
        return self


class Group(NamedTuple):
    """Traits that a sheet lists together, such as the Physical Attributes."""

    id: str
    sort: Sort
    traits: tuple[str, ...]
    realm: str = ""  # physical, social or mental, where the edition says

    @property
    def heading(self) -> str:
        """Return its heading on `/sheet`. All Attributes share one, and so do V5's Skills."""
        if self.sort == "attribute":
            return "attributes"
        return "skills" if self.sort == "skill" and self.realm else self.id


CUSTOM = Group("other_traits", "custom", ())


class Traits:
    """An edition's standard traits."""

    def __init__(self, rows: Sequence[TraitRow]) -> None:
        groups: dict[str, Group] = {}
        for row in rows:
            empty = Group(row.group, row.sort, (), row.realm)
            group = groups.get(row.group, empty)
            groups[group.id] = group._replace(traits=(*group.traits, row.id))
        self.groups = tuple(groups.values())
        self.headings = tuple(dict.fromkeys(group.heading for group in self.groups))
        self.standard = {trait: group for group in self.groups for trait in group.traits}
        self._groups = self.standard | {realm: groups[realm] for realm in REALMS}
        self._aliases = aliases_in(rows)
        self.names = Names.of_ids(self.standard, self._aliases)

    def group_of(self, trait: str) -> Group:
        """Return a trait's group. A standard pool, rolled by name, counts as an Attribute."""
        return self._groups.get(trait, CUSTOM)

    def of_sort(self, sort: Sort) -> list[str]:
        return [trait for trait, group in self.standard.items() if group.sort == sort]

    def names_of_sort(self, sort: Sort) -> Names:
        traits = self.of_sort(sort)
        return Names.of_ids(traits, {a: key for a, key in self._aliases.items() if key in traits})


class ClanRow(Aliased):
    """The columns that both editions' `clans.csv` have."""

    # `a/b` is a choice between two.
    disciplines: Several[
        Annotated[tuple[DisciplineId, ...], BeforeValidator(lambda slot: slot.split("/"))]
    ] = ()


class Clans:
    """An edition's clans, each with its own Disciplines."""

    def __init__(self, rows: Sequence[ClanRow]) -> None:
        # A name comes before any that it begins with, for those who search text for each in turn.
        offshoots_first = sorted(rows, key=lambda row: not _extends_another(row, rows))
        self.disciplines = {
            row.id: tuple(map("/".join, row.disciplines)) for row in offshoots_first
        }
        self.ids = [row.id for row in rows]
        self.names = Names.of_ids(self.ids, aliases_in(rows))

    def read(self, typed: str) -> str:
        """Return the id of a typed clan, or an unknown bloodline's own name.

        A near miss is refused, because a misspelt clan would quietly lose its bane and prices.
        """
        if self.names.matches(typed):
            return self.names.find(typed, phrase("There is no clan called {typed:quoted}."))
        if hint := self.names.did_you_mean(typed, likeness=0.8):
            raise Mistake(say("{typed:quoted} is close to a clan's name.", typed=typed), hint)
        return own_name(typed)


def _extends_another(clan: ClanRow, clans: Iterable[ClanRow]) -> bool:
    """Return whether a clan's name begins with another's, as Brujah antitribu does."""
    return any(clan.name.startswith(other.name + " ") for other in clans)
