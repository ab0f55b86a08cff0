"""Hand edits: applying sheet text to a character."""

import re
from collections.abc import Iterable, Iterator
from typing import get_args

from rules.basics import limits
from rules.basics.language import listed, quoted
from rules.basics.names import Names
from rules.basics.refusals import Mistake, Unconfirmed
from rules.basics.text import capital, fold, limited, require_at_most, straighten
from rules.core.actions import Create, Edit
from rules.core.changes import rating_shifts, starting_shifts
from rules.core.character import MOST_XP, STORY_LISTS, Character, Kind, Setting
from rules.core.play import C, Play
from rules.reading.pool_text import is_one_name
from rules.reading.printed_sheet import Printed, read_printed
from rules.reading.sheet_text import EXAMPLE, Item, read_text

_MOST_HINTS = 3
_BACKGROUND_DOTS = range(6)
_KINDS = Names(get_args(Kind), {"thinblooded": "thin-blood", "human": "mortal"})
_SWITCH = dict.fromkeys(("yes", "y", "on", "true", "1"), True)
_SWITCH |= dict.fromkeys(("no", "n", "off", "false", "none", "0"), False)
# Lines that a pasted sheet often has and this one has no place for.
_NOT_KEPT = Names(("Name", "Player", "Chronicle", "Concept", "Sire", "Sect", "Nature", "Demeanor"))
_NOT_KEPT = _NOT_KEPT.plus(("Ambition", "Desire"))

Named = list[tuple[str, Item]]  # each item with its proper name


def create(play: Play[C], action: Create) -> None:
    play.change(kind=action.kind or "vampire")
    play.character = play.character.fitted(new=True)
    remarks = _apply(play, action, new=True)
    play.note("Character created", *remarks, private=True, shifts=())


def edit(play: Play[C], action: Edit) -> None:
    if not (action.text.strip() or action.values or action.replaces):
        raise Mistake(f"Say what to set. {EXAMPLE}")
    before = play.character
    remarks = _apply(play, action, new=False)
    if before.torpor and not play.character.torpor:
        play.change(woke_on=play.scene.chronicle.night)
    report_edit(play, before, *remarks)


def report_edit(play: Play[C], before: Character, *remarks: str) -> None:
    """Trackers are the table's business, and ratings the player's own."""
    after = play.character
    trackers, ratings = play.shifts(), rating_shifts(before, after)
    if not after.has_played:  # a starting Humanity is as private as the ratings picked with it
        starting = starting_shifts(before, after)
        trackers = tuple(shift for shift in trackers if shift not in starting)
        ratings += starting
    if ratings or not trackers or any(remarks):
        title = "Sheet updated" if ratings or trackers else "Nothing changed"
        play.note(title, *remarks, shifts=ratings, private=True)
    if trackers:
        play.note("Edited by hand", shifts=trackers, private=before.is_npc)


def story_lines(part: str, lines: list[str]) -> list[str]:
    require_at_most(lines, limits.STORY_LINES, f"lines of {part}")
    return [limited(line, limits.NOTE_LENGTH, f"A line of {part}") for line in lines]


def sheet_names(character: Character) -> Names:
    """Every name that sheet text may use."""
    settings = character.SETTINGS
    aliases = {alias: setting.name for setting in settings for alias in setting.aliases}
    names = [*character.custom_traits, *(setting.name for setting in settings)]
    return character.TRAITS.names.plus(names, _own_names(character) | aliases)


