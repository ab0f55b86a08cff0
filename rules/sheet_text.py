"""Reading sheet text, typed or pasted: `str=3 dex 2, Animal Ken: 1; melee ●●● (swords)`."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

from rules import limits
from rules.names import Names
from rules.refusals import Mistake
from rules.text import limited, quoted, straighten, tidy

EXAMPLE = "Write items like `str=3, melee 2 (swords), hunger+1, torpor=no`."
MOST_ITEMS = 200
_WORDS_IN_A_NAME = 5

_FULL, _EMPTY = "●•⬤⚫🔴◉■*", "○◦◯⚪□"
_LETTERS = r"[^\W\d_]++"
_HEADING = (
    r"(?:attributes|skills|abilities|talents|knowledges|disciplines|backgrounds|virtues|"
    r"advantages|traits|other traits|trackers|specialties|physical|social|mental)\b"
)
# Separators, bullets, rules and headings: whatever a pasted block has between its items.
_BETWEEN = re.compile(
    rf"""(?: [\s,;|·•*_=#>\[\]/.-]
           | (?:{_HEADING}\ *)++ (?: (?:\(\d+\))? [\ =_*\]#-]* (?::|$) | (?={_LETTERS}) )
         )*+""",
    re.VERBOSE | re.IGNORECASE,
)
_ITEM = re.compile(
    rf"""(?P<name>{_LETTERS}(?:(?:\ ++(?!(?:yes|no)\b)|['-]){_LETTERS})*+) \s*+
         (?: \((?!\s*\d+\s*\))(?P<before>[^()]*)\) \s*+ )?
         (?: (?P<switch>yes|no)\b
           | [:=] \s*+ (?: "(?P<quoted>[^"]*)"
                        | (?P<words>{_LETTERS}[^,;=:]*?)
                          (?= \s*[,;] | \s*$
                            | \s+(?P<next>{_LETTERS}(?:['-]{_LETTERS})*+)
                              \s*(?:[:=]|[+-]?\s*[\d{_FULL}]) ))
           | (?: [:=_,] | \.\.+ | \s )*+
             (?: (?P<sign>[+-]\s*+)?
                 (?: (?P<number>\d+)(?:st|nd|rd|th)?(?![\d.]\d|[^\W\d])(?:\s*/\s*(?P<of>\d+))?
                   | (?P<dots>[{_FULL}{_EMPTY}](?:\ ?[{_FULL}{_EMPTY}])*+) )
               | [(\[] \s* (?P<boxed>\d+) \s* [)\]] )
         )?
         (?: \s* \((?P<after>[^()]*)\) )?""",
    re.VERBOSE,
)
_EMPHASIS = re.compile(r"(?<!\S)(\*\*|__|\*)([^\W\d_][^*_]*?)(?<!\s)\1")


class Item(NamedTuple):
    source: str
    name: str
    value: int | str | None
    # "dash" is `Strength - 3`, which is a subtraction or a list entry, depending on who wrote it.
    how: Literal["set", "adjust", "dash"] = "set"
    out_of: int | None = None
    specialties: tuple[str, ...] | None = None


def read_items(text: str, names: Names) -> list[Item]:
    """Size and count are checked before any name is looked up."""
    text = straighten(limited(text, limits.SHEET_TEXT_LENGTH, "Sheet text"))
    limited(text, limits.SHEET_TEXT_LENGTH, "Sheet text, with its symbols spelled out,")
    return at_most(_items(text, names))


def at_most(items: Iterable[Item]) -> list[Item]:
    first = list(islice(items, MOST_ITEMS + 1))
    if len(first) > MOST_ITEMS:
        raise Mistake(f"Sheet text can hold {MOST_ITEMS} items. Send it in parts.")
    if sum(len(item.specialties or ()) for item in first) > limits.SPECIALTIES:
        raise Mistake(f"Sheet text can name {limits.SPECIALTIES} specialties. Leave some out.")
    return first


def _items(text: str, names: Names) -> Iterator[Item]:
    for line in text.splitlines():
        line, at = _EMPHASIS.sub(r"\2", tidy(line).strip("'")), 0
        while (at := _skip(line, at)) < len(line):
            match = _ITEM.match(line, at)
            if match is None:
                raise Mistake(f"I cannot read {quoted(line[at:])}. {EXAMPLE}")
            if match["next"]:
                match = _ITEM.match(line, at, _end_of_value(match, names)) or match
            yield _item(match)
            at = match.end()


def _end_of_value(match: re.Match[str], names: Names) -> int:
    """In `clan=Brujah blood potency=2`, the word `blood` begins the next item."""
    begin, end = match.span("words")
    near = range(max(begin, match.end("next") - limits.NAME_LENGTH - 1), end)
    spaces = [at for at in near if match.string[at] == " "][-_WORDS_IN_A_NAME:]
    starts = (at for at in spaces if names.matches(match.string[at : match.end("next")]))
    return next(starts, match.end("words"))


def _skip(line: str, at: int) -> int:
    between = _BETWEEN.match(line, at)
    return between.end() if between else at


def _item(match: re.Match[str]) -> Item:
    item = Item(match[0], limited(match["name"], limits.NAME_LENGTH, "A trait's name"), None)
    bracketed = match["after"] if match["after"] is not None else match["before"]
    if bracketed is not None:
        held = (tidy(specialty) for specialty in re.split("[,;]", bracketed))
        item = item._replace(specialties=tuple(filter(None, held)))
    if (words := match["switch"] or match["words"] or match["quoted"]) is not None:
        return item._replace(value=tidy(words))
    if match["dots"]:
        amount = sum(mark in _FULL for mark in match["dots"])
    elif digits := match["number"] or match["boxed"]:
        if len(digits + (match["of"] or "")) > 6:
            raise Mistake(f"{quoted(match[0])} is too large.")
        amount = int(digits)
    else:
        return item
    item = item._replace(value=amount, out_of=int(match["of"]) if match["of"] else None)
    match None if match["dots"] else match["sign"]:  # dots are only ever a rating
        case None:
            return item
        case "-":
            return item._replace(value=-amount, how="adjust")
        case sign if sign.startswith("-"):
            return item._replace(value=-amount, how="dash")
        case _:
            return item._replace(how="adjust")
