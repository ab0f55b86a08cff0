"""Reading a power back from a sheet: `Awe (Presence 1, free, Manipulation + Presence)`."""

import re
from collections.abc import Sequence

from rules.basics import limits
from rules.basics.language import name_of, phrase, say
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import fold, require_at_most
from rules.core.pool import Term
from rules.v5.sheet import catalogue
from rules.v5.sheet.parts import RITES, Power
from rules.v5.sheet.traits import DISCIPLINES

RITE_NAMES = Names.of_ids(RITES)
_TOO_MANY = phrase("The limit is {most} powers. Remove one first.")
_POWER = re.compile(
    rf"(?P<name>.{{1,{limits.NAME_LENGTH}}}) \((?P<discipline>[^()]{{1,{limits.NAME_LENGTH}}}) "
    rf"(?P<level>[1-5]), (?:free|(?=\d)(?:(?P<cost>[1-{limits.ROUSE_CHECKS}]) checks?)?"
    r"(?:(?:, | and )?(?P<willpower>\d\d?) Willpower)?(?:(?: and )?(?P<stains>\d\d?) Stains?)?)"
    rf"(?:, (?!difficulty \d)(?P<pool>.{{1,{limits.POOL_LENGTH}}}?))?"
    r"(?:, difficulty (?P<difficulty>\d\d?))?\)"
)
_ADDEND = re.compile(
    r"(?:^|(?:^| )(?P<sign>[+-]) )"
    r"(?:(?P<number>\d\d?)|(?P<traits>[^\W\d][^()+]*?)(?: \((?P<specialty>[^()]++)\))?)"
    r"(?= [+-] |$)"
)


def read_powers(lines: list[str], rollable: Names) -> tuple[Power, ...]:
    require_at_most(lines, limits.POWERS, _TOO_MANY)
    powers = {}
    for line in lines:
        try:
            power = _power(line, rollable)
        except ValueError:  # including a name or a number that no Power can hold
            reason = phrase("I cannot read the power {text:quoted}. Use `/character learn`.")
            raise Mistake(say(reason, text=line)) from None
        powers[fold(name_of(power.id))] = power
    return tuple(powers.values())


def with_printed(kept: Sequence[Power], lines: list[str], rollable: Names) -> list[Power]:
    powers = {power.id: power for power in (*kept, *read_powers(lines, rollable))}
    require_at_most(powers, limits.POWERS, _TOO_MANY)
    return list(powers.values())


def _power(line: str, rollable: Names) -> Power:
    found = _POWER.fullmatch(line)
    if found is None:
        raise ValueError(line)
    addends = _addends(found["pool"] or "")
    rite = RITE_NAMES.exact(found["discipline"])
    power = Power(
        id=_key(found["name"], catalogue.names()),
        discipline=RITES[rite] if rite else _key(found["discipline"], DISCIPLINES),
        level=int(found["level"]),
        cost=int(found["cost"] or 0),
        difficulty=int(found["difficulty"] or 0),
        willpower=int(found["willpower"] or 0),
        stains=int(found["stains"] or 0),
        terms=tuple(_term(addend, rollable) for addend in addends if addend["traits"]),
        modifier=sum(int((a["sign"] or "") + a["number"]) for a in addends if a["number"]),
    )
    return power.but(rite=rite) if rite else power


def _addends(pool: str) -> list[re.Match[str]]:
    addends, at = [], 0
    while at < len(pool):
        addend = _ADDEND.match(pool, at)
        if addend is None:
            raise ValueError(pool)
        addends.append(addend)
        at = addend.end()
    return addends


def _term(addend: re.Match[str], rollable: Names) -> Term:
    trait, *instead = (_key(name, rollable) for name in addend["traits"].split("/"))
    sign = addend["sign"]
    specialty = addend["specialty"] or ""
    return Term(
        trait=trait, instead=tuple(instead), sign=-1 if sign == "-" else 1, specialty=specialty
    )


def _key(name: str, published: Names) -> str:
    """Whatever is not published is the table's own."""
    return published.exact(name) or name