def _own_names(character: Character) -> dict[str, str]:
    """A Path called `dex` must not hide Dexterity."""
    own = character.own_names().items()
    return {name: usual for name, usual in own if not character.TRAITS.names.exact(name)}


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
    """Returns remarks on what was left out."""
    before = play.character
    printed = read_printed(action.text, before, play.scene.chronicle.name)
    listing = action.pasted or new or printed is not None
    given = [_given(*pair) for pair in action.values.items()]
    if printed:
        character, replaces = _with_printed(before, printed), _replaced_by(printed, before)
        outright = {item.name for item in given}
        items = [item for item in printed.items if item.name not in outright]
        left_out = list(printed.left_out)
    else:
        items, lines = read_text(action.text, sheet_names(before), before)
        character, replaces, left_out = _with_lines(before, lines), action.replaces, []

    not_kept = [i for i in items if isinstance(i.value, str) and _NOT_KEPT.exact(i.name)]
    if not_kept and not listing:
        raise Mistake(f"{quoted(not_kept[0].source)} is not a rating. Try `/character edit`.")
    left_out += [item.name for item in not_kept]
    items = [*(item for item in items if item not in not_kept), *given]
    named, unknown = _named(character, items)
    beside = any(character.TRAITS.group_of(name).sort == "background" for name, _ in named)
    named = [part for name, item in named for part in _spelt_out(character, name, item, beside)]
    named = _each_once(character, named, prefilled=action.replaces)
    if printed and printed.is_whole:
        named += _not_printed(character, named)
    character = _cleared(character, named, replaces, afresh=action.pasted or printed is not None)
    character = _with_items(play, character, named, listing=listing, new=new)

    xp = {"xp_earned": before.xp_earned, "xp_spent": before.xp_spent}
    if before.has_played and not play.scene.storyteller and character != character.but(**xp):
        if not listing:
            raise Mistake("Once a character has played, XP comes from a Storyteller's `/xp award`.")
        character = character.but(**xp)
        left_out.append("XP, which a Storyteller awards")
    require_at_most(character.custom_traits, limits.CUSTOM_TRAITS, "custom traits")
    if unknown and not action.confirmed:
        raise Unconfirmed(_not_on_the_sheet(unknown, before), "A new trait?")

    says_if_fallen = printed or any(name in ("Torpor", "Unconscious") for name, _ in named)
    overruled = says_if_fallen and (new or play.scene.storyteller)
    play.character = character if overruled else character.collapsed(before)
    remarks = [f"Left out: {listed(left_out)}."] if left_out else []
    if printed and printed.left_out and "\n" not in action.text:
        remarks.append("An option loses line breaks. Paste, in `/character edit`, keeps them.")
    return remarks


def _with_items(play: Play[C], character: C, named: Named, *, listing: bool, new: bool) -> C:
    before = play.character
    settings = {setting.name: setting for setting in character.SETTINGS}

    def is_tracker(name: str) -> bool:
        return name in settings and settings[name].sort in ("tracker", "switch")

    def order(pair: tuple[str, Item]) -> int:
        """Generation bounds the traits, and they in turn size the tracks."""
        if pair[0] not in settings:
            return 1
        first = pair[0] in ("Kind", "Clan", "Generation")
        return 0 if first else 2 + list(settings).index(pair[0])

    def applied(character: C, *, trackers: bool) -> C:
        for name, item in sorted(named, key=order):
            if is_tracker(name) == trackers:
                item = _with_dash_settled(item, listing=listing, tracker=trackers)
                if name in settings:
                    character = _set(character, settings[name], item)
                else:
                    character = _rate(character, name, item)
        return character

    character = applied(character, trackers=False).fitted(new=new)
    if not new:
        given = {settings[name].field for name, _ in named if name in settings}
        full = character.topped_up(before)
        character = character.following(before, given).but(**full)
        play.change(**full)
        play.pass_over()  # part of setting the rating, and so no news for the table
    return applied(character, trackers=True).fitted()


def _with_printed(character: C, printed: Printed) -> C:
    """All that a printed sheet holds besides items. A part of one takes nothing away."""
    lists = {name: lines for name, lines in printed.lists.items() if lines or printed.is_whole}
    story: dict[str, object] = {
        part: story_lines(part, lists[part.title()])
        for part in STORY_LISTS
        if part.title() in lists
    }
    if printed.description is not None:
        story["description"] = limited(printed.description, limits.STORY_LENGTH, "A description")
    character = character.with_sections(lists).but(story=character.story.but(**story))
    if printed.xp:
        unspent, earned = printed.xp
        if not unspent <= earned <= MOST_XP:
            raise Mistake(f"{unspent} XP cannot be left of {earned}. Correct the last line.")
        character = character.but(xp_earned=earned, xp_spent=earned - unspent)
    if printed.right_now or printed.is_whole:
        character = character.with_conditions(printed.right_now)
    return character


