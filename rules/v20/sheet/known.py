"""The powers that a sheet has: those that its dots give, and those that were learned."""

from rules.v20.sheet import catalogue
from rules.v20.sheet.parts import HIGHEST_PATH, Power, V20Sheet
from rules.v20.sheet.traits import TRAITS


def magic(sheet: V20Sheet, discipline: str) -> int:
    """A Discipline's dots. Assamite Sorcery does all that Thaumaturgy does."""
    dots = sheet.traits.get(discipline, 0)
    if discipline == "thaumaturgy":
        return max(dots, sheet.traits.get("assamite_sorcery", 0))
    return dots


def paths_of(sheet: V20Sheet, discipline: str) -> dict[str, int]:
    """The dots of each. The first is the primary path, which rises with the Discipline."""
    held = {path: dots for path, dots in sheet.paths if catalogue.paths().get(path) == discipline}
    primary, dots = next(iter(held), catalogue.usual_paths()[discipline]), magic(sheet, discipline)
    return held | {primary: min(dots, HIGHEST_PATH)} if held or dots else {}


def all_paths(sheet: V20Sheet) -> dict[str, int]:
    by_discipline = (paths_of(sheet, each) for each in catalogue.RITUALS.values())
    return {path: dots for paths in by_discipline for path, dots in paths.items()}


def dots_in(sheet: V20Sheet, school: str) -> int:
    return all_paths(sheet).get(school) or magic(sheet, catalogue.RITUALS.get(school, school))


def given_powers(sheet: V20Sheet) -> list[Power]:
    """Each dot of a Discipline or a path gives the power of that level."""
    rated = {key: n for key, n in sheet.traits.items() if TRAITS.group_of(key).sort == "discipline"}
    if not rated and not sheet.paths:
        return []
    rated |= all_paths(sheet)
    return [each for each in catalogue.powers().values() if each.level <= rated.get(each.school, 0)]


def known_powers(sheet: V20Sheet) -> dict[str, Power]:
    """The sheet's own numbers for a power win over the catalogue's."""
    return {power.id: power for power in (*given_powers(sheet), *sheet.powers)}
