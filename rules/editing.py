"""Hand edits: applying sheet text to a character."""

import re
from collections.abc import Iterable
from typing import get_args

from rules import limits
from rules.actions import Create, Edit
from rules.changes import rating_shifts
from rules.character import Character, Kind, Setting
from rules.names import Names
from rules.play import C, Play
from rules.pool_text import is_one_name
from rules.refusals import Mistake, Unconfirmed
from rules.sheet_text import EXAMPLE, Item, read_items
from rules.text import capital, fold, limited, listed, quoted, require_at_most

_MOST_HINTS = 3
_KINDS = Names(get_args(Kind), {"thinblooded": "thin-blood", "human": "mortal"})
_SWITCH = dict.fromkeys(("yes", "y", "on", "true", "1"), True)
_SWITCH |= dict.fromkeys(("no", "n", "off", "false", "none", "0"), False)
# Lines that a pasted sheet often has and this one has no place for.
_NOT_KEPT = Names(("Name", "Player", "Chronicle", "Concept", "Sire", "Sect", "Nature", "Demeanor"))
_NOT_KEPT = _NOT_KEPT.plus(("Ambition", "Desire"))


def create(play: Play[C], action: Create) -> None:
    play.change(kind=action.kind or "vampire")
    play.character = play.character.fitted(new=True)
    _apply(play, action, new=True)
    play.note("Character created", private=True, shifts=())


def edit(play: Play[C], action: Edit) -> None:
    if not (action.text.strip() or action.values):
        raise Mistake(f"Say what to set. {EXAMPLE}")
    before = play.character
    left_out = _apply(play, action, new=False)
    if before.torpor and not play.character.torpor:
        play.change(woke_on=play.scene.chronicle.night)
    report_edit(play, before, f"Left out: {listed(left_out)}." if left_out else "")


def report_edit(play: Play[C], before: Character, *remarks: str) -> None:
    """Trackers are the table's business, and ratings the player's own."""
    trackers, ratings = play.shifts(), rating_shifts(before, play.character)
    if ratings or not trackers or any(remarks):
        title = "Sheet updated" if ratings or trackers else "Nothing changed"
        play.note(title, *remarks, shifts=ratings, private=True)
    if trackers:
        play.note("Edited by hand", shifts=trackers, private=before.is_npc)


def sheet_names(character: Character) -> Names:
    """Every name that sheet text may use."""
    settings = character.SETTINGS
    aliases = {alias: setting.name for setting in settings for alias in setting.aliases}
    names = [*character.custom_traits, *(setting.name for setting in settings)]
    return character.TRAITS.names.plus(names, aliases)


def with_rating(character: C, trait: str, dots: int) -> C:
    traits = character.traits | {trait: dots}
    return character.but(traits={name: rated for name, rated in traits.items() if rated})


def with_specialties(character: C, trait: str, specialties: Iterable[str]) -> C:
    """`swords` adds one and `-swords` removes it."""
    held = {fold(name): name for name in character.specialties.get(trait, ())}
    for name in specialties:
        if name.startswith("-"):
            del held[fold(Names(held.values()).find(name[1:], f"{trait} specialty"))]
        else:
            held[fold(name)] = limited(name, limits.NAME_LENGTH, "A specialty")
    every = character.specialties | {trait: tuple(held.values())}
    everything = [name for names in every.values() for name in names]
    require_at_most(everything, limits.SPECIALTIES, "specialties")
    return character.but(specialties={name: names for name, names in every.items() if names})


def _apply(play: Play[C], action: Edit, *, new: bool) -> list[str]:
    """Returns the names of the lines that were left out."""
    character = play.character
    items = [
        *read_items(action.text, sheet_names(character)),
        *(_given(*pair) for pair in action.values.items()),
    ]
    left_out = [
        item for item in items if isinstance(item.value, str) and _NOT_KEPT.exact(item.name)
    ]
    if left_out and not (action.pasted or new):
        raise Mistake(f"{quoted(left_out[0].source)} is not a rating. Try `/character edit`.")
    named, unknown = _named(character, [item for item in items if item not in left_out])
    settings = {setting.name: setting for setting in character.SETTINGS}

    def is_tracker(name: str) -> bool:
        return name in settings and settings[name].sort in ("tracker", "switch")

    def order(pair: tuple[str, Item]) -> int:
        """Generation bounds the traits, and they in turn size the tracks."""
        if pair[0] not in settings:
            return 1
        first = pair[0] in ("Kind", "Clan", "Generation")
        return 0 if first else 2 + list(settings).index(pair[0])

    for trackers in (False, True):
        for name, item in sorted(named, key=order):
            if is_tracker(name) != trackers:
                continue
            item = _with_dash_settled(item, listing=action.pasted or new, tracker=trackers)
            if name in settings:
                character = _set(character, settings[name], item)
            else:
                character = _rate(character, name, item, afresh=action.pasted)
        character = character.fitted(new=new and not trackers)
        if not (trackers or new):  # part of setting the rating, and so no news for the table
            full = character.topped_up(play.character)
            character = character.but(**full)
            play.change(**full)
            play.pass_over()
    require_at_most(character.custom_traits, limits.CUSTOM_TRAITS, "custom traits")
    if unknown and not action.confirmed:
        raise Unconfirmed(_not_on_the_sheet(unknown, play.character), "A new trait?")
    play.character = character
    return [item.name for item in left_out]


def _given(name: str, value: str) -> Item:
    number = re.fullmatch(r"(\d{1,6})(?:st|nd|rd|th)?", value)
    return Item(f"{name} {value}", name, int(number[1]) if number else value)


