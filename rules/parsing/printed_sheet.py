"""Reading back the text of `/sheet`, copied from an embed or from a plain-text message."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar, get_args

from rules.model.actions import Harm
from rules.model.character import Character
from rules.model.gear import Gear
from rules.model.pool import Pool, Term
from rules.model.sheet import STORY_LISTS, Kind, Setting
from rules.model.traits import CUSTOM
from rules.parsing import patterns
from rules.parsing.listed_words import as_shown
from rules.parsing.patterns import (
    SpokenPattern,
    any_of,
    called,
    english,
    in_both_languages,
    number_in,
    ordinal_ending,
    per_language,
    printed,
)
from rules.parsing.pool_terms import names_in_pools
from rules.parsing.pools import is_one_name, read_pool
from rules.parsing.sheet_text import (
    EMOJI,
    RATED,
    TEXT_TOO_LONG,
    Errors,
    Item,
    rated_item,
    setting_item,
    track_item,
    track_pattern,
    within_limits,
)
from rules.text import limits
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import capital, check_length, fold

T = TypeVar("T")

_KINDS = Names.of_ids(get_args(Kind))

_MARK = rf"(?:[●○✕⬜🟨🟧🟥]\ufe0f?|{EMOJI})"
_MARKS = re.compile(f"(?:{_MARK} ?)++")
_BOLD_OR_ESCAPE = re.compile(r"\\(.)|\*\*|^-# ", re.MULTILINE)
_BETWEEN_RATINGS = re.compile(r"(?: ·|,) (?![^()]*\))")  # and not among a trait's specialties
_BETWEEN_GAUGES = re.compile(r"(?<=\d) · ")
_COLON = r"\s?: "  # French has a space before it
_FOOT = ("trackers", "right_now")
_GAUGE = re.compile(r"(?P<label>.+) (?P<value>\d\d?)(?:/(?P<of>\d\d?))?")
_GAUGES = ("hunger", "potency", "stains", "blood", "privation", "willpower_points", "humanity")
_GAUGE_NAMES = Names.of_ids(_GAUGES)

_HARMS = Names.of_ids(get_args(Harm))
_NAME = rf"(?P<name>.{{1,{limits.NAME_LENGTH}}})"
_WEAPON = re.compile(rf"{_NAME} \(\+(?P<rating>10|\d)(?: (?P<harm>[^(),]+))?, (?P<pool>[^()]*)\)")


@SpokenPattern
def _generation() -> str:
    return _generation_pattern()


@SpokenPattern
def _trackers_heading() -> str:
    undrawn = rf"{any_of(called('blood'))} \d|{any_of(called('health', 'health_levels'))} "
    drawn = in_both_languages(lambda: printed(phrase("as of {time}"), time=".{1,30}?"))
    heading = rf"{any_of(called('trackers'))}(?: · (?:{'|'.join(drawn)}))?"
    return rf"{heading}\s++(?={_MARK}|{undrawn})"


@SpokenPattern
def _footer() -> str:
    xp = phrase("{left} XP unspent of {earned}")
    some = printed(xp, left=r"(?P<unspent>\d{1,7})", earned=r"(?P<earned>\d{1,7})\b")
    return f" · (?:{some}|{printed(phrase('No XP yet'))})"


@SpokenPattern
def _armour() -> str:
    return printed(phrase("{gear:name} (armour {rating})"), gear=_NAME, rating=r"(?P<rating>10|\d)")


@SpokenPattern
def _stiff_armour() -> str:
    line = phrase("{gear:name} (armour {rating}, penalty {dice})")
    return printed(line, gear=_NAME, rating=r"(?P<rating>10|\d)", dice=r"(?P<dice>10|\d)")


class Experience(NamedTuple):
    unspent: int
    earned: int


class Printed(NamedTuple):
    """Everything that was read from a printed sheet."""

    items: list[Item]
    lists: dict[str, list[str]]  # by the id of their heading: powers, merits and the like
    right_now: str
    description: str | None  # None if the text does not tell
    xp: Experience | None
    unplaced: list[str]

    @property
    def is_whole(self) -> bool:
        """Say whether the whole sheet was pasted, which is so if it ends with its XP."""
        return self.xp is not None


def lineage(character: Character) -> list[str]:
    """Return the words of a sheet's lineage line: kind, clan, generation and the edition's own.

    The kind is left out for a vampire with a clan, and Thin-blood is said only once.
    """
    sheet = character.sheet
    kind = "" if sheet.kind == "vampire" and sheet.clan else capital(name_of(sheet.kind))
    clan = "" if sheet.clan == _clan_of_kind(sheet.kind, character) else name_of(sheet.clan)
    nth = say("{nth:ordinal} generation", nth=sheet.generation) if sheet.generation else ""
    others = (
        as_shown(character, key, character.value_of(key)) for key in _after_generation(character)
    )
    return list(filter(None, [kind, clan, nth, *others]))


class Head(NamedTuple):
    """What a sheet prints above its ratings: the lineage and the description."""

    lineage: list[Item]
    description: str | None = None  # None if the text does not tell
    unplaced: str = ""


def read_printed(text: str, character: Character, chronicle: str, errors: Errors) -> Printed | None:
    """Read the text of `/sheet`, or return None if this is some other text.

    A line that cannot be read goes to `errors`.
    """
    text = check_length(text, limits.SHEET_TEXT_LENGTH, TEXT_TOO_LONG).strip()
    if any(f"**{heading}**" in text for heading in called("trackers")):
        text = _BOLD_OR_ESCAPE.sub(r"\1", text)
    trackers = _start_of_trackers(text)
    if trackers is None:
        return None
    one_line = "\n" not in text[trackers:]  # as a command's option always is
    groups = [*character.TRAITS.headings, CUSTOM.id]
    lists = [*character.lists(), "gear", *STORY_LISTS]
    rated = ["pools", *groups]
    start = _start_of_ratings(text[:trackers], groups[0], one_line=one_line)
    body, xp, after_footer = _split_at_footer(text[start:])

    if one_line:
        lines = _restore_line_breaks(tidy(body), rated, lists)
    else:
        lines = _without_times(body).splitlines()
    unclear = ""
    if xp and one_line:
        lines[-1], unclear = _without_chronicle(lines[-1], chronicle)
    elif xp:
        lines.pop()  # the chronicle's name
    sections = _group_by_heading(_split_runs(lines, rated, lists), [*_FOOT, *rated, *lists])
    if not any(sections[heading] for heading in rated):
        reason = say("That is only the end of a sheet.")
        raise Mistake(reason, say("Paste the text of `/sheet` just as it is."))

    if one_line:
        head = _read_run_on_head(text[:start], character)
    else:
        head = _read_head(text[:start], character, errors)
    gauges = _BETWEEN_GAUGES.sub("\n", "\n".join(sections["trackers"])).splitlines()
    items = [
        *head.lineage,
        *_read_pools(list(_strip_marks(sections["pools"])), errors),
        *_read_trackers(list(_strip_marks(gauges)), character, errors),
        *_read_traits(sections, character, errors),
    ]
    return Printed(
        items=within_limits(items),
        lists={heading: _read_each(_strip_bullet, sections[heading], errors) for heading in lists},
        right_now="\n".join(sections["right_now"]),
        description=head.description,
        xp=xp,
        unplaced=[words for words in (head.unplaced, after_footer, unclear) if words.strip()],
    )


def read_conditions(printed: str, character: Character) -> dict[str, object]:
    """Return the value of every switch, by its id, from the sheet's conditions, one on a line."""
    values: dict[str, object] = {}
    for switch in character.SETTINGS:
        if switch.sort != "switch":
            continue
        if form := character.CONDITIONS.get(switch.id):
            values[switch.id] = _read_condition(switch, form, printed)
        else:
            values[switch.id] = _read_condition_list(switch, character.value_of(switch.id), printed)
    return values


