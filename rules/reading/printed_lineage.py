"""The line under the name on a sheet: `Brujah · 12th generation · Alleycat`."""

import re
from typing import NamedTuple, get_args

from rules.basics.language import name_of, say
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import capital, fold
from rules.basics.tidying import tidy
from rules.core.character import Character
from rules.core.parts import Kind
from rules.reading.items import Item

_NTH = r"(\d\d?)(?:st|nd|rd|th) generation"
_GENERATION = re.compile(_NTH)
_KINDS = [capital(name_of(kind)) for kind in get_args(Kind)]


class Head(NamedTuple):
    """What stands above the trackers."""

    lineage: list[Item]
    description: str | None = None  # None if the text does not tell
    unplaced: str = ""


def lineage(character: Character) -> list[str]:
    """As a sheet prints it. A clan implies a vampire, and Thin-blood is said once."""
    sheet = character.sheet
    kind = "" if sheet.kind == "vampire" and sheet.clan else capital(name_of(sheet.kind))
    nth = say("{nth:ordinal} generation", nth=sheet.generation) if sheet.generation else ""
    others = map(character.value_of, _after_generation(character))
    return list(filter(None, [*dict.fromkeys((kind, name_of(sheet.clan), nth)), *others]))


def unreadable(line: str) -> Mistake:
    return Mistake(
        say("I cannot read {text:quoted}.", text=line),
        say("Paste the text of `/sheet` just as it is."),
    )


def read_head(head: str, character: Character) -> Head:
    lines = [tidy(line) for line in head.strip().splitlines()]
    known = Names([*_KINDS, *_clans(character), *lineage(character)])
    for at in sorted(range(len(lines)), key=lambda at: at != 1):  # a name usually comes first
        words = _words(lines[at])
        if known.exact(words[0]) or any(map(_GENERATION.fullmatch, words)):
            return Head(_lineage_items(words, character), "\n".join(lines[at + 1 :]).strip())
    if len(lines) > 1:  # a bloodline, and no generation
        return Head(_lineage_items(_words(lines[1]), character), "\n".join(lines[2:]))
    return Head([], unplaced=" ".join(lines))


def read_run_on_head(head: str, character: Character) -> Head:
    """Name, lineage and description in one line. Only known words can be told apart."""
    head = tidy(head.replace("*", ""))
    kinds, clans = "|".join(_KINDS), "|".join(_clans(character))
    words = rf"(?:(?P<kind>{kinds})(?: · (?P<also>{clans}))?|(?P<clan>{clans}))(?: · {_NTH})?"
    after_name = rf"(?i:{re.escape(character.name)}) {words}(?= |$)"
    anywhere = rf"(?<= ){words}(?(also)\b|(?:(?<=generation)|(?= · |$)))"
    found = re.match(after_name, head) or re.search(anywhere, head)

    values: dict[str, int | str | None] = {}
    if found:
        values = {"kind": found["kind"], "clan": found["clan"] or found["also"]}
        if found["kind"] in _clans(character) and not values["clan"]:
            values["clan"] = found["kind"]
    if generation := re.search(f" · {_NTH}", head):
        values["generation"] = int(generation[1])
    items = [Item(head, name_of(setting), value) for setting, value in values.items() if value]
    rest = head[found.end() :].strip(" ·") if found else head
    return Head(items, unplaced="" if fold(rest) == fold(character.name) else rest)


def _lineage_items(words: list[str], character: Character) -> list[Item]:
    """Kind, clan, generation and what the edition adds, any of which may be missing."""
    source = " · ".join(words)
    words = [word for word in words if word not in (say("NPC"), say("Retired"))]
    if not words or words == lineage(character):
        return []
    others = _after_generation(character)
    values: dict[str, int | str] = dict.fromkeys(character.LINEAGE, "none")
    values["kind"] = kind = words.pop(0) if words[0] in _KINDS else capital(name_of("vampire"))
    if words and not _GENERATION.fullmatch(words[0]):
        # A word that stands alone after a kind is a clan only if nothing else fits.
        alone = len(words) == 1 and source.startswith(kind) and others
        if not alone or character.CLANS.names.exact(words[0]):
            values["clan"] = words.pop(0)
    if values["clan"] == "none" and kind in _clans(character):
        values["clan"] = kind
    if words and (generation := _GENERATION.fullmatch(words[0])):
        values["generation"] = int(generation[1])
        words.pop(0)
    if len(words) > len(others):
        raise unreadable(source)
    values |= zip(others, words, strict=False)
    return [Item(source, name_of(key), value, printed=True) for key, value in values.items()]


def _words(line: str) -> list[str]:
    return line.strip("*").split(" · ")


def _clans(character: Character) -> list[str]:
    return [name_of(clan) for clan in character.CLANS.disciplines]


def _after_generation(character: Character) -> tuple[str, ...]:
    return character.LINEAGE[character.LINEAGE.index("generation") + 1 :]