def _named(character: Character, items: list[Item]) -> tuple[list[tuple[str, Item]], list[str]]:
    """Each item with its proper name, and the names that are new."""
    names, named, unknown = sheet_names(character), [], []
    in_pools = character.pool_names()
    values: dict[str, object] = {}
    for item in items:
        if item.value is None and item.specialties is None:
            raise Mistake(f"{quoted(item.source)} has no value. {EXAMPLE}")
        if names.matches(item.name):
            name = names.find(item.name, "trait")
        else:
            name = limited(capital(item.name), limits.NAME_LENGTH, "A trait's name")
            if not isinstance(item.value, int) or item.how == "adjust":
                raise Mistake(f"{_not_on_the_sheet([item.name], character)} {EXAMPLE}")
            if not is_one_name(name) or in_pools.exact(name):
                remark = _not_on_the_sheet([item.name], character)
                raise Mistake(f"{remark} It means something in a pool, so it cannot be added.")
            unknown.append(item.name)
            require_at_most(unknown, limits.CUSTOM_TRAITS, "custom traits")
            names = names.plus([name])
        sets = item.how == "set" and item.value is not None
        if sets and values.setdefault(name, item.value) != item.value:
            raise Mistake(f"{name} is given as both {values[name]} and {item.value}. Give it once.")
        named.append((name, item))
    return named, unknown


def _not_on_the_sheet(unknown: list[str], character: Character) -> str:
    """Looking for a near name is slow, so only the first few get one."""
    names, first, others = sheet_names(character), unknown[:_MOST_HINTS], unknown[_MOST_HINTS:]
    remarks = [f"{quoted(n)} is not on the sheet. {names.did_you_mean(n)}".strip() for n in first]
    if others:
        remarks.append(f"Also new: {listed(map(quoted, others), most=limits.CUSTOM_TRAITS)}.")
    return " ".join(remarks)


def _with_dash_settled(item: Item, *, listing: bool, tracker: bool) -> Item:
    """In a whole sheet a dash only separates. Elsewhere `Strength - 3` could be either."""
    if not isinstance(item.value, int) or not (item.how == "dash" or item.value < 0):
        return item
    if listing:
        return item._replace(how="set", value=-item.value)
    if item.how == "dash" and not tracker:
        name, amount = item.name, -item.value
        raise Mistake(
            f"{quoted(item.source)} could set or subtract. Write `{name}={amount}` to set it, "
            f"or `{name}-{amount}` to lower it."
        )
    return item._replace(how="adjust")


def _rate(character: C, trait: str, item: Item, *, afresh: bool) -> C:
    """Specialties are added, unless the brackets are empty or the text is a whole list."""
    if item.value is not None:
        least, most = character.lowest(trait), character.highest(trait)
        dots = _within(item, trait, character.rating(trait), least, most, stops=False)
        character = with_rating(character, trait, dots)
    if item.specialties is None:
        return character
    if afresh or not item.specialties:
        held = character.specialties.get(trait, ())
        character = with_specialties(character, trait, (f"-{name}" for name in held))
    return with_specialties(character, trait, item.specialties)


def _set(character: C, setting: Setting, item: Item) -> C:
    if item.specialties is not None:
        raise Mistake(f"{setting.name} takes no specialty, so I cannot use {quoted(item.source)}.")
    value: object
    if setting.sort == "words":
        value = _words(character, setting, item)
    elif setting.sort == "switch":
        value = _switch(character, setting, item)
    else:
        if setting.to_spend and isinstance(item.value, int) and item.value < 0:
            raise Mistake(
                f"That would shrink {setting.name} for good. For a loss in play, write "
                f"`{setting.to_spend}{-item.value}`. To change its size, use `=`."
            )
        base, most = setting.base(character), setting.most(character)
        if item.out_of not in (None, most):
            raise Mistake(f"{quoted(item.source)} has two numbers. Give {setting.name} as one.")
        now = setting.of(character) or 0
        stops = setting.sort == "tracker"
        value = _within(item, setting.name, now, setting.least, most, stops=stops) - base
    return character.but(**{setting.field: value})


def _words(character: Character, setting: Setting, item: Item) -> str:
    if not isinstance(item.value, str):
        raise Mistake(f"{setting.name} takes a word, so I cannot use {quoted(item.source)}.")
    words = "" if fold(item.value) == "none" else item.value
    if setting.field == "kind":
        return _KINDS.find(words, "kind", f"Choose {listed(get_args(Kind), 'or')}.")
    if setting.field == "clan" and words:
        words = character.CLANS.read(words)
    return limited(words, limits.NAME_LENGTH, setting.name)


def _switch(character: Character, setting: Setting, item: Item) -> object:
    on = _SWITCH.get(fold(str(item.value))) if item.how == "set" else None
    if on is None:
        raise Mistake(f"{setting.name} is `yes` or `no`, so I cannot use {quoted(item.source)}.")
    if not on:
        return type(character).model_fields[setting.field].get_default(call_default_factory=True)
    if setting.when_on is None:
        raise Mistake(f"{setting.name} begins in play. By hand it can only be set to `no`.")
    return getattr(character, setting.field) or setting.when_on


def _within(item: Item, name: str, now: int, least: int, most: int, *, stops: bool) -> int:
    """The value that an item asks for. A tracker that is adjusted stops at its ends."""
    if not isinstance(item.value, int):
        raise Mistake(f"{name} takes a number, so I cannot use {quoted(item.source)}.")
    value = item.value + (now if item.how == "adjust" else 0)
    if stops and item.how == "adjust":
        return max(least, min(most, value))
    if not least <= value <= most:
        raise Mistake(f"{quoted(item.source)}: {name} runs from {least} to {most} on this sheet.")
    return value
