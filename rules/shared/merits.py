"""Putting merits and flaws on a sheet. A line that names none stays in the story, as text."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from rules.model.character import Character
from rules.model.events import Fact, fact
from rules.model.modifiers import greater_grades
from rules.model.play import C
from rules.model.sheet import Merit
from rules.parsing.merits import (
    Written,
    default_merit,
    heading_of,
    listed_merits,
    merit_names,
    read_merit,
)
from rules.parsing.patterns import is_called
from rules.parsing.sheet_text import Item, says_none, story_lines
from rules.text import limits
from rules.text.language import name_of, phrase, say
from rules.text.refusals import Mistake
from rules.text.typed import check_length, fold, require_at_most

MERIT_LISTS = ("merits", "flaws")
MOST_DOTS = 10
_MOST_DOUBTS = 3
_TOO_MANY = phrase("The limit is {most} merits and flaws. Remove one first.")
_NOTE_TOO_LONG = phrase("A merit's note can be {most} characters long, and this has {count}.")


def with_merits(character: C, merits: Iterable[Merit]) -> C:
    """Return the character with exactly these merits and flaws, the merits first."""
    ordered = sorted(merits, key=lambda each: each.flaw)
    require_at_most(ordered, limits.MERITS, _TOO_MANY)
    return character.but(merits=tuple(ordered))


def with_whole_lists(character: C, lists: Mapping[str, list[str]]) -> C:
    """Return the character with each of these lists of the story replaced."""
    merits = [each for each in character.sheet.merits if heading_of(each) not in lists]
    story = {}
    for part, lines in lists.items():
        require_at_most(lines, limits.MERITS + limits.STORY_LINES, _TOO_MANY)
        read = [(line, _read_line(character, part, line)) for line in lines]
        merits += [written.merit for _, written in read if written and written.dots != 0]
        story[part] = story_lines(part, [line for line, written in read if not written])
    return with_merits(character.but(story=character.story.but(**story)), merits)


def with_more_lines(character: C, lists: Mapping[str, list[str]]) -> C:
    """Return the character with lines added to the story's lists.

    A merit that the sheet has already takes its new rating.
    """
    for part, lines in lists.items():
        for line in lines:
            if written := _read_line(character, part, line):
                character = with_written(character, written)
            else:
                text_lines = story_lines(
                    part, list(dict.fromkeys([*getattr(character.story, part), line]))
                )
                character = character.but(story=character.story.but(**{part: text_lines}))
    return character


def with_item(character: C, key: str, item: Item) -> C:
    """Return the character with a merit set, adjusted or removed by an item of sheet text.

    The item is like `beautiful`, `linguistics+1`, `enemy=2 (Marcus)`, `phobia: spiders` or
    `ugly=0`.
    """
    character = with_text_rated(character, key)
    note = ", ".join(item.specialties or ())
    dots = None
    if isinstance(item.value, int):
        dots = abs(item.value)
    elif item.value and (is_called("typed_no", item.value) or says_none(item.value)):
        dots = 0
    elif item.value and not is_called("typed_yes", item.value):
        note = item.value
    merit = make_merit(character, key, note)
    if isinstance(item.value, int) and item.how in ("adjust", "step"):
        dots = sum(each.dots for each in matching_entries(character, merit)[:1]) + item.value
    if dots is not None and not 0 <= dots <= MOST_DOTS:
        reason = phrase("{text:quoted}: {key:name} runs from {least} to {most} on this sheet.")
        raise Mistake(say(reason, text=item.source, key=key, least=0, most=MOST_DOTS))
    return with_written(character, Written(merit.but(dots=dots or merit.dots), dots))


def make_merit(character: Character, key: str, note: str) -> Merit:
    """Return a merit at its lowest rating with this note, or refuse a note that is too long."""
    is_flaw = any(each.flaw for each in character.sheet.merits if each.id == key)
    note = check_length(note, limits.MERIT_NOTE_LENGTH, _NOTE_TOO_LONG)
    return default_merit(character, key, flaw=is_flaw).but(note=note)


def with_written(character: C, written: Written) -> C:
    """Put a merit on the sheet in place of any other grade of it, or with no dots remove it.

    A loresheet's levels are held one by one.
    """
    merit, dots = written
    character = with_text_rated(character, merit.id)
    held = list(character.sheet.merits)
    same = matching_entries(character, merit)
    if dots == 0:
        return with_merits(character, (each for each in held if each not in same))
    replaced = other_grades(character, merit)
    held = [each for each in held if each not in replaced]
    if is_loresheet(character, merit.id):
        same = [each for each in same if each.dots == merit.dots]
    if not same:
        return with_merits(character, [*held, merit])
    if dots is not None:
        held[held.index(single_entry(same))] = same[0].but(dots=dots)
    return with_merits(character, held)


def matching_entries(character: Character, merit: Merit) -> list[Merit]:
    """Return the sheet's entries that a merit refers to. A note tells two of one name apart."""
    named = [each for each in character.sheet.merits if each.id == merit.id]
    alike = [each for each in named if fold(each.note) == fold(merit.note)]
    return alike if alike or merit.note else named