def _replaced_by(printed: Printed, character: Character) -> tuple[str, ...]:
    return (*character.traits, *character.specialties) if printed.is_whole else ()


def _not_printed(character: Character, named: Named) -> Named:
    """A sheet does not print a tracker that has nothing to draw."""
    given = {"XP", *(name for name, _ in named)}
    trackers = (s.name for s in character.SETTINGS if s.sort == "tracker" and s.name not in given)
    return [(name, Item(f"{name} 0", name, 0)) for name in trackers]


def _with_lines(character: C, lines: dict[str, list[str]]) -> C:
    story = {
        part: story_lines(part, list(dict.fromkeys([*getattr(character.story, part), *added])))
        for part, added in lines.items()
    }
    return character.but(story=character.story.but(**story))


def _cleared(character: C, named: Named, replaces: Iterable[str], *, afresh: bool) -> C:
    """Without what a whole list leaves out. Elsewhere specialties are only added."""
    gone = set(replaces) - {name for name, _ in named}
    relisted = {name for name, item in named if afresh and item.specialties is not None}
    relisted |= set(replaces)
    return character.but(
        traits={trait: dots for trait, dots in character.traits.items() if trait not in gone},
        specialties={t: held for t, held in character.specialties.items() if t not in relisted},
    )


def _as_held(character: Character, trait: str, item: Item) -> Item:
    """A specialty that is listed again keeps its own punctuation."""
    if not item.specialties or item.printed:
        return item
    held = {fold(name): name for name in character.specialties.get(trait, ())}
    own = ((name, held.get(fold(name), name)) for name in item.specialties)
    return item._replace(specialties=tuple(was if straighten(was) == n else n for n, was in own))


def _given(name: str, value: str) -> Item:
    number = re.fullmatch(r"(\d{1,6})(?:st|nd|rd|th)?", value)
    return Item(f"{name} {value}", name, int(number[1]) if number else value, option=True)


def _named(character: Character, items: list[Item]) -> tuple[Named, list[str]]:
    """Each item with its proper name, and the names that are new."""
    names, in_pools = sheet_names(character), character.pool_names()
    named, unknown = [], []
    for item in items:
        if item.wounds is not None:
            named.append((item.name, item))
            continue
        if item.value is None and item.specialties is None:
            raise Mistake(f"{quoted(item.source)} has no value. {EXAMPLE}")
        if names.exact(item.name) if item.printed else names.matches(item.name):
            name = names.find(item.name, "trait")
        else:
            name = limited(capital(item.name), limits.NAME_LENGTH, "A trait's name")
            if not isinstance(item.value, int) or item.how in ("adjust", "step"):
                raise Mistake(f"{_not_on_the_sheet([item.name], character)} {EXAMPLE}")
            if not is_one_name(name) or in_pools.exact(name):
                remark = _not_on_the_sheet([item.name], character)
                raise Mistake(f"{remark} It means something in a pool, so it cannot be added.")
            unknown.append(item)
            require_at_most(unknown, limits.CUSTOM_TRAITS, "custom traits")
            names = names.plus([name])
        if name == "Path" and isinstance(item.value, str) and not names.exact(item.value):
            names = names.plus((), {item.value: "Humanity"})  # its rating may come next
        named.append((name, _as_held(character, name, item)))
    return named, [item.name for item in unknown if not item.printed]


