"""Reading sheet text, typed or pasted: `str=3 dex 2, Animal Ken: 1; melee ●●● (swords)`."""

import re
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import islice
from typing import Literal, NamedTuple

from rules.model.character import Character
from rules.model.sheet import STORY_LISTS
from rules.parsing.listed_words import is_listed, setting_that_lists
from rules.parsing.merits import ENTRY, entries_of, merit_names
from rules.parsing.notes import read_notes
from rules.parsing.patterns import (
    SpokenPattern,
    any_of,
    called,
    english,
    is_called,
    number_in,
    ordinal_ending,
    per_language,
    printed,
)
from rules.text import limits
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import check_length, fold, require_at_most, straighten_within

MOST_ITEMS = 200
MOST_ERRORS = 10
TEXT_TOO_LONG = phrase("Sheet text can be {most} characters long, and this has {count}.")
NAME_TOO_LONG = phrase("A trait's name can be {most} characters long, and this has {count}.")

# An emoji as Discord copies it: by its name, or as a message's source has it.
EMOJI = r"<a?:\w{2,32}:\d{1,20}>|:[a-z]\w{1,31}:"

# A trait and a damage track, as the bot prints them.
RATED = re.compile(
    rf"(?P<name>\w[\w'’/ -]{{0,{limits.NAME_LENGTH - 1}}}?)(?<=[\w'’]) (?P<dots>\d\d?)\b"
    r"(?: \((?P<held>[^()]*+)\))?"
)
_TRACKS = ("health", "health_levels", "willpower")
_HARMS = ("superficial", "aggravated", "bashing", "lethal")
_TRACK_NAMES, _HARM_NAMES = Names.of_ids(_TRACKS), Names.of_ids(_HARMS)

_TOO_MANY = {
    "merits": phrase("The limit is {most} lines of merits. Remove one first."),
    "flaws": phrase("The limit is {most} lines of flaws. Remove one first."),
    "convictions": phrase("The limit is {most} lines of convictions. Remove one first."),
    "touchstones": phrase("The limit is {most} lines of touchstones. Remove one first."),
}
_TOO_LONG = {
    "merits": phrase("A line of merits can be {most} characters long, and this has {count}."),
    "flaws": phrase("A line of flaws can be {most} characters long, and this has {count}."),
    "convictions": phrase(
        "A line of convictions can be {most} characters long, and this has {count}."
    ),
    "touchstones": phrase(
        "A line of touchstones can be {most} characters long, and this has {count}."
    ),
}

EXAMPLE = phrase("Write items like `str=3, melee 2 (swords), hunger+1, torpor=no`.")
_WORDS_IN_A_NAME = 5
_WORDS_IN_A_NEW_NAME = 3

_FULL, _EMPTY = "●•⬤⚫🔴◉■*", "○◦◯⚪□"
_LETTERS = r"[^\W\d_]++"
_CUT_SHORT = r"(?<=\ [^\W\d_])/\ ?"  # as in `Empatia c/ Animais`
_REALMS = ("physical", "social", "mental")
_HEADING_IDS = (
    *_REALMS,
    *(f"{realm}_skills" for realm in _REALMS),
    *("talents", "skills", "knowledges", "disciplines", "backgrounds", "virtues"),
    *("other_traits", "trackers"),
)
_OTHER_HEADINGS = (phrase("Attributes"), phrase("Skills"), phrase("Advantages"), phrase("Traits"))
_DECORATION = r"[\ =_*\]#-]*+"
# Separators, bullets, rules and drawn trackers: whatever a pasted block has between its items.
_BETWEEN = re.compile(rf"(?:[\s,;|·•*_=#>\[\]/.●○✕⬜🟨🟧🟥-]|{EMOJI})*+")
_KEY = re.compile(rf"(?<!\S){_LETTERS}(?:['_-]{_LETTERS})*+(?=\s*+(?:[+-]?=|:)|[+-]\d)")
_EMPHASIS = re.compile(r"(?<!\S)(\*\*|__|\*)([^\W\d_][^*_]*?)(?<!\s)\1")


@SpokenPattern
def _harm_name() -> str:
    return f"(?i){any_of(called(*_HARMS))}"


