"""Applying one item of sheet text: finding what it names, and giving that its value."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple, get_args

from rules.model.character import Character
from rules.model.play import C
from rules.model.sheet import Kind, Setting
from rules.model.traits import StandardPools
from rules.parsing.listed_words import as_stored, mistaken_for, setting_that_lists, which_is_meant
from rules.parsing.merits import merit_names, without_dots
from rules.parsing.patterns import english, is_called
from rules.parsing.pools import is_one_name
from rules.parsing.sheet_text import EXAMPLE, NAME_TOO_LONG, Errors, Item, says_none
from rules.shared.ratings import sheet_names, with_specialties
from rules.text import limits
from rules.text.common_refusals import NO_SUCH_TRAIT
from rules.text.language import listed, name_of, phrase, quoted, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import capital, check_length, fold, require_at_most, straighten

_KINDS = Names.of_ids(get_args(Kind), {"thinblooded": "thin-blood", "human": "mortal"})
_YES = ("y", "on", "true", "1")
_NO = ("n", "off", "false", "0")

TOO_MANY_TRAITS = phrase("The limit is {most} custom traits. Remove one first.")
_GIVEN_TWICE = phrase("{trait:name} is given as both {first} and {second}. Give it once.")
_MOST_HINTS = 3

_BACKGROUND_DOTS = range(6)

_RATED = re.compile(r"(?P<name>.+?)[ :=]++(?:(?P<number>\d)|(?P<dots>[●•]{1,9})○*)")


class NamedPower(NamedTuple):
    """A power or a path that sheet text names."""

    key: str
    dots: int | None  # a path's, if the text gives them


def is_tracker(character: Character, key: str) -> bool:
    """Say whether the key names something that changes in play, rather than a rating."""
    setting = character.setting(key)
    return setting is not None and setting.sort in ("tracker", "switch")


def is_track_size(character: Character, key: str) -> bool:
    """Say whether it is the size of something that play uses up, such as Health."""
    setting = character.setting(key)
    return setting is not None and bool(setting.to_spend)


def with_items(character: C, items: list[Item], errors: Errors, *, listing: bool) -> C:
    """Return the character with these items applied.

    Kind, clan and generation go first, since they limit the traits. The other settings go last,
    since the traits set the sizes of the tracks. `listing` says that the text is a sheet, and not a
    few changes.
    """
    traits = 1
    order = {setting.id: place for place, setting in enumerate(character.SETTINGS, traits + 1)}
    order |= dict.fromkeys(("kind", "clan", "generation", "pools"), 0)
    for item in sorted(items, key=lambda item: order.get(item.key, traits)):
        with errors.about(item.source):
            item = _with_dash_settled(character, item, listing=listing)
            if setting := character.setting(item.key):
                character = character.but(**{setting.id: _setting_value(character, setting, item)})
            else:
                character = _with_trait(character, item)
    return character


def look_up_names(
    character: Character, items: list[Item], errors: Errors
) -> tuple[list[Item], list[str]]:
    """Look up each item's name.

    Return the items with their keys, and the typed names that are new.
    """
    if any(item.key == "path" and item.printed for item in items):
        character = character.but(path="")  # the pasted sheet may have a trait with the old name
    names = sheet_names(character)
    in_pools = character.pool_names()
    keyed, unknown = [], []
    for item in items:
        if item.wounds is not None:
            keyed.append(item._replace(key=_track_setting(character, item.name)))
            continue
        with errors.about(item.source):
            if item.value is None and item.specialties is None:
                way_out = _as_a_setting(character, item.name) or say(EXAMPLE)
                raise Mistake(say("{text:quoted} has no value.", text=item.source), way_out)
            if item.key:
                key = item.key
            elif _is_known(item, names):
                key = names.find(item.name, NO_SUCH_TRAIT)
            else:
                key = _new_trait(character, item, in_pools)
                unknown.append(item)
                require_at_most(unknown, limits.CUSTOM_TRAITS, TOO_MANY_TRAITS)
                names = names.plus_own([key])
            is_typed_path = key == "path" and not item.printed
            if is_typed_path and isinstance(item.value, str) and not names.exact(item.value):
                names = names.plus((), {item.value: "humanity"})  # its rating may come next
            keyed.append(_with_sheet_spelling(character, item._replace(key=key)))
    _require_potence_meant(character, keyed)
    return keyed, [item.name for item in unknown if not item.printed]


def not_on_the_sheet(unknown: list[str], character: Character) -> str:
    """Return the sentences that say that these names are unknown.

    Only the first few get a suggestion, because looking for a near name is slow.
    """
    names = sheet_names(character)
    merits = merit_names(character)
    sentences = []
    for typed in unknown[:_MOST_HINTS]:
        sentences.append(say("{typed:quoted} is not on the sheet.", typed=typed))
        if merits.exact(typed):
            sentences.append(say("For the merit or flaw of that name, write `Merits:` before it."))
        elif character.power_called(typed, None):
            sentences.append(say("For the power of that name, leave out the number."))
        elif way_out := _as_a_setting(character, typed):
            sentences.append(way_out)
        else:
            sentences.append(merits.did_you_mean(typed, likeness=0.85) or names.did_you_mean(typed))
    if others := unknown[_MOST_HINTS:]:
        every = listed(map(quoted, others), most=limits.CUSTOM_TRAITS)
        sentences.append(say("Also new: {names}.", names=every))
    return " ".join(filter(None, sentences))


def simplify_items(
    character: Character, items: list[Item], prefilled: Collection[str], errors: Errors
) -> list[Item]:
    """Return items that each set one value, and refuse two values for one name.

    `prefilled` are the traits that a form opened with.
    """
    backgrounds = any(character.TRAITS.group_of(item.key).sort == "background" for item in items)
    plain: list[Item] = []
    for item in items:
        with errors.about(item.source):
            plain += _expand_item(character, item, backgrounds)
    return _resolve_repeats(character, plain, prefilled, errors)


def take_named_powers(
    character: Character, items: list[Item], errors: Errors, *, listing: bool
) -> tuple[list[NamedPower], list[Item]]:
    """Separate items such as `Mesmerize` and `Lure of Flames 2` from all the others."""
    names = sheet_names(character)
    powers = []
    others = []
    # Path of Blood is also a Path of Enlightenment, as in `path=Path of Blood, Path of Blood 6`.
    values = {fold(item.value) for item in items if isinstance(item.value, str)}
    for item in items:
        is_taken = item.key or item.printed or names.matches(item.name) or fold(item.name) in values
        has_more = item.specialties is not None or isinstance(item.value, str)
        dots = abs(item.value) if isinstance(item.value, int) else None
        key = None if is_taken or has_more else character.power_called(item.name, dots)
        if key is None:
            others.append(item)
        elif item.how == "set" or (listing and item.how != "step"):
            powers.append(NamedPower(key, dots))
        else:
            with errors.about(item.source):
                raise _needs_dots_error(key)
    return powers, others


def take_bracketed_powers(
    character: Character, items: list[Item], errors: Errors
) -> tuple[list[NamedPower], list[Item]]:
    """Take the powers out of each Discipline's brackets, where other traits have specialties."""
    powers: list[NamedPower] = []
    others = []
    for item in items:
        if item.printed or not item.specialties or character.sort_of(item.key) != "discipline":
            others.append(item)
            continue
        left = tuple(typed for typed in item.specialties if _is_specialty(character, item, typed))
        entries = [typed for typed in item.specialties if typed not in left]
        powers += _read_powers(character, item.key, entries, errors)
        others.append(item._replace(specialties=left or None))
    return powers, others


