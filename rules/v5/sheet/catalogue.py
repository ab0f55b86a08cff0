"""The names and numbers of published powers and rites. They are read when first wanted."""

from functools import cache
from typing import NamedTuple

from rules.basics.glossary import Row, aliases_in, catalogue, several
from rules.basics.names import Names
from rules.core.pool import Term
from rules.v5.sheet.parts import RITES, Power

_NUMBERS = ("level", "cost", "difficulty", "willpower", "stains")


class Terms(NamedTuple):
    """What the catalogue asks beyond the numbers that a sheet keeps."""

    amalgam: tuple[str, int] | None = None  # a second Discipline, and its dots
    needs: tuple[str, ...] = ()  # powers, of which one must be known
    perhaps: str = ""  # "willpower" or "stains", where only the table knows if a point is owed


@cache
def powers() -> dict[str, Power]:
    """Rites too."""
    return {row["id"]: _power(row) for row in _rows()}


@cache
def names() -> Names:
    return Names.of_ids(powers(), aliases_in(_rows()))


def terms_of(power: str) -> Terms:
    return _terms().get(power, Terms())


def _rows() -> list[Row]:
    return [*catalogue("rules.v5", "powers"), *catalogue("rules.v5", "rites")]


def _power(row: Row) -> Power:
    """In its pool, `a/b + c` is a or b, plus c."""
    choices = (part.split("/") for part in row["pool"].split(" + ") if part)
    rite = row.get("rite", "")
    return Power.model_validate(
        {
            "id": row["id"],
            "rite": rite,
            "discipline": RITES[rite] if rite else row["discipline"],
            "terms": [Term(trait=first, instead=tuple(others)) for first, *others in choices],
            **{number: row[number] for number in _NUMBERS if row.get(number)},
        }
    )


@cache
def _terms() -> dict[str, Terms]:
    found = {}
    for row in _rows():
        discipline, _, dots = row.get("amalgam", "").partition(" ")
        amalgam = (discipline, int(dots)) if discipline else None
        terms = Terms(amalgam, several(row.get("needs", "")), row["perhaps"])
        if any(terms):
            found[row["id"]] = terms
    return found
