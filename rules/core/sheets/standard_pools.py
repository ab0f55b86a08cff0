"""The three dice pools that a simple antagonist has in place of Attributes and Skills."""

from math import ceil
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.basics import limits
from rules.basics.glossary import column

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
        """Ruling: where a rule wants an Attribute by itself, it is half its pool, rounded up."""
        return ceil(self.dice(trait) / 2)


REALMS = StandardPools._fields


def realm_of(trait: str) -> str:
    """The pool that an Attribute or a Skill belongs to, in either edition."""
    return trait if trait in REALMS else column("realm")[trait]