def with_powers(character: C, powers: list[NamedPower], errors: Errors) -> C:
    """Return the character with these powers learnt.

    A path that was given no dots is learnt first, or else the highest is, and so becomes the
    primary path.
    """
    for key, dots in sorted(powers, key=lambda each: (each.dots is not None, -(each.dots or 0))):
        with errors.about(name_of(key)):
            character = character.with_named_power(key, dots)
    return character


def _as_a_setting(character: Character, typed: str) -> str:
    """Say how to write a name that is a setting's value, such as a clan. Otherwise say nothing."""
    key = "kind" if _KINDS.exact(typed) else setting_that_lists(character, typed)
    if key is None:
        return ""
    return say("To set {key:name} to that, write `{key}={typed}`.", key=key, typed=typed)


def _with_dash_settled(character: Character, item: Item, *, listing: bool) -> Item:
    """Decide whether an item's dash subtracts or only separates, or refuse if it is unclear.

    In a whole sheet it only separates. Elsewhere `Strength - 3` could be either.
    """
    if item.how == "step":
        return item._replace(how="adjust")
    if not isinstance(item.value, int) or not (item.how == "dash" or item.value < 0):
        return item
    if listing:
        return item._replace(how="set", value=-item.value)
    if item.how == "dash" and not is_tracker(character, item.key):
        reason = phrase(
            "{text:quoted} could set or subtract. Write `{name}={amount}` to set it, "
            "or `{name}-{amount}` to lower it."
        )
        raise _item_error(reason, item, name=item.name, amount=-item.value)
    return item._replace(how="adjust")


