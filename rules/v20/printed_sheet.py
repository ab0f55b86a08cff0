"""The lists under a V20 sheet's ratings, and how they are read back from a pasted sheet."""

import re
from itertools import groupby

from rules.model.events import Fact, fact
from rules.model.pool import Pool, Term
from rules.parsing import patterns
from rules.parsing.patterns import SpokenPattern
from rules.text import limits
from rules.text.common_refusals import TOO_MANY_POWERS, UNREADABLE_POWER
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake, UnreadablePower
from rules.text.typed import require_at_most
from rules.v20 import catalogue
from rules.v20.catalogue import all_paths, given_powers, known_powers, magic, paths_of
from rules.v20.sheet import HIGHEST_PATH, V20Power, V20Sheet
from rules.v20.traits import TRAITS, in_clan_ids, weakness_of

_PARTICULARS = ("nature", "demeanor", "in_clan")
_PATH = re.compile(r"(?P<name>.+) (?P<dots>[0-5])")
_GIVEN = re.compile(r"[^():]+: [^()]+")


def listed(sheet: V20Sheet) -> dict[str, list[Fact]]:
    """Return the lines under each heading: Nature and the like, paths of magic, and powers."""
    in_clan = "/".join(map(name_of, in_clan_ids(sheet.in_clan)))
    written = zip(_PARTICULARS, (sheet.nature, sheet.demeanor, in_clan), strict=True)
    particulars = [fact("particular", of=key, words=words) for key, words in written if words]
    if sheet.kind == "vampire" and (weakness := weakness_of(sheet.clan).id):
        particulars.append(fact("clan_weakness", of=weakness))
    named = (power for power in given_powers(sheet) if power.id != power.school)
    given = [
        fact("powers_given", school=school, powers=tuple(power.id for power in powers))
        for school, powers in groupby(named, lambda power: power.school)
    ]
    return {
        "particulars": particulars,
        "magic_paths": [_path_line(*each) for each in all_paths(sheet).items()],
        "powers": [*given, *(power.line for power in sheet.powers)],
    }


def learned_besides(sheet: V20Sheet, other: V20Sheet) -> dict[str, list[Fact]]:
    """Return the paths and powers that `sheet` has learned and `other` has not.

    The other lines are left out, because they follow from ratings and settings.
    """
    changed: set[tuple[str, int]] = set()
    if sheet.paths != other.paths:
        changed = all_paths(sheet).items() - all_paths(other).items()
    return {
        "magic_paths": [_path_line(*each) for each in sorted(changed)],
        "powers": [power.line for power in sheet.powers if power not in other.powers],
    }


def read_lists(printed: dict[str, list[str]], rollable: Names) -> dict[str, object]:
    """Read printed lines back into a sheet's fields, for whichever headings are given."""
    fields: dict[str, object] = {}
    if "particulars" in printed:
        names = Names.of_ids(_PARTICULARS)
        written = {}
        for line in printed["particulars"]:
            label, _, words = line.partition(": ")
            written[names.exact(label)] = words
        fields |= {key: written.get(key, "") for key in _PARTICULARS}
    if "magic_paths" in printed:
        fields["paths"] = _without_unchosen_paths(dict(map(_read_path, printed["magic_paths"])))
    if "powers" in printed:
        lines = [line for line in printed["powers"] if not _GIVEN.fullmatch(line)]
        require_at_most(lines, limits.POWERS, TOO_MANY_POWERS)
        powers = (_read_power(line, rollable) for line in lines)
        fields["powers"] = tuple({power.id: power for power in powers}.values())
    return fields


def listed_power(typed: str, dots: int | None, under: str) -> str | None:
    """Find a path, power or ritual by its whole name, as `Character.power_called` describes."""
    spellings = [typed, re.sub("(?i)^the ", "", typed), *([f"Path of {typed}"] if under else [])]
    key = next(filter(None, map(catalogue.names().exact, spellings)), None)
    if key is None:
        return None
    if key in catalogue.paths():
        return key if under or dots is not None else None
    return key if dots is None or (under and dots == catalogue.powers()[key].level) else None


def with_listed_power(sheet: V20Sheet, key: str, dots: int | None, *, is_new: bool) -> V20Sheet:
    """Add a path, power or ritual. `is_new` says that the character has yet to play."""
    if key in catalogue.paths():
        return sheet.but(paths=tuple(_with_path(sheet, key, dots, is_new=is_new).items()))
    if key in known_powers(sheet):
        return sheet
    powers = (*sheet.powers, catalogue.powers()[key])
    require_at_most(powers, limits.POWERS, TOO_MANY_POWERS)
    return sheet.but(powers=powers)


