"""Reading back the text of `/sheet`, copied from an embed or from a plain-text message."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, get_args

from rules.basics import limits
from rules.basics.language import quoted
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import fold, limited
from rules.basics.tidying import tidy
from rules.core.character import RIGHT_NOW, STORY_LISTS, TRACKERS, Character, Kind
from rules.core.traits import CUSTOM
from rules.reading.sheet_text import RATED, TRACK, Item, at_most, rated_item, track_item

# A desktop client copies a box as its emoji's name.
_MARK = r"(?:[●○✕⬜🟨🟧🟥]\ufe0f?|:(?:white_large|yellow|orange|red)_square:)"
_MARKS = re.compile(f"{_MARK}++")
_FIRST_HEADING = re.compile(rf"{TRACKERS}\s++(?={_MARK}|Blood \d|Health )")
_BOLD_OR_ESCAPE = re.compile(r"\\(.)|\*\*|^-# ", re.MULTILINE)
_GAUGE = re.compile(r"(?P<label>.+) (?P<value>\d\d?)(?:/(?P<of>\d\d?))?")
_FOOTER = re.compile(r" · (?P<unspent>\d{1,7}) XP unspent of (?P<earned>\d{1,7})\b")
_NTH = r"(\d\d?)(?:st|nd|rd|th) generation"
_GENERATION = re.compile(_NTH)
_KINDS = [kind.capitalize() for kind in get_args(Kind)]


class Printed(NamedTuple):
    items: list[Item]
    lists: dict[str, list[str]]  # by heading: powers, merits and the like
    right_now: str
    description: str | None  # None if the text does not tell
    xp: tuple[int, int] | None  # unspent and earned
    left_out: list[str]

    @property
    def is_whole(self) -> bool:
        """Experience is printed last."""
        return self.xp is not None


def read_printed(text: str, character: Character, chronicle: str) -> Printed | None:
    """None for any other text."""
    text = limited(text, limits.SHEET_TEXT_LENGTH, "Sheet text").strip()
    if f"**{TRACKERS}**" in text:
        text = _BOLD_OR_ESCAPE.sub(r"\1", text)
    starts = list(_FIRST_HEADING.finditer(text))
    if not (starts and _MARKS.search(text) and TRACK.search(text, starts[-1].end())):
        return None
    head, body = text[: starts[-1].start()], text[starts[-1].start() :]
    one_line = "\n" not in body  # as a command's option always is
    left_out, xp = [], None
    if footers := list(_FOOTER.finditer(body)):
        footer = footers[-1]
        xp = int(footer["unspent"]), int(footer["earned"])
        left_out.append(body[footer.end() :])
        body = body[: footer.start()]

    lists = [*character.sheet_sections(), *(part.title() for part in STORY_LISTS)]
    groups = [group.heading for group in (*character.TRAITS.groups, CUSTOM)]
    lines = _broken_again(tidy(body), groups, lists) if one_line else body.splitlines()
    if xp and one_line:
        lines[-1], unclear = _without_chronicle(lines[-1], chronicle)
        left_out.append(unclear)
    elif xp:
        lines.pop()
    sections = _sections(lines, [TRACKERS, RIGHT_NOW, *groups, *lists])

    if one_line:
        lineage, rest = _run_on_head(tidy(head.replace("*", "")), character)
        description = None
    else:
        lineage, description, rest = _head(head, character)
    items = [
        *lineage,
        *_trackers(list(_unmarked(sections[TRACKERS])), character),
        *(_trait(line) for group in groups for line in _unmarked(sections[group])),
    ]
    return Printed(
        at_most(items),
        {heading: [_entry(line) for line in sections[heading]] for heading in lists},
        "\n".join(sections[RIGHT_NOW]),
        description,
        xp,
        [quoted(words) for words in (rest, *left_out) if words.strip()],
    )


def _broken_again(body: str, groups: list[str], lists: list[str]) -> list[str]:
    """Marks, bullets and headings show where the lines began."""
    ratings, *listed = re.split(rf" ({'|'.join(lists)})(?= • )", body)
    ratings = re.sub(rf" ({'|'.join(groups)})(?= [●○])", r"\n\1\n", ratings)
    ratings = re.sub(rf"(^{TRACKERS}|(?<= ){RIGHT_NOW}) ", r"\n\1\n", ratings)
    ratings = TRACK.sub(r"\n\g<0>\n", _MARKS.sub("\n", ratings))
    return "\n".join([ratings, *(part.replace(" • ", "\n• ") for part in listed)]).splitlines()


def _without_chronicle(line: str, chronicle: str) -> tuple[str, str]:
    """The last line ran on into a chronicle's name. Returns the line, and what is unclear."""
    if line.endswith(f" {chronicle}"):
        return line.removesuffix(chronicle), ""
    if not line.startswith("•") and (rated := RATED.match(line.strip())):
        return rated[0], ""
    return "", line