@SpokenPattern
def track_pattern() -> str:
    """Return a pattern for a damage track as the bot prints it, with its wounds and its size."""
    name = any_of(called(*_HARMS))
    of_levels = printed(phrase("{count} {harm:lower}"), count=r"\d\d?", harm=name)
    of_boxes = printed(phrase("{count} {harm:name}"), count=r"\d\d?", harm=name)
    harm = rf"(?:{of_levels}|{of_boxes}|\d\d?\ {name})"
    boxes = printed(phrase("{track} ({count} boxes)"), track="", count=r"\d\d?")
    level = r"\ \([^\W\d_][^\d(),]{0,40}+(?:,\ -\d)?\)"
    return rf"""(?xi) (?P<name>{any_of(called(*_TRACKS))}) (?:\ ?:)? \s
        (?: (?:(?P<whole>\d\d?),\ )? {printed(phrase("undamaged"))}
          | (?P<harms>{harm}(?:,\ {harm}){{0,2}}) (?={boxes}|{level}) )
        (?: (?P<size>{boxes}) | {level} )?"""


@SpokenPattern
def pools_pattern() -> str:
    """Return a pattern for an NPC's standard pools, such as `pools 4/3/3`."""
    return rf"(?i){any_of(called('pools'))}\b[ :=]*+(?P<sizes>\d++(?: ?/ ?\d++)*+)"


@SpokenPattern
def _headings() -> str:
    """Return a pattern for up to three headings in a row, such as `Attributes Physical`."""
    heading = rf"(?P<last>{any_of(_heading_ids())})\b"
    return rf"(?i)(?:{heading} *){{1,3}}(?P<alone>(?:\(\d+\))?{_DECORATION}(?::|$))?"


@SpokenPattern
def _list_heading() -> str:
    """Return a pattern for the heading of one of the story's lists, such as `Merits:`."""
    singular = {"merits": called("merit"), "flaws": ["flaw"], "touchstones": ["touchstone"]}
    parts = (f"(?P<{p}>{any_of([*called(p), *singular.get(p, ())])})" for p in STORY_LISTS)
    return rf"(?i)(?:{'|'.join(parts)})(?:{_DECORATION}$|[ *_]*+[:=](?!\s*+\d))"


@SpokenPattern
def _one_item() -> str:
    """Return a pattern for one item: a name, then any value and any specialties."""
    # Another language's yes or no may be a little word in a name, so it has to end the item.
    switch = rf"(?:(?:yes|no)\b|{any_of(called('typed_yes', 'typed_no'))}(?=\s*+(?:[,;]|$)))"
    return rf"""(?x)
         (?P<name>{_LETTERS}(?:(?:\ ++(?!{switch})|['_-]|{_CUT_SHORT}){_LETTERS})*+) \s*+
         (?: \((?!\s*\d+\s*\))(?P<before>[^()]*)\) \s*+ )?
         (?: (?P<switch>{switch})
           | [:=] \s*+ (?: "(?P<quoted>[^"]*)"
                        | (?P<words>{_LETTERS}[^,;=:]*?)
                          (?= \s*[,;] | \s*$
                            | \s+(?P<next>{_LETTERS}(?:['_-]{_LETTERS})*+)
                              \s*(?:[+-]?=|:|[+-]?\s*[\d{_FULL}]) ))
           | (?: [:=_,] | \.\.+ | \s )*+
             (?: (?P<sign>[+-]=?\s*+)?
                 (?: (?P<number>\d++)(?P<ordinal>{ordinal_ending()}(?!\d))?(?!\.\d|[^\W\d])
                     (?:\s*/\s*(?P<of>\d+))?
                   | (?P<dots>[{_FULL}{_EMPTY}](?:\ ?[{_FULL}{_EMPTY}])*+) )
               | [(\[] \s* (?P<boxed>\d+) \s* [)\]] )
         )?
         (?: \s* \((?P<after>[^()]*)\) )?"""


