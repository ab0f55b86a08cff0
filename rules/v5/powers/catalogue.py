"""The names and numbers of published powers."""

import csv
from functools import cache
from importlib.resources import files

from rules.basics.names import Names
from rules.v5.sheet.character import Power

_OTHER_NAMES = {
    "Obeah": "Panacea",
    "The Forgetful Mind": "Forgetful Mind",
    "Where the Shroud Thins": "Where the Veil Thins",
    "Oblivion's Sight": "Oblivion Sight",
}


@cache
def powers() -> dict[str, Power]:
    text = files("rules.v5").joinpath("data/powers.csv").read_text("utf-8")
    rows = csv.DictReader(text.splitlines())
    return {row["name"]: Power.model_validate(row) for row in rows}


@cache
def names() -> Names:
    return Names(powers(), _OTHER_NAMES)
