"""The names and numbers of published powers."""

from functools import cache

from rules.basics.glossary import Row, aliases_in, catalogue
from rules.basics.names import Names
from rules.core.pool import Term
from rules.v5.sheet.parts import Power


@cache
def powers() -> dict[str, Power]:
    return {row["id"]: _power(row) for row in catalogue("rules.v5", "powers")}


@cache
def names() -> Names:
    return Names.of_ids(powers(), aliases_in(catalogue("rules.v5", "powers")))


def _power(row: Row) -> Power:
    """In its pool, `a/b + c` is a or b, plus c."""
    choices = (part.split("/") for part in row["pool"].split(" + ") if part)
    return Power(
        id=row["id"],
        discipline=row["discipline"],
        level=int(row["level"]),
        cost=int(row["cost"]),
        terms=tuple(Term(trait=first, instead=tuple(others)) for first, *others in choices),
    )