class Item(NamedTuple):
    """One thing that sheet text sets or adjusts, such as `str=3` or `hunger+1`."""

    source: str
    name: str
    value: int | str | None
    # "dash" is `Strength - 3`, which is a subtraction or a list entry, depending on who wrote it.
    # "step" is `hunger-=1`, which is a subtraction even in a list.
    how: Literal["set", "adjust", "step", "dash"] = "set"
    out_of: int | None = None
    specialties: tuple[str, ...] | None = None
    wounds: dict[str, int] | None = None  # of a whole track, whose size is the value
    background: bool = False  # written as a Background's dots would be
    custom: bool = False  # under the heading of the table's own traits
    discipline: bool = False  # under the heading of the Disciplines
    option: bool = False  # given by itself, in a command's option or a form's blank
    printed: bool = False  # by the bot, so nothing in it is short for something else
    key: str = ""  # the trait or setting that the name means, once that has been looked up


class Typed(NamedTuple):
    """Everything that was read from sheet text."""

    items: list[Item]
    lines: dict[str, list[str]]  # to add to merits, flaws, convictions and touchstones
    prose: dict[str, str]  # the parts of the story that are one text


class Errors:
    """What is wrong with the items of one text, gathered so that all can be told at once."""

    def __init__(self, *, forgiving: bool = False) -> None:
        self.forgiving = forgiving  # a wrong item is left out, and does not refuse the others
        self.sources: list[str] = []
        self._mistakes: list[Mistake] = []
        self._has_refused = False

    @contextmanager
    def about(self, source: str) -> Iterator[None]:
        """Record a mistake in this piece of the text, and go on after the block."""
        try:
            yield
        except Mistake as mistake:
            if self._has_refused:
                raise
            self.sources.append(source.strip())
            self._mistakes.append(mistake)
            if not self.forgiving and len(self._mistakes) >= MOST_ERRORS:
                self.refuse()

    def has(self, kind: type[Mistake]) -> bool:
        """Return whether a mistake of this kind was recorded."""
        return any(isinstance(each, kind) for each in self._mistakes)

    def refuse(self) -> None:
        """Raise one mistake that gives each reason on a line of its own, if there is any."""
        reasons, example = list(dict.fromkeys(each.reason for each in self._mistakes)), say(EXAMPLE)
        self._has_refused = bool(reasons)
        if len(reasons) == 1:
            raise self._mistakes[0]
        if any(example in reason for reason in reasons):
            reasons = [*(reason.replace(example, "").strip() for reason in reasons), example]
        if reasons:
            raise Mistake("\n".join(reasons))