def read_weapon_pool(text: str, character: Character) -> Pool:
    """Read a weapon's pool, which may name whatever this character's rolls can."""
    pool = read_pool(text, character)
    terms = tuple(Term(trait=trait) for trait in pool.traits)
    plain = Pool(terms=terms, modifier=pool.modifier, difficulty=pool.difficulty)
    if not terms or pool != plain:
        raise Mistake(say("A weapon's pool is traits and any extra dice, like `dex + melee + 1`."))
    return plain


def read_gear(lines: list[str], character: Character) -> list[Gear]:
    """Read lines like `Pistol (+3 bullet, Composure + Firearms)` and `Coat (armour 1)`."""
    return [_read_gear_line(line, character) for line in lines]


@per_language
def _generation_pattern() -> str:
    """Return a pattern for a generation as it is printed, such as `12th generation`."""
    nth = rf"\d\d?{ordinal_ending()}"
    forms = in_both_languages(lambda: printed(phrase("{nth:ordinal} generation"), nth=nth))
    return f"(?:{'|'.join(forms)})"


def _unreadable_error(line: str) -> Mistake:
    return Mistake(
        say("I cannot read {text:quoted}.", text=line),
        say("Paste the text of `/sheet` just as it is."),
    )


def _read_each(read: Callable[[str], T], lines: Iterable[str], errors: Errors) -> list[T]:
    """Return what each line reads as, leaving out those that go to `errors`."""
    results = []
    for line in lines:
        with errors.about(line):
            results.append(read(line))
    return results