@SpokenPattern
def _power_line() -> str:
    """Return the pattern of a printed power: its name, and then its numbers in brackets."""
    blood = patterns.printed(phrase("{points} blood"), points=r"(?P<blood>\d\d?)")
    willpower = patterns.printed(phrase("{points} Willpower"), points=r"(?P<willpower>\d\d?)")
    return (
        rf"(?P<name>.+) \((?P<school>[^(),]+) (?P<level>\d)(?:, {blood})?(?:, {willpower})?"
        r"(?:, (?!\d+ (?!vs )\w)(?P<pool>[^()]+?)(?: vs (?P<difficulty>\d\d?))?)?\)"
    )


def _path_line(path: str, dots: int) -> Fact:
    return fact("path_rated", path=path, dots=dots)


def _with_path(sheet: V20Sheet, path: str, dots: int | None, *, is_new: bool) -> dict[str, int]:
    """Return the sheet's paths with this one rated. Without `dots` it becomes the primary path.

    So does a new character's first path, if it has all of the Discipline's dots.
    """
    discipline, chosen = catalogue.paths()[path], dict(sheet.paths)
    held, most = paths_of(sheet, discipline), min(magic(sheet, discipline), HIGHEST_PATH)
    primary, has_chosen = next(iter(held), None), not chosen.keys().isdisjoint(held)
    if dots == 0 and (path != primary or not most):
        return {key: rated for key, rated in chosen.items() if key != path}
    if not most:
        reason = phrase(
            "{path:name} is a path of {discipline:name}. Give the dots of that Discipline too."
        )
        raise Mistake(say(reason, path=path, discipline=discipline))
    if dots is None or (dots == most and is_new and not has_chosen):
        others = chosen | held if has_chosen else chosen
        return {path: most} | {key: rated for key, rated in others.items() if key != path}
    if path == primary and dots != most:
        reason = phrase(
            "{path:name} is the primary path, so it has the {most} dots of {discipline:name}. To "
            "make another path primary, write that one in brackets after {discipline:name}."
        )
        raise Mistake(say(reason, path=path, discipline=discipline, most=most))
    if not 0 < dots <= most:
        reason = phrase("With this much {discipline:name}, {path:name} runs from 0 to {most}.")
        raise Mistake(say(reason, path=path, discipline=discipline, most=most))
    return chosen | held | {path: dots}


def _without_unchosen_paths(paths: dict[str, int]) -> tuple[tuple[str, int], ...]:
    """Return the printed paths that the player chose.

    A Discipline's usual path is printed even if none was chosen, so by itself it is left out.
    """
    disciplines = [catalogue.paths()[path] for path in paths]
    alone = (each for each in disciplines if disciplines.count(each) == 1)
    unchosen = {catalogue.usual_paths()[discipline] for discipline in alone}
    return tuple((path, dots) for path, dots in paths.items() if path not in unchosen)


def _read_path(line: str) -> tuple[str, int]:
    """Read a printed path of magic, and return its id and its dots."""
    found = _PATH.fullmatch(line)
    path = found and catalogue.names().exact(found["name"])
    if not (found and path and path in catalogue.paths()):
        raise _unreadable(line)
    return path, int(found["dots"])


def _read_power(line: str, rollable: Names) -> V20Power:
    """Read a printed power, or refuse the line."""
    found = _power_line.fullmatch(line)
    if found is None:
        raise _unreadable(line)
    key = catalogue.names().exact(found["name"]) or found["name"]
    schools = TRAITS.names_of_sort("discipline").plus([*catalogue.paths(), *catalogue.RITUALS])
    published = catalogue.powers().get(key)
    try:
        return V20Power(
            id=key,
            school=schools.exact(found["school"]) or found["school"],
            level=int(found["level"]),
            blood=int(found["blood"] or 0),
            willpower=int(found["willpower"] or 0),
            pool=_read_pool(found["pool"] or "", rollable).but(difficulty=found["difficulty"]),
            asks=published.asks if published else "",
        )
    except ValueError:  # a name or a number that no Power can hold
        raise _unreadable(line) from None


def _read_pool(text: str, rollable: Names) -> Pool:
    """Read a power's printed pool, such as `Wits + Auspex - 1`."""
    terms, modifier = [], 0
    signed = text if text.startswith("- ") else f"+ {text}"
    for sign, addend in re.findall(r"([+-]) (.+?)(?= [+-] |$)", signed):
        if addend.isdecimal():
            modifier += int(sign + addend)
            continue
        trait, *instead = (rollable.exact(name) or name for name in re.split("/(?! )", addend))
        terms.append(Term(trait=trait, instead=tuple(instead), sign=-1 if sign == "-" else 1))
    return Pool(terms=tuple(terms), modifier=modifier)


def _unreadable(line: str) -> Mistake:
    return UnreadablePower(say(UNREADABLE_POWER, text=line))