class _Reader:
    """A reader of sheet text, line by line, that remembers which heading it is under."""

    def __init__(self, names: Names, character: Character, errors: Errors) -> None:
        self.character = character
        self.errors = errors
        self.names = names
        self.traits = character.TRAITS
        self.custom_traits = character.custom_traits
        self.merits = merit_names(character)
        self.heading = ""
        self.listing = ""  # the part of the story whose heading stands above these lines
        self.lines: dict[str, list[str]] = {}

    def items(self, line: str) -> Iterator[Item]:
        """Yield the items of one line, and add any entries of the story's lists to `lines`."""
        line = _EMPHASIS.sub(r"\2", tidy(line).strip("'"))
        if self.listing and self._continues_list(line):
            line = line.lstrip("•*->· ")
            is_merits = self.listing in ("merits", "flaws")
            entries = entries_of(line, self.character) if is_merits else [line]
            for entry in entries:
                self._add_line(self.listing, entry)
            return
        self.listing = ""
        at = 0
        while (at := _skip_separators(line, at)) < len(line):
            if listed := _list_heading.match(line, at):
                at = self._read_list(listed)
            elif (end := self._skip_heading(line, at)) > at:
                at = end
            else:
                start, rest = at, ENTRY.match(line, at)
                at = rest.end() if rest else len(line)  # where to go on if this cannot be read
                with self.errors.about(line[start:at]):
                    item, at = self._item_at(line, start)
                    yield item

    def items_unless_prose(self, line: str) -> list[Item]:
        """Return the items of a line, or leave the whole line out if it is a sentence.

        A sentence may hold numbers, as `Keeps 2 dogs` does, but it rates nothing that is known.
        """
        left_out = self.errors.sources
        before = len(left_out)
        if len(line) > limits.SHEET_TEXT_LENGTH:
            left_out.append(line)
            return []
        items = list(islice(self.items(line), MOST_ITEMS + 1))
        if any(
            self._is_known(item)
            for item in items
            if item.value is not None or item.wounds is not None
        ):
            return items
        if len(left_out) == before and all(map(self._may_be_meant, items)):
            return items
        left_out[before:] = [line]
        return []

    def _is_known(self, item: Item) -> bool:
        listed = item.key or self.names.exact(item.name) or self.merits.exact(item.name)
        is_track = item.wounds is not None
        return bool(listed or is_track or self.character.power_called(item.name, None))

    def _may_be_meant(self, item: Item) -> bool:
        has_value = item.value is not None or item.specialties is not None
        is_short = len(item.name.split()) <= _WORDS_IN_A_NEW_NAME
        is_path = isinstance(item.value, int) and self.character.power_called(item.name, item.value)
        return bool((has_value and is_short) or is_path or self._is_known(item))

    def _item_at(self, line: str, at: int) -> tuple[Item, int]:
        """Return the item that starts at this place in the line, and where it ends."""
        if track := track_pattern.match(line, at):
            return track_item(track), track.end()
        if pools := pools_pattern.match(line, at):
            return pools_item(pools), pools.end()
        rated = RATED.fullmatch(line, at)
        if rated and rated["name"] in self.custom_traits:  # it may hold digits
            return rated_item(rated), rated.end()
        match = _one_item.match(line, at)
        if match is None:
            piece = ENTRY.match(line, at)
            text = piece[0] if piece else line[at:]
            raise Mistake(say("I cannot read {text:quoted}.", text=text), say(EXAMPLE))
        if match["switch"] and (whole := self._item_with_yes_or_no_in_name(match)):
            return whole
        if match["next"] and self._is_rated_path(match):
            path = _one_item.match(line, at, match.end("next")) or match
            return _item_from_match(path), match.start("words")  # the name begins the rating too
        if match["words"] and (end := self._start_of_merit(match)):
            match = _one_item.match(line, at, end) or match
        elif match["next"]:
            end = self._start_of_name(line, match.start("words"), *match.span("next"))
            match = _one_item.match(line, at, end) or match
        dotted = self.heading == "backgrounds" or match["dots"] is not None
        item = _item_from_match(match)._replace(
            custom=self.heading == "other_traits", discipline=self.heading == "disciplines"
        )
        return item._replace(background=dotted and not match["ordinal"]), match.end()

    def _item_with_yes_or_no_in_name(self, match: re.Match[str]) -> tuple[Item, int] | None:
        """Read an item whose name contains a word for yes or no, or return None.

        The `no` of `Pés no Chão 2` is Portuguese, and part of the name.
        """
        rest = _one_item.match(match.string, match.start("switch"))
        name = match.string[match.start() : rest.end("name")] if rest else ""
        if not (rest and (self.names.exact(name) or self.merits.exact(name))):
            return None
        source = match.string[match.start() : rest.end()]
        return _item_from_match(rest)._replace(source=source, name=name), rest.end()

    def _is_rated_path(self, match: re.Match[str]) -> bool:
        """Say whether an item gives a listed Path and its rating, as in `path=Path of Night 6`."""
        value = match.string[match.start("words") : match.end("next")]
        is_path = self.names.exact(match["name"]) == "path"
        return is_path and setting_that_lists(self.character, value) == "path"

    def _start_of_merit(self, match: re.Match[str]) -> int | None:
        """Return where a merit follows a listed value, or None if none does.

        `clan=Brujah beautiful` is a clan and a merit, and not a bloodline of that name.
        """
        line = match.string
        start = match.start("words")
        end = max(match.end("words"), match.end("next"))
        if end - start > 2 * limits.NAME_LENGTH or is_listed(self.character, match["words"]):
            return None
        for at in range(start, end):
            if (
                line[at] == " "
                and is_listed(self.character, line[start:at])
                and self.merits.exact(line[at:end])
            ):
                return at
        return None

    def _start_of_name(self, line: str, earliest: int, last_word: int, end: int) -> int:
        """Return where the next item's name begins, since it may have several words.

        In `clan=Brujah blood potency=2`, it begins at `blood`.
        """
        near = range(max(earliest, end - limits.NAME_LENGTH - 1), last_word)
        spaces = [at for at in near if line[at] == " "][-_WORDS_IN_A_NAME:]
        return next((at for at in spaces if self.names.matches(line[at:end])), last_word)

    def _skip_heading(self, line: str, at: int) -> int:
        """Take note of any heading at this place, and return where the text goes on."""
        heading = _headings.match(line, at)
        if heading and (heading["alone"] is not None or self._leads_a_trait(heading)):
            self.heading = _heading_id(heading)
            return heading.end()
        return at

    def _leads_a_trait(self, heading: re.Match[str]) -> bool:
        """Say whether a trait follows this heading, rather than having it in its name.

        `Social Charisma 3` begins with a heading, and `Social Media 2` does not.
        """
        whole = _one_item.match(heading.string, heading.start())
        rest = _one_item.match(heading.string, heading.end())
        if whole is None or rest is None or self.names.exact(whole["name"]):
            return False
        word = _heading_id(heading)
        if word not in _REALMS:
            return bool(self.names.matches(rest["name"]))
        groups = map(self.traits.group_of, self.names.matches(rest["name"]))
        return any(word in (group.id, group.realm) for group in groups)

    def _read_list(self, heading: re.Match[str]) -> int:
        """Read the entries after a heading such as `Merits:`, and return where they end.

        They end with the line, or where an item begins.
        """
        line = heading.string
        start = heading.end()
        part = next(part for part in STORY_LISTS if heading[part])
        if not line[start:].strip("*_ "):
            self.listing = part
            return len(line)
        end = len(line)
        for key in islice(_KEY.finditer(line, start + 1), limits.STORY_LINES):
            begins = self._start_of_name(line, start, *key.span())
            known = self.names.exact(line[begins : key.end()])
            if (
                known
                or _list_heading.match(line, key.start())
                or "=" in line[key.end() : key.end() + 2]
            ):
                end = begins
                break
        if part not in ("merits", "flaws"):  # these are sentences, with commas of their own
            for sentence in line[start:end].split(";"):
                self._add_line(part, sentence.strip(", "))
            return end
        for entry in ENTRY.finditer(line, start, end):
            if self._is_rating(entry[0].strip()):
                return entry.start()
            self._add_line(part, entry[0])
        return end

    def _continues_list(self, line: str) -> bool:
        at = _skip_separators(line, 0)
        if at == len(line) or _list_heading.match(line, at) or self._is_rating(line[at:]):
            return False
        heading = _headings.match(line, at)
        return not (heading and heading["alone"] is not None)

    def _is_rating(self, text: str) -> bool:
        match = _one_item.match(text)
        has_value = match is not None and match.end() > match.end("name")
        return bool(match and has_value and self.names.exact(match["name"]))

    def _add_line(self, part: str, entry: str) -> None:
        if fold(entry) and not says_none(entry):
            lines = self.lines.setdefault(part, [])
            lines.append(entry.strip())
            require_few_lines(part, lines)