def _with_trait(character: C, item: Item) -> C:
    """Return the character with a trait's new rating and specialties.

    Specialties are added to those that it has, and empty brackets remove them all.
    """
    trait = item.key
    if item.value is not None:
        dots = _read_number(item, character.rating(trait))
        _require_within(item, dots, character.lowest(trait), character.highest(trait))
        character = character.with_rating(trait, dots)
    if item.specialties is None:
        return character
    if item.specialties:
        return with_specialties(character, trait, item.specialties)
    others = {key: held for key, held in character.sheet.specialties.items() if key != trait}
    return character.but(specialties=others)


def _setting_value(character: Character, setting: Setting, item: Item) -> object:
    """Return the value that an item gives a setting, or refuse it."""
    if item.specialties is not None:
        raise _item_error(
            phrase("{key:name} takes no specialty, so I cannot use {text:quoted}."), item
        )
    if setting.id == "pools":
        return _read_pools(item)
    if setting.sort == "words":
        return _read_words(character, setting, item)
    if setting.sort == "switch":
        return _read_switch(character, setting, item)
    if setting.id == "generation" and says_none(str(item.value)):
        return None
    return _read_amount(character, setting, item)


def _read_pools(item: Item) -> StandardPools | None:
    if says_none(str(item.value)):
        return None
    found = re.fullmatch(r"(\d\d?) ?/ ?(\d\d?) ?/ ?(\d\d?)", str(item.value))
    sizes = [int(size) for size in found.groups()] if found else []
    if not sizes or not all(1 <= size <= limits.STANDARD_POOL for size in sizes):
        reason = phrase(
            "{text:quoted}: {key:name} are Physical, Social and Mental, each from 1 to {most}, "
            "like `4/3/3`."
        )
        raise _item_error(reason, item, most=limits.STANDARD_POOL)
    return StandardPools(*sizes)


def _read_words(character: Character, setting: Setting, item: Item) -> str:
    if not isinstance(item.value, str):
        raise _item_error(
            phrase("{key:name} needs a word, not a number, so I cannot use {text:quoted}."), item
        )
    words = "" if says_none(item.value) else item.value
    if setting.id == "kind":
        unknown = phrase("There is no kind of character called {typed:quoted}.")
        kinds = map(_KINDS.label, get_args(Kind))
        return _KINDS.find(words, unknown, phrase("Choose {kinds:or}."), kinds=kinds)
    if setting.id == "clan" and words:
        clans = character.CLANS
        words = (clans.names.exact(words) or words) if item.printed else clans.read(words)
    words = as_stored(character, setting.id, words)
    if len(words) > limits.NAME_LENGTH:
        reason = phrase("{key:name} can be {most} characters long, and this has {count}.")
        raise _item_error(reason, item, most=limits.NAME_LENGTH, count=len(words))
    return words


def _read_switch(character: Character, setting: Setting, item: Item) -> object:
    answer = str(item.value)
    is_yes = fold(answer) in _YES or is_called("typed_yes", answer)
    is_no = fold(answer) in _NO or is_called("typed_no", answer) or says_none(answer)
    if item.how != "set" or not (is_yes or is_no):
        raise _item_error(
            phrase("{key:name} is `yes` or `no`, so I cannot use {text:quoted}."), item
        )
    if is_no:
        untouched = type(character).model_validate({"name": character.name})
        return untouched.value_of(setting.id)
    if setting.when_on is None:
        reason = phrase(
            "{key:name} cannot be switched on by hand. You can only clear it, by setting it to "
            "`no`."
        )
        raise _item_error(reason, item)
    return character.value_of(setting.id) or setting.when_on


