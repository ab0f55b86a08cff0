"""Making items plain, so that each sets one thing in that thing's own terms."""

from collections.abc import Collection, Iterator

from rules.basics.language import phrase, say
from rules.basics.refusals import Mistake
from rules.core.character import Character
from rules.reading.items import Item
from rules.reading.patterns import (
    english,
)

_BACKGROUND_DOTS = range(6)


def made_plain(character: Character, items: list[Item], prefilled: Collection[str]) -> list[Item]:
    """`prefilled` are the traits that a form opened with."""
    backgrounds = any(character.TRAITS.group_of(item.key).sort == "background" for item in items)
    plain = [part for item in items for part in _spelt_out(character, item, backgrounds)]
    return _each_once(character, plain, prefilled)


def _spelt_out(character: Character, item: Item, beside_backgrounds: bool) -> Iterator[Item]:
    setting, harms = character.setting(item.key), _harms(character, item.key)
    plain = item._replace(out_of=None, wounds=None)
    is_fraction = item.how == "set" and item.out_of is not None
    if setting and setting.left and is_fraction:  # Willpower 3/5
        yield plain._replace(value=item.out_of)
        yield plain._replace(key=setting.left)
    elif item.wounds is not None or (harms and is_fraction and item.out_of == item.value):
        wounds, has_size = item.wounds or {}, item.value is not None
        if not harms or wounds.keys() - harms.keys() or (has_size and not setting):
            reason = phrase("{text:quoted} is the other edition's. Leave it out.")
            raise Mistake(say(reason, text=item.source))
        if has_size:
            yield plain
        for harm, tracker in harms.items():
            yield plain._replace(key=tracker, value=wounds.get(harm, 0))
    elif (dots := _generation_dots(item, beside_backgrounds)) is not None:
        yield plain._replace(value=character.generation_bought(dots), how="set")
    else:
        yield item


def _harms(character: Character, key: str) -> dict[str, str]:
    """The tracker for each harm, if a track goes by the same name as this key."""
    tracks = {english(track): harms for track, harms in character.WOUNDS.items()}
    return tracks.get(english(key), {})


def _generation_dots(item: Item, beside_backgrounds: bool) -> int | None:
    """`Generation 3` among Backgrounds is dots. Nobody plays the third generation."""
    if item.key != "generation" or item.option:
        return None
    if not isinstance(item.value, int) or item.how not in ("set", "dash"):
        return None
    dots = abs(item.value)
    if item.background and dots in _BACKGROUND_DOTS:
        return dots
    return dots if beside_backgrounds and item.how == "set" and dots <= 3 else None


def _each_once(character: Character, items: list[Item], prefilled: Collection[str]) -> list[Item]:
    """Two values for one name are refused, unless one is the line that a form opened with."""

    def is_prefilled(item: Item) -> bool:
        unchanged = item.how == "set" and item.value == character.rating(item.key)
        return unchanged and item.key in prefilled

    changed = {item.key for item in items if item.value is not None and not is_prefilled(item)}
    items = [
        item._replace(value=None) if item.key in changed and is_prefilled(item) else item
        for item in items
    ]
    values: dict[str, int | str] = {}
    for item in items:
        if item.how != "set" or item.value is None:
            continue
        first = values.setdefault(item.key, item.value)
        if first != item.value:
            reason = phrase("{trait:name} is given as both {first} and {second}. Give it once.")
            raise Mistake(say(reason, trait=item.key, first=first, second=item.value))
    return items