def within_limits(items: Iterable[Item]) -> list[Item]:
    """Return the items as a list, or refuse too many without reading past the limit."""
    first = list(islice(items, MOST_ITEMS + 1))
    if len(first) > MOST_ITEMS:
        raise Mistake(say("Sheet text can hold {most} items. Send it in parts.", most=MOST_ITEMS))
    if sum(len(item.specialties or ()) for item in first) > limits.SPECIALTIES:
        reason = phrase("Sheet text can name {most} specialties. Leave some out.")
        raise Mistake(say(reason, most=limits.SPECIALTIES))
    return first


def rated_item(rated: re.Match[str]) -> Item:
    """Make an item from a match of `RATED`."""
    held = specialties_in(rated["held"])
    return Item(rated[0], rated["name"], int(rated["dots"]), specialties=held)


def pools_item(pools: re.Match[str]) -> Item:
    """Make an item from a match of `pools_pattern`."""
    return setting_item(pools[0], "pools", pools["sizes"])


def track_item(track: re.Match[str]) -> Item:
    """Make an item from a match of `track_pattern`."""
    wounds = {}
    for harm in (track["harms"] or "").split(","):
        if named := _harm_name.search(harm):
            wounds[_HARM_NAMES.exact(named[0]) or named[0]] = number_in(harm)
    size = number_in(track["size"] or track["whole"]) or None
    name = english(_TRACK_NAMES.exact(track["name"]) or track["name"])
    return Item(track[0], name, size, wounds=wounds)