def _sections(lines: list[str], headings: list[str]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {heading: [] for heading in headings}
    under = TRACKERS
    for line in filter(None, map(tidy, lines)):
        if (heading := line.removesuffix(", continued")) in sections:
            under = heading
        else:
            sections[under].append(line)
    return sections


def _unmarked(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        marks = _MARKS.match(line)
        if words := line[marks.end() if marks else 0 :].strip():
            yield words


def _unreadable(line: str) -> Mistake:
    return Mistake(f"I cannot read {quoted(line)}. Paste the text of `/sheet` just as it is.")


def _entry(line: str) -> str:
    if not line.startswith("• "):
        raise _unreadable(line)
    return line.removeprefix("• ")


def _trait(line: str) -> Item:
    if rated := RATED.fullmatch(line):
        return rated_item(rated)._replace(printed=True)
    raise _unreadable(line)


def _trackers(lines: list[str], character: Character) -> Iterator[Item]:
    """Where there are Paths, the last tracker is one, whatever it is called."""
    for place, line in enumerate(lines, 1):
        if track := TRACK.fullmatch(line):
            yield track_item(track)
            continue
        gauge = _GAUGE.fullmatch(line)
        if gauge is None:
            raise _unreadable(line)
        label, out_of = gauge["label"], int(gauge["of"]) if gauge["of"] else None
        if place == len(lines) and out_of is None and "path" in type(character).model_fields:
            yield Item(line, "Path", "none" if label == "Humanity" else label)
            label = "Humanity"
        yield Item(line, label, int(gauge["value"]), out_of=out_of)


def _head(head: str, character: Character) -> tuple[list[Item], str | None, str]:
    """The lineage, the description under it, and whatever could not be placed."""
    lines = [tidy(line) for line in head.strip().splitlines()]
    known = Names([*_KINDS, *character.CLANS.disciplines, *character.lineage()])
    for at in sorted(range(len(lines)), key=lambda at: at != 1):  # a name usually comes first
        words = lines[at].strip("*").split(" · ")
        if known.exact(words[0]) or any(map(_GENERATION.fullmatch, words)):
            return _lineage(words, character), "\n".join(lines[at + 1 :]).strip(), ""
    if len(lines) > 1:  # a bloodline, and no generation
        return _lineage(lines[1].strip("*").split(" · "), character), "\n".join(lines[2:]), ""
    return [], None, " ".join(lines)


def _lineage(words: list[str], character: Character) -> list[Item]:
    """Kind, clan, generation and what the edition adds, any of which may be missing."""
    source = " · ".join(words)
    words = [word for word in words if word not in ("NPC", "Retired")]
    if not words or words == character.lineage():
        return []
    values: dict[str, int | str] = dict.fromkeys(character.LINEAGE, "none")
    values["Kind"] = kind = words.pop(0) if words[0] in _KINDS else "Vampire"
    after_generation = list(character.LINEAGE[character.LINEAGE.index("Generation") + 1 :])
    if words and not _GENERATION.fullmatch(words[0]):
        # A word that stands alone after a kind is a clan only if nothing else fits.
        alone = len(words) == 1 and source.startswith(kind) and after_generation
        if not alone or character.CLANS.names.exact(words[0]):
            values["Clan"] = words.pop(0)
    if values["Clan"] == "none" and kind in character.CLANS.disciplines:
        values["Clan"] = kind  # printed once where they are the same word
    if words and (generation := _GENERATION.fullmatch(words[0])):
        values["Generation"] = int(generation[1])
        words.pop(0)
    if len(words) > len(after_generation):
        raise _unreadable(source)
    values |= zip(after_generation, words, strict=False)
    return [Item(source, name, value, printed=True) for name, value in values.items()]


def _run_on_head(head: str, character: Character) -> tuple[list[Item], str]:
    """Name, lineage and description in one line. Only known words can be told apart."""
    kinds, clans = "|".join(_KINDS), "|".join(character.CLANS.disciplines)
    words = (
        rf"(?:(?P<Kind>{kinds})(?: · (?P<also>{clans}))?|(?P<Clan>{clans}))"
        rf"(?: · {_NTH})?"
    )
    after_name = re.match(rf"(?i:{re.escape(character.name)}) {words}(?= |$)", head)
    found = after_name or re.search(
        rf"(?<= ){words}(?(also)\b|(?:(?<=generation)|(?= · |$)))", head
    )
    values: dict[str, int | str | None] = {}
    if found:
        values = {"Kind": found["Kind"], "Clan": found["Clan"] or found["also"]}
        if found["Kind"] in character.CLANS.disciplines and not values["Clan"]:
            values["Clan"] = found["Kind"]
    if generation := re.search(f" · {_NTH}", head):
        values["Generation"] = int(generation[1])
    rest = head[found.end() :].strip(" ·") if found else head
    items = [Item(head, name, value) for name, value in values.items() if value]
    return items, "" if fold(rest) == fold(character.name) else rest