def _read_head(head: str, character: Character, errors: Errors) -> Head:
    """Read the name, lineage and description from text that has its line breaks."""
    lines = [tidy(line) for line in head.strip().splitlines()]
    known = _KINDS.plus(character.CLANS.disciplines).plus_own(lineage(character))
    for at in sorted(range(len(lines)), key=lambda at: at != 1):  # a name usually comes first
        words = _split_lineage(lines[at])
        if known.exact(words[0]) or any(map(_generation.fullmatch, words)):
            break
    else:
        if len(lines) < 2:
            return Head([], unplaced=" ".join(lines))
        at = 1  # a bloodline, and no generation
    items = []
    with errors.about(lines[at]):
        items = _lineage_items(_split_lineage(lines[at]), character)
    return Head(items, "\n".join(lines[at + 1 :]).strip())


def _read_run_on_head(head: str, character: Character) -> Head:
    """Read the name, lineage and description from text that has lost its line breaks.

    Only known kinds, clans and generations can be picked out. The rest is returned as unplaced.
    """
    head = tidy(head.replace("*", ""))
    kinds = any_of(map(capital, called(*get_args(Kind))))
    clans = "|".join(map(re.escape, sorted(_clan_names(character), key=len, reverse=True)))
    kind_and_clan = rf"(?P<kind>{kinds})(?: · (?P<also>{clans}))?|(?P<clan>{clans})"
    words = rf"(?:{kind_and_clan})(?P<nth> · {_generation_pattern()})?"
    after_name = rf"(?i:{re.escape(character.name)}) {words}(?= |$)"
    anywhere = rf"(?<= ){words}(?(also)\b|(?(nth)|(?= · |$)))"
    found = re.match(after_name, head) or re.search(anywhere, head)

    values: dict[str, int | str | None] = {}
    if found:
        kind = _KINDS.exact(found["kind"] or "") or ""
        clan = found["clan"] or found["also"] or name_of(_clan_of_kind(kind, character))
        values = {"kind": found["kind"], "clan": clan}
    if generation := re.search(f" · {_generation_pattern()}", head):
        values["generation"] = number_in(generation[0])
    items = [setting_item(head, setting, value) for setting, value in values.items() if value]
    rest = head[found.end() :].strip(" ·") if found else head
    return Head(items, unplaced="" if fold(rest) == fold(character.name) else rest)


def _lineage_items(words: list[str], character: Character) -> list[Item]:
    """Return an item for each part of a lineage line. Any part may be missing from it."""
    source = " · ".join(words)
    marks = [*in_both_languages(lambda: say("NPC")), *in_both_languages(lambda: say("Retired"))]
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
        raise _unreadable_error(source)
    values |= zip(others, words, strict=False)
    return [
        setting_item(source, key, value)._replace(printed=True) for key, value in values.items()
    ]


def _split_lineage(line: str) -> list[str]:
    return line.strip("*").split(" · ")


def _clan_names(character: Character) -> list[str]:
    return list(dict.fromkeys(called(*character.CLANS.disciplines)))


def _clan_of_kind(kind: str, character: Character) -> str:
    """Return the clan that a kind implies, or "". Only Thin-blood is both a kind and a clan."""
    return "thin_blood" if kind == "thin-blood" and "thin_blood" in character.CLANS.names else ""


def _after_generation(character: Character) -> tuple[str, ...]:
    return character.LINEAGE[character.LINEAGE.index("generation") + 1 :]


def _start_of_trackers(text: str) -> int | None:
    headings = list(_trackers_heading.finditer(text))
    if headings and _MARKS.search(text) and track_pattern.search(text, headings[-1].end()):
        return headings[-1].start()
    return None


def _start_of_ratings(text: str, first_group: str, *, one_line: bool) -> int:
    """Return where the description ends: at the pools, or else at the first group of traits.

    With neither, it ends where this text does.
    """
    before = r"(?<!\S)" if one_line else "^"
    for heading in ("pools", first_group):
        rating = rf"[^\d:\n]{{1,{limits.NAME_LENGTH}}} \d"
        pattern = rf"{before}(?:{_any_heading(heading)}){_COLON}{rating}"
        if found := list(re.finditer(pattern, text, re.MULTILINE)):
            return found[-1].start()
    return len(text)