def setting_item(source: str, key: str, value: int | str | None) -> Item:
    """Make an item for a setting whose id is known already."""
    return Item(source, name_of(key), value, key=key)


def specialties_in(brackets: str | None) -> tuple[str, ...] | None:
    """Split the text from inside a trait's brackets, or return None if it had no brackets."""
    if brackets is None:
        return None
    return tuple(filter(None, map(tidy, re.split("[,;]", brackets))))


def says_none(typed: str) -> bool:
    """Say whether the text is the word "none", as it is typed or as the bot prints it."""
    return is_called("typed_none", typed) or fold(typed) == fold(say("none"))


def require_few_lines(part: str, lines: Sized) -> None:
    require_at_most(lines, limits.STORY_LINES, _TOO_MANY[part])


def story_lines(part: str, lines: list[str]) -> list[str]:
    """Return the lines of one of the story's lists, or refuse too many or too long a line."""
    require_few_lines(part, lines)
    return [check_length(line, limits.NOTE_LENGTH, _TOO_LONG[part]) for line in lines]


def read_text(text: str, names: Names, character: Character, errors: Errors) -> Typed:
    """Read sheet text into items and story lines, adding to `errors`. Nothing is applied yet."""
    reader = _Reader(names, character, errors)
    text = straighten_within(text, limits.SHEET_TEXT_LENGTH, TEXT_TOO_LONG)
    items = within_limits(item for line in text.splitlines() for item in reader.items(line))
    return Typed(items, reader.lines, {})


def read_pasted(text: str, names: Names, character: Character, errors: Errors, most: int) -> Typed:
    """Read a stat block or a page of notes, adding to `errors` whatever is not understood.

    The text may be `most` characters long.
    """
    reader = _Reader(names, character, errors)
    notes = read_notes(straighten_within(text, most, TEXT_TOO_LONG), names, character)
    items = within_limits(item for line in notes.lines for item in reader.items_unless_prose(line))
    errors.sources += notes.left_out
    return Typed(items, reader.lines, notes.story)


@per_language
def _heading_ids() -> dict[str, str]:
    """Return each heading's id by every name that it has. One that only divides the text has ""."""
    others = [name for each in _OTHER_HEADINGS for name in (each, say(each))]
    ids = {name: key for key in _HEADING_IDS for name in called(key)}
    return dict.fromkeys([*others, "Abilities", "Specialties"], "") | ids


def _heading_id(heading: re.Match[str]) -> str:
    return {fold(name): key for name, key in _heading_ids().items()}.get(fold(heading["last"]), "")


def _skip_separators(line: str, at: int) -> int:
    """Return the place after any separators and decoration that start here."""
    between = _BETWEEN.match(line, at)
    return between.end() if between else at


def _item_from_match(match: re.Match[str]) -> Item:
    """Make an item from a match of the pattern for one item."""
    name = check_length(match["name"].replace("_", " "), limits.NAME_LENGTH, NAME_TOO_LONG)
    bracketed = match["after"] if match["after"] is not None else match["before"]
    item = Item(match[0], name, None, specialties=specialties_in(bracketed))
    if (words := match["switch"] or match["words"] or match["quoted"]) is not None:
        return item._replace(value=tidy(words))
    if match["dots"]:
        amount = len([mark for mark in match["dots"] if mark in _FULL])
    elif digits := match["number"] or match["boxed"]:
        if len(digits + (match["of"] or "")) > 6:
            raise Mistake(say("{text:quoted} is too large.", text=match[0]))
        amount = int(digits)
    else:
        return item
    item = item._replace(value=amount, out_of=int(match["of"]) if match["of"] else None)
    sign = match["sign"]
    if sign is None or match["dots"]:  # dots are only ever a rating
        return item
    if sign == "-":
        return item._replace(value=-amount, how="adjust")
    if sign.startswith("-="):
        return item._replace(value=-amount, how="step")
    if sign.startswith("-"):
        return item._replace(value=-amount, how="dash")
    return item._replace(how="adjust")