def _spelt_out(
    character: Character, name: str, item: Item, beside_backgrounds: bool
) -> Iterator[tuple[str, Item]]:
    """An item that sets several things, or sets one in other terms, as plain items."""
    setting = next((setting for setting in character.SETTINGS if setting.name == name), None)
    harms, plain = character.WOUNDS.get(name, {}), item._replace(out_of=None, wounds=None)
    whole = item.how == "set" and item.out_of is not None
    if setting and setting.left and whole:
        yield name, plain._replace(value=item.out_of)
        yield setting.left, plain
    elif item.wounds is not None or (harms and whole and item.out_of == item.value):
        wounds = item.wounds or {}
        if not harms or wounds.keys() - harms.keys() or (item.value is not None and not setting):
            raise Mistake(f"{quoted(item.source)} is the other edition's. Leave it out.")
        if item.value is not None:
            yield name, plain
        for harm, tracker in harms.items():
            yield tracker, plain._replace(value=wounds.get(harm, 0))
    elif name == "Generation" and (dots := _background_dots(item, beside_backgrounds)) is not None:
        yield name, plain._replace(value=character.generation_bought(dots), how="set")
    else:
        yield name, item


def _background_dots(item: Item, beside_backgrounds: bool) -> int | None:
    """`Generation 3` among Backgrounds is dots. Nobody plays the third generation."""
    if not isinstance(item.value, int) or item.how not in ("set", "dash") or item.option:
        return None
    dots = abs(item.value)
    if item.background and dots in _BACKGROUND_DOTS:
        return dots
    return dots if beside_backgrounds and item.how == "set" and dots <= 3 else None


def _each_once(character: Character, named: Named, prefilled: tuple[str, ...]) -> Named:
    """Two values for one name are refused, unless one is the line that a form opened with."""

    def is_prefilled(name: str, item: Item) -> bool:
        return name in prefilled and item.how == "set" and item.value == character.rating(name)

    changed = {n for n, item in named if item.value is not None and not is_prefilled(n, item)}
    values: dict[str, object] = {}
    once = []
    for name, item in named:
        if name in changed and is_prefilled(name, item):
            item = item._replace(value=None)
        sets = item.how == "set" and item.value is not None
        if sets and values.setdefault(name, item.value) != item.value:
            raise Mistake(f"{name} is given as both {values[name]} and {item.value}. Give it once.")
        once.append((name, item))
    return once


def _not_on_the_sheet(unknown: list[str], character: Character) -> str:
    """Looking for a near name is slow, so only the first few get one."""
    names, first, others = sheet_names(character), unknown[:_MOST_HINTS], unknown[_MOST_HINTS:]
    remarks = [f"{quoted(n)} is not on the sheet. {names.did_you_mean(n)}".strip() for n in first]
    if others:
        remarks.append(f"Also new: {listed(map(quoted, others), most=limits.CUSTOM_TRAITS)}.")
    return " ".join(remarks)


def _with_dash_settled(item: Item, *, listing: bool, tracker: bool) -> Item:
    """In a whole sheet a dash only separates. Elsewhere `Strength - 3` could be either."""
    if item.how == "step":
        return item._replace(how="adjust")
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


def _rate(character: C, trait: str, item: Item) -> C:
    """Specialties are added, unless the brackets are empty."""
    if item.value is not None:
        least, most = character.lowest(trait), character.highest(trait)
        dots = _within(item, trait, character.rating(trait), least, most, stops=False)
        character = with_rating(character, trait, dots)
    if item.specialties is None:
        return character
    if not item.specialties:
        others = {name: held for name, held in character.specialties.items() if name != trait}
        return character.but(specialties=others)
    return with_specialties(character, trait, item.specialties)


def _set(character: C, setting: Setting, item: Item) -> C:
    if item.specialties is not None:
        raise Mistake(f"{setting.name} takes no specialty, so I cannot use {quoted(item.source)}.")
    value: object
    if setting.sort == "words":
        value = _words(character, setting, item)
    elif setting.sort == "switch":
        value = _switch(character, setting, item)
    elif setting.field == "generation" and fold(str(item.value)) == "none":
        value = None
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
    if setting.field == "clan" and words and not item.printed:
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