def other_grades(character: Character, merit: Merit) -> list[Merit]:
    """Return the sheet's entries for a lesser or a greater grade of a merit.

    For example, Beautiful is a lesser grade of Stunning.
    """
    greater = greater_grades()
    return [
        each
        for each in character.sheet.merits
        if greater.get(each.id) == merit.id or greater.get(merit.id) == each.id
    ]


def single_entry(entries: list[Merit]) -> Merit:
    """Return the first entry, or refuse if their notes differ and the user has to say which."""
    if len({each.note for each in entries}) > 1:
        reason = phrase("This sheet has several of {merit:name}. Add {notes:or} in brackets.")
        raise Mistake(say(reason, merit=entries[0].id, notes=[each.note for each in entries]))
    return entries[0]


def is_loresheet(character: Character, key: str) -> bool:
    listed = listed_merits(character.edition).get(key)
    return listed is not None and listed.sort == "loresheet"


def with_text_rated(character: C, key: str) -> C:
    """Turn any line of text that names this merit into an entry, so that it is not held twice."""
    merits = list(character.sheet.merits)
    story = {}
    for part in MERIT_LISTS:
        story[part] = list(getattr(character.story, part))
        for line in getattr(character.story, part):
            written = _read_line(character, part, line)
            if written and written.merit.id == key:
                story[part].remove(line)
                if not matching_entries(character, written.merit):
                    merits.append(written.merit)
    return with_merits(character.but(story=character.story.but(**story)), merits)


def doubts_about_merits(before: Character, after: Character) -> list[Fact]:
    """Return remarks on new merits that are not listed, since a misspelt one would have no effect.

    Only the first few are checked, because comparing names is slow.
    """
    had = _unlisted_merits(before)
    new = [name for name in _unlisted_merits(after) if name not in had][:_MOST_DOUBTS]
    if not new:
        return []
    keys = {fold(name_of(key)): key for key in listed_merits(after.edition)}
    texts = (*after.story.merits, *after.story.flaws)
    remarks = []
    for name in new:
        if near := get_close_matches(fold(name), keys, n=1, cutoff=0.85):
            remarks.append(fact("merit_not_listed", typed=name, near=keys[near[0]]))
        elif name in texts:
            remarks.append(fact("merit_is_text", typed=name))
    return remarks


def merit_called(character: Character, item: Item) -> str | None:
    """Return the id of the merit that an item names, or None if it names none.

    A rating that the merit does not come in rules it out. Surgery is a merit of one dot, so
    `surgery=3` is more likely a trait of the table's own.
    """
    if item.printed or item.custom or item.wounds is not None:
        return None
    key = merit_names(character).exact(item.name)
    if key is None or not isinstance(item.value, int) or character.has("merit", key):
        return key
    return key if abs(item.value) in (0, 1, *listed_merits(character.edition)[key].dots) else None


def _unlisted_merits(character: Character) -> list[str]:
    """Return a character's merits and flaws that are not in the catalogue, rated or as text."""
    held = character.sheet.merits
    own = [each.id for each in held if each.id not in listed_merits(character.edition)]
    return [*own, *character.story.merits, *character.story.flaws]


def _read_line(character: Character, part: str, line: str) -> Written | None:
    if part not in MERIT_LISTS or len(line) > limits.NOTE_LENGTH:
        return None
    return read_merit(line, character, flaw=part == "flaws")