def _without_times(body: str) -> str:
    """Leave each heading of the trackers alone on its line."""
    for heading in reversed(list(_trackers_heading.finditer(body))):
        if heading.start() == 0 or body[heading.start() - 1] == "\n":
            body = f"{body[: heading.start()]}{name_of('trackers')}\n{body[heading.end() :]}"
    return body


def _split_at_footer(body: str) -> tuple[str, Experience | None, str]:
    """Return the text before the XP footer, the XP, and the text after it."""
    footers = list(_footer.finditer(body))
    if not footers:
        return body, None, ""
    footer = footers[-1]
    xp = Experience(int(footer["unspent"] or 0), int(footer["earned"] or 0))
    return body[: footer.start()], xp, body[footer.end() :]


def _restore_line_breaks(body: str, rated: list[str], lists: list[str]) -> list[str]:
    """Split a sheet that has lost its line breaks at its headings and marks."""
    headings = list(_trackers_heading.finditer(body))
    if not headings:
        raise _unreadable_error(body)
    ratings, trackers = body[: headings[-1].start()], body[headings[-1].end() :]
    ratings, *listed = re.split(rf" (?=(?:{_any_heading(*lists)}) • )", ratings)
    ratings = re.sub(rf"(?<!\S)({_any_heading(*rated)}){_COLON}", r"\n\1: ", ratings)
    trackers, *right_now = re.split(rf" (?=(?:{_any_heading('right_now')}){_COLON})", trackers)
    trackers = _BETWEEN_GAUGES.sub("\n", _MARKS.sub("\n", trackers))
    trackers = re.sub(r"(/\d+) ", r"\1\n", trackers)  # Privation follows Blood with no marks
    for track in reversed(list(track_pattern.finditer(trackers))):
        trackers = f"{trackers[: track.start()]}\n{track[0]}\n{trackers[track.end() :]}"
    return "\n".join([ratings, *listed, name_of("trackers"), trackers, *right_now]).splitlines()


def _split_runs(lines: list[str], rated: list[str], lists: list[str]) -> Iterator[str]:
    """Yield each heading and each of the entries that follow it as a line of its own."""
    of_ratings = re.compile(rf"({_any_heading(*rated)}){_COLON}(.*)")
    of_conditions = re.compile(rf"({_any_heading('right_now')}){_COLON}(.*)")
    of_list = re.compile(rf"({_any_heading(*lists)}) (• .*)")
    for line in map(tidy, lines):
        if run := of_ratings.fullmatch(line):
            yield from (run[1], *_BETWEEN_RATINGS.split(run[2]))
        elif run := of_conditions.fullmatch(line):
            yield from (run[1], *run[2].split(" · "))
        elif run := of_list.fullmatch(line):
            yield from (run[1], *re.split(" (?=• )", run[2]))
        else:
            yield line


def _any_heading(*headings: str) -> str:
    return "|".join(map(re.escape, dict.fromkeys(called(*headings))))


def _without_chronicle(line: str, chronicle: str) -> tuple[str, str]:
    """Take the chronicle's name off the last line, into which it has run.

    Return the line, and any text that cannot be told from the name.
    """
    if line.endswith(f" {chronicle}"):
        return line.removesuffix(chronicle), ""
    if not line.startswith("•") and (rated := RATED.match(line.strip())):
        return rated[0], ""
    return "", line


def _group_by_heading(lines: Iterable[str], headings: list[str]) -> dict[str, list[str]]:
    """Group the lines by the id of the heading that they are under.

    A sheet of several pages has the trackers at the foot of each. The last page's are kept.
    """
    ids = {name: heading for heading in headings for name in called(heading)}
    ids |= {name_of(heading): heading for heading in headings}
    sections: dict[str, list[str]] = {heading: [] for heading in headings}
    under = interrupted = "trackers"
    for line in filter(None, lines):
        if heading := ids.get(line):
            under = heading
            if heading == "trackers":
                sections |= {each: [] for each in _FOOT}
            elif heading not in _FOOT:
                interrupted = heading
        else:
            sections[interrupted if line.startswith("• ") else under].append(line)
    return sections


def _strip_marks(lines: Iterable[str]) -> Iterator[str]:
    """Yield each line without the dots or boxes that are drawn at its start."""
    for line in lines:
        marks = _MARKS.match(line)
        if words := line[marks.end() if marks else 0 :].strip():
            yield words


def _strip_bullet(line: str) -> str:
    if not line.startswith("• "):
        raise _unreadable_error(line)
    return line.removeprefix("• ")


def _read_pools(lines: list[str], errors: Errors) -> list[Item]:
    pools = _read_each(_read_trait, lines, errors)
    if len(pools) < len(lines):
        return []
    sizes = "/".join(str(pool.value) for pool in pools)
    return [setting_item(", ".join(lines), "pools", sizes)] if lines else []


