"""The names and numbers of published powers, paths and rituals."""

from functools import cache

from rules.basics.glossary import Row, catalogue
from rules.basics.names import Names
from rules.core.pool import Pool, Term
from rules.v20.sheet.parts import Power

# The school of each Discipline's rituals.
RITUALS = {"thaumaturgy_ritual": "thaumaturgy", "necromancy_ritual": "necromancy"}
HARDEST_RITUAL = 9


@cache
def powers() -> dict[str, Power]:
    """Those that dots give, and then the rituals."""
    given = map(_power, catalogue("rules.v20", "powers"))
    rows = catalogue("rules.v20", "rituals")
    rituals = (ritual(row["id"], row["school"], int(row["level"])) for row in rows)
    return {power.id: power for power in (*given, *rituals)}


@cache
def paths() -> dict[str, str]:
    """Each path's Discipline."""
    return {row["id"]: row["discipline"] for row in catalogue("rules.v20", "magic_paths")}


@cache
def usual_paths() -> dict[str, str]:
    """For each Discipline, the primary path of someone who has chosen none."""
    rows = catalogue("rules.v20", "magic_paths")
    return {row["discipline"]: row["id"] for row in rows if row["usual"]}


@cache
def names() -> Names:
    return Names.of_ids([*powers(), *paths()])


def ritual(key: str, school: str, level: int) -> Power:
    """Intelligence + Occult, at the level + 3."""
    terms = (Term(trait="intelligence"), Term(trait="occult"))
    pool = Pool(terms=terms, difficulty=min(level + 3, HARDEST_RITUAL))
    return Power(id=key, school=school, level=level, pool=pool)


def _power(row: Row) -> Power:
    """In its pool, `a/b + c` is a or b, plus c."""
    choices = (part.split("/") for part in row["pool"].split(" + ") if part)
    terms = tuple(Term(trait=first, instead=tuple(others)) for first, *others in choices)
    pool = Pool(terms=terms, difficulty=int(row["difficulty"]) if row["difficulty"] else None)
    fields = {key: row[key] for key in ("id", "school", "level", "blood", "willpower", "asks")}
    return Power.model_validate(fields | {"pool": pool})
