"""The line under the name on a sheet: `Brujah · 12th generation · Alleycat`."""

import re
from typing import NamedTuple, get_args

from rules.basics.language import name_of, phrase, say
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import capital, fold
from rules.basics.tidying import tidy
from rules.core.character import Character
from rules.core.sheets.parts import Kind
from rules.reading.items import Item, setting_item
from rules.reading.listed_words import as_shown
from rules.reading.patterns import (
    SpokenPattern,
    any_of,
    called,
    in_both,
    number_in,
    ordinal_ending,
    per_language,
    printed,
)

_KINDS = Names.of_ids(get_args(Kind))


@per_language
def _nth() -> str:
    nth = rf"\d\d?{ordinal_ending()}"
    return f"(?:{'|'.join(in_both(lambda: printed(phrase('{nth:ordinal} generation'), nth=nth)))})"


@SpokenPattern
def _generation() -> str:
    return _nth()


class Head(NamedTuple):
    """What stands above the trackers."""

    lineage: list[Item]
    description: str | None = None  # None if the text does not tell
    unplaced: str = ""


def lineage(character: Character) -> list[str]:
    """As a sheet prints it. A clan implies a vampire, and Thin-blood is said once."""
    sheet = character.sheet
    kind = "" if sheet.kind == "vampire" and sheet.clan else capital(name_of(sheet.kind))
    clan = "" if sheet.clan == _clan_of_kind(sheet.kind, character) else name_of(sheet.clan)
    nth = say("{nth:ordinal} generation", nth=sheet.generation) if sheet.generation else ""
    others = (
        as_shown(character, key, character.value_of(key)) for key in _after_generation(character)
    )
    return list(filter(None, [kind, clan, nth, *others]))


def unreadable(line: str) -> Mistake:
    return Mistake(
        say("I cannot read {text:quoted}.", text=line),
        say("Paste the text of `/sheet` just as it is."),
    )


def read_head(head: str, character: Character) -> Head:
    lines = [tidy(line) for line in head.strip().splitlines()]
    known = _KINDS.plus(character.CLANS.disciplines).plus_own(lineage(character))
    for at in sorted(range(len(lines)), key=lambda at: at != 1):  # a name usually comes first
        words = _words(lines[at])
        if known.exact(words[0]) or any(map(_generation.fullmatch, words)):
            return Head(_lineage_items(words, character), "\n".join(lines[at + 1 :]).strip())
    if len(lines) > 1:  # a bloodline, and no generation
        return Head(_lineage_items(_words(lines[1]), character), "\n".join(lines[2:]))
    return Head([], unplaced=" ".join(lines))


def read_run_on_head(head: str, character: Character) -> Head:
    """Name, lineage and description in one line. Only known words can be told apart."""
    head = tidy(head.replace("*", ""))
    kinds = any_of(map(capital, called(*get_args(Kind))))
    clans = "|".join(map(re.escape, sorted(_clans(character), key=len, reverse=True)))
    words = (
        rf"(?:(?P<kind>{kinds})(?: · (?P<also>{clans}))?|(?P<clan>{clans}))(?P<nth> · {_nth()})?"
    )
    after_name = rf"(?i:{re.escape(character.name)}) {words}(?= |$)"
    anywhere = rf"(?<= ){words}(?(also)\b|(?(nth)|(?= · |$)))"
    found = re.match(after_name, head) or re.search(anywhere, head)

    values: dict[str, int | str | None] = {}
    if found:
        kind = _KINDS.exact(found["kind"] or "") or ""
        clan = found["clan"] or found["also"] or name_of(_clan_of_kind(kind, character))
        values = {"kind": found["kind"], "clan": clan}
    if generation := re.search(f" · {_nth()}", head):
        values["generation"] = number_in(generation[0])
    items = [setting_item(head, setting, value) for setting, value in values.items() if value]
    rest = head[found.end() :].strip(" ·") if found else head
    return Head(items, unplaced="" if fold(rest) == fold(character.name) else rest)


def _lineage_items(words: list[str], character: Character) -> list[Item]:
    """Kind, clan, generation and what the edition adds, any of which may be missing."""
    source = " · ".join(words)
    marks = [*in_both(lambda: say("NPC")), *in_both(lambda: say("Retired"))]
    words = [word for word in words if word not in marks]
    if not words or words == lineage(character):
        return []
    others = _after_generation(character)
    values: dict[str, int | str] = dict.fromkeys(character.LINEAGE, "none")
    if kind := _KINDS.exact(words[0]):
        words.pop(0)
    values["kind"] = name_of(kind or "vampire")
    if words and not _generation.fullmatch(words[0]):
        # A word that stands alone after a kind is a clan only if nothing else fits.
        alone = len(words) == 1 and kind and others
        if not alone or character.CLANS.names.exact(words[0]):
            values["clan"] = words.pop(0)
    if values["clan"] == "none" and (clan := _clan_of_kind(kind or "", character)):
        values["clan"] = name_of(clan)
    if words and (generation := _generation.fullmatch(words[0])):
        values["generation"] = number_in(generation[0])
        words.pop(0)
    if len(words) > len(others):
        raise unreadable(source)
    values |= zip(others, words, strict=False)
    return [
        setting_item(source, key, value)._replace(printed=True) for key, value in values.items()
    ]


def _words(line: str) -> list[str]:
    return line.strip("*").split(" · ")


def _clans(character: Character) -> list[str]:
    return list(dict.fromkeys(called(*character.CLANS.disciplines)))


def _clan_of_kind(kind: str, character: Character) -> str:
    """Thin-blood is both, where the edition has it."""
    return "thin_blood" if kind == "thin-blood" and "thin_blood" in character.CLANS.names else ""


def _after_generation(character: Character) -> tuple[str, ...]:
    return character.LINEAGE[character.LINEAGE.index("generation") + 1 :]