def _read_traits(
    sections: dict[str, list[str]], character: Character, errors: Errors
) -> Iterator[Item]:
    """Yield an item for each trait.

    The heading tells a user's own trait from a standard one whose translation is the same word.
    """
    for heading in character.TRAITS.headings:
        for item in _read_each(_read_trait, _strip_marks(sections[heading]), errors):
            yield item._replace(key=character.TRAITS.names.exact(item.name) or "")
    for item in _read_each(_read_trait, _strip_marks(sections[CUSTOM.id]), errors):
        yield item._replace(custom=True)


def _read_trait(line: str) -> Item:
    if rated := RATED.fullmatch(line):
        return rated_item(rated)._replace(printed=True)
    raise _unreadable_error(line)


def _match_tracker(line: str) -> re.Match[str]:
    if found := track_pattern.fullmatch(line) or _GAUGE.fullmatch(line):
        return found
    raise _unreadable_error(line)


def _read_trackers(lines: list[str], character: Character, errors: Errors) -> Iterator[Item]:
    """Yield an item for each tracker. In V20 the last is the Path, whatever it is called."""
    trackers = _read_each(_match_tracker, lines, errors)
    for gauge in trackers:
        if gauge.re is not _GAUGE:
            yield track_item(gauge)
            continue
        line, label = gauge.string, gauge["label"]
        out_of = int(gauge["of"]) if gauge["of"] else None
        key = _GAUGE_NAMES.exact(label)
        is_last = gauge is trackers[-1] and (line == lines[-1] or key in (None, "humanity"))
        if is_last and out_of is None and character.setting("path"):
            path = setting_item(line, "path", "none" if key == "humanity" else label)
            yield path._replace(printed=True)
            key = "humanity"
        yield Item(line, english(key) if key else label, int(gauge["value"]), out_of=out_of)


def _read_condition(switch: Setting, form: str, printed: str) -> bool | str:
    """Return whether a condition such as `Torpor` is there, or the `fury` of `Frenzy (fury)`."""
    of = f"(.{{1,{2 * limits.NAME_LENGTH}}}?)"
    forms = in_both_languages(lambda: patterns.printed(form, of=of))
    found = re.search(rf"^(?:{'|'.join(forms)})$", printed, re.MULTILINE)
    if of not in forms[0]:
        return found is not None
    if found is None:
        return ""
    name = next(filter(None, found.groups()))
    return Names.of_ids(switch.choices).exact(name) or name[: limits.NAME_LENGTH]


def _read_condition_list(switch: Setting, held: tuple[str, ...], printed: str) -> list[str]:
    """Return what the text names of a switch that holds several things, such as Injuries."""
    items = printed.splitlines()
    places = {
        key: items.index(name)
        for key in (*held, *switch.choices)
        for name in (english(key), name_of(key))
        if name in items
    }
    return sorted(places, key=places.__getitem__)


def _read_gear_line(line: str, character: Character) -> Gear:
    if found := _armour.fullmatch(line) or _stiff_armour.fullmatch(line):
        key = _gear_id(found["name"], character)
        dice = found.groupdict().get("dice")
        penalty = int(dice) if dice else None
        return Gear(id=key, sort="armour", rating=int(found["rating"]), penalty=penalty)
    found = _WEAPON.fullmatch(line)
    if found is None or (found["harm"] and not _HARMS.exact(found["harm"])):
        reason = phrase("I cannot read the gear {text:quoted}. Leave that line out.")
        raise Mistake(say(reason, text=line))
    key = _gear_id(found["name"], character)
    pool = _read_printed_pool(found["pool"], character) if found["pool"] else Pool()
    weapon = Gear(id=key, rating=int(found["rating"]), pool=pool)
    return weapon.dealing(_HARMS.exact(found["harm"] or ""))


def _read_printed_pool(text: str, character: Character) -> Pool:
    """Read a weapon's printed pool.

    It may name a custom trait that the sheet lists further on, or has since lost.
    """
    known = names_in_pools(character)
    for name in re.split(" [+-] | vs ", text):
        if is_one_name(name) and not known.matches(name) and len(name) <= limits.NAME_LENGTH:
            character = character.with_rating(name, 1)
    return read_weapon_pool(text, character)


def _gear_id(name: str, character: Character) -> str:
    """Return the id for a piece of gear's printed name.

    A character's own gear stays their own, even if this language has a listed weapon of that name.
    """
    is_own = any(
        each.id == name for each in character.sheet.gear if each.id not in character.ARMOURY.names
    )
    return name if is_own else character.ARMOURY.key_for(name)
