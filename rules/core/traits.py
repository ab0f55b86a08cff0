"""How an edition's rated traits are grouped and named."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.basics.language import quoted
from rules.basics.names import Names
from rules.basics.refusals import Mistake

Sort = Literal["attribute", "skill", "discipline", "background", "virtue", "custom"]

SHORT_ATTRIBUTES = {
    "str": "Strength",
    "dex": "Dexterity",
    "sta": "Stamina",
    "cha": "Charisma",
    "man": "Manipulation",
    "com": "Composure",
    "app": "Appearance",
    "per": "Perception",
    "int": "Intelligence",
    "wit": "Wits",
    "res": "Resolve",
}


class Group(NamedTuple):
    heading: str
    sort: Sort
    names: tuple[str, ...]
    realm: str = ""  # Physical, Social or Mental, where the edition says


CUSTOM = Group("Other traits", "custom", ())


def group(heading: str, sort: Sort, names: str, realm: str = "") -> Group:
    return Group(heading, sort, tuple(name.strip() for name in names.split(",")), realm)


class Traits:
    """An edition's standard traits."""

    def __init__(self, *groups: Group, aliases: Mapping[str, str]) -> None:
        self.groups = groups
        self.standard = {name: group for group in groups for name in group.names}
        short = {key: name for key, name in SHORT_ATTRIBUTES.items() if name in self.standard}
        self.names = Names(self.standard, short | dict(aliases))

    def group_of(self, name: str) -> Group:
        return self.standard.get(name, CUSTOM)

    def of_sort(self, sort: Sort) -> list[str]:
        return [name for name, group in self.standard.items() if group.sort == sort]


class Clans:
    """An edition's clans, each with its own Disciplines."""

    def __init__(self, disciplines: Mapping[str, str], aliases: Mapping[str, str]) -> None:
        self.disciplines = {clan: own.split(", ") for clan, own in disciplines.items()}
        self.names = Names(disciplines, aliases)

    def read(self, typed: str) -> str:
        """Bloodlines are welcome, but a misspelt clan would quietly lose its bane and prices."""
        if self.names.matches(typed):
            return self.names.find(typed, "clan")
        if hint := self.names.did_you_mean(typed, likeness=0.8):
            raise Mistake(f"{quoted(typed)} is close to a clan's name. {hint}")
        return typed

    def multiplier(self, clan: str, discipline: str) -> tuple[int, str]:
        """What a dot of a Discipline is priced by. The editions agree."""
        if clan == "Caitiff":
            return 6, "Caitiff"
        return (
            (5, "in clan") if discipline in self.disciplines.get(clan, ()) else (7, "out of clan")
        )