def _read_amount(character: Character, setting: Setting, item: Item) -> int:
    """Return the number to store for a setting.

    A tracker that is adjusted stops at its limits. Any other number out of range is refused.
    """
    if setting.to_spend and isinstance(item.value, int) and item.value < 0:
        reason = phrase(
            "That would shrink {key:name} for good. For a loss in play, write "
            "`{spend}{amount}`. To change its size, use `=`."
        )
        raise _item_error(reason, item, spend=setting.to_spend, amount=-item.value)
    most = setting.most(character)
    if item.out_of not in (None, most):
        raise _item_error(phrase("{text:quoted} has two numbers. Give {key:name} as one."), item)
    amount = _read_number(item, character.reading(setting) or 0)
    if setting.sort == "tracker" and item.how == "adjust":
        amount = max(setting.least, min(most, amount))
    else:
        _require_within(item, amount, setting.least, most)
    return amount - setting.base(character)


def _read_number(item: Item, now: int) -> int:
    if not isinstance(item.value, int):
        raise _item_error(phrase("{key:name} takes a number, so I cannot use {text:quoted}."), item)
    return now + item.value if item.how == "adjust" else item.value


def _require_within(item: Item, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        reason = phrase("{text:quoted}: {key:name} runs from {least} to {most} on this sheet.")
        if least == most:
            reason = phrase("{text:quoted}: {key:name} is always {most} on this sheet.")
        raise _item_error(reason, item, least=least, most=most)


def _item_error(reason: str, item: Item, **blanks: object) -> Mistake:
    """Make a refusal from the phrase `reason`, which is also given the item's `key` and `text`."""
    return Mistake(say(reason, key=item.key, text=item.source, **blanks))


def _require_potence_meant(character: Character, items: list[Item]) -> None:
    """Ask before a word that may mean Strength gives a character their first Potence."""
    if character.rating("potence") or any(item.key == "strength" for item in items):
        return
    for item in items:
        is_clear = item.printed or item.discipline or not item.value
        if not is_clear and mistaken_for(item.key, item.name) == "strength":
            raise which_is_meant("strength")


def _is_known(item: Item, names: Names) -> bool:
    if not item.printed:
        return bool(names.matches(item.name))
    key = names.exact(item.name)
    return key is not None and not (item.custom and _only_translates(item.name, key))


def _only_translates(name: str, key: str) -> bool:
    """Say whether a name is this id's translation, and not also its English name.

    A custom trait that was named in one language may be the word for a listed one in another.
    """
    return english(key) != key and fold(english(key)) != fold(name) and is_called(key, name)


def _track_setting(character: Character, name: str) -> str:
    """Return the id of the setting that holds a track's size, or the name if there is none."""
    return Names.of_ids(setting.id for setting in character.SETTINGS).exact(name) or name


def _new_trait(character: Character, item: Item, in_pools: Names) -> str:
    """Return the name for a new custom trait, or refuse an item that cannot be one."""
    name = check_length(capital(item.name), limits.NAME_LENGTH, NAME_TOO_LONG)
    if not isinstance(item.value, int) or item.how in ("adjust", "step"):
        raise Mistake(not_on_the_sheet([item.name], character), say(EXAMPLE))
    taken = in_pools.exact(name)
    if not is_one_name(name) or (taken and not (item.printed and _only_translates(name, taken))):
        raise Mistake(
            not_on_the_sheet([item.name], character),
            say(
                "That word has its own meaning in a pool, so it cannot be the name of a custom "
                "trait."
            ),
        )
    return name


def _with_sheet_spelling(character: Character, item: Item) -> Item:
    """Return the item with any specialty that the sheet has in the sheet's own punctuation."""
    if not item.specialties or item.printed:
        return item
    held = {fold(name): name for name in character.sheet.specialties.get(item.key, ())}

    def as_held(typed: str) -> str:
        own = held.get(fold(typed), typed)
        return own if straighten(own) == typed else typed

    return item._replace(specialties=tuple(map(as_held, item.specialties)))


def _expand_item(character: Character, item: Item, beside_backgrounds: bool) -> Iterator[Item]:
    """Yield the simple items that one stands for, such as a track's size and each of its wounds."""
    setting = character.setting(item.key)
    harms = _harm_trackers(character, item.key)
    plain = item._replace(out_of=None, wounds=None)
    is_fraction = item.how == "set" and item.out_of is not None
    if setting and setting.left and is_fraction:  # Willpower 3/5
        yield plain._replace(value=item.out_of)
        yield plain._replace(key=setting.left)
    elif item.wounds is not None or (harms and is_fraction and item.out_of == item.value):
        wounds = item.wounds or {}
        has_size = item.value is not None
        if not harms or wounds.keys() - harms.keys() or (has_size and not setting):
            reason = phrase("{text:quoted} belongs to the other edition. Leave it out.")
            raise Mistake(say(reason, text=item.source))
        if has_size:
            yield plain
        for harm, tracker in harms.items():
            yield plain._replace(key=tracker, value=wounds.get(harm, 0))
    elif (dots := _generation_dots(item, beside_backgrounds)) is not None:
        yield plain._replace(value=character.generation_bought(dots), how="set")
    else:
        yield item


def _harm_trackers(character: Character, key: str) -> dict[str, str]:
    """Return the tracker for each kind of harm, if this key names a damage track."""
    tracks = {english(track): harms for track, harms in character.WOUNDS.items()}
    return tracks.get(english(key), {})


def _generation_dots(item: Item, beside_backgrounds: bool) -> int | None:
    """Return the dots of the Generation Background, or None if the item is a generation.

    `Generation 3` among Backgrounds means dots, since nobody plays the third generation.
    """
    if item.key != "generation" or item.option:
        return None
    if not isinstance(item.value, int) or item.how not in ("set", "dash"):
        return None
    dots = abs(item.value)
    if item.background and dots in _BACKGROUND_DOTS:
        return dots
    return dots if beside_backgrounds and item.how == "set" and dots <= 3 else None


def _resolve_repeats(
    character: Character, items: list[Item], prefilled: Collection[str], errors: Errors
) -> list[Item]:
    """Refuse two values for one name, unless one is the line that a form opened with."""

    def is_prefilled(item: Item) -> bool:
        unchanged = item.how == "set" and item.value == character.rating(item.key)
        return unchanged and item.key in prefilled

    changed = {item.key for item in items if item.value is not None and not is_prefilled(item)}
    items = [
        item._replace(value=None) if item.key in changed and is_prefilled(item) else item
        for item in items
    ]
    values: dict[str, int | str] = {}
    once = []
    for item in items:
        with errors.about(item.source):
            if item.how == "set" and item.value is not None:
                first = values.setdefault(item.key, item.value)
                if first != item.value:
                    raise Mistake(say(_GIVEN_TWICE, trait=item.key, first=first, second=item.value))
            once.append(item)
    return once


def _is_specialty(character: Character, item: Item, typed: str) -> bool:
    """Say whether an entry in a Discipline's brackets is a specialty, and not a power.

    A Discipline gains no new specialty, but one that a sheet has can stay or be removed.
    """
    held = character.sheet.specialties.get(item.key, ())
    if typed.startswith("-"):
        return bool(held)
    return fold(typed) in map(fold, held) and not character.power_called(typed, None, item.key)


def _read_powers(
    character: Character, discipline: str, entries: list[str], errors: Errors
) -> Iterator[NamedPower]:
    """Yield the powers that are named in a Discipline's brackets, or refuse an unknown one."""
    has_primary = False
    for typed in entries:
        with errors.about(typed):
            if typed.startswith("-"):
                raise Mistake(say("To remove a power, use `/character forget`."))
            name, dots = _name_and_dots(typed)
            key = character.power_called(name, dots, discipline)
            if key is None:
                reason = phrase(
                    "The brackets after {discipline:name} are for its powers, and I know none "
                    "called {typed:quoted}. Use `/character learn` to see their names, or to add "
                    "one of your own."
                )
                raise Mistake(say(reason, discipline=discipline, typed=typed))
            is_path = character.power_called(name_of(key), None) is None  # no power needs a number
            if is_path and dots is None:
                if has_primary:
                    raise _needs_dots_error(key)
                has_primary = True
            yield NamedPower(key, dots)


def _name_and_dots(typed: str) -> tuple[str, int | None]:
    rated = _RATED.fullmatch(typed)
    if rated is None:
        return without_dots(typed), None
    return rated["name"], int(rated["number"]) if rated["number"] else len(rated["dots"])


def _needs_dots_error(path: str) -> Mistake:
    return Mistake(say("Give the dots of {path:name}, like `{path:name}=2`.", path=path))
