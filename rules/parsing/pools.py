"""Reading a pool as players type it: `dex + melee.swords - 1 vs 3 # a note`."""

import re

from cachetools import FIFOCache

from rules.model.actions import Roll
from rules.model.character import Character
from rules.model.pool import Pool
from rules.parsing.pool_terms import (
    AT_SIGN,
    END_OF_NAME,
    LAST_COUNT,
    LAST_TERM,
    NAME,
    ONE_SPEND,
    PoolReader,
    has_v20_words,
    merits_in_pools,
    names_in_pools,
    suggest_v20_words,
)
from rules.text import limits
from rules.text.common_refusals import NO_SUCH_POWER, POWER_NAME_TOO_LONG
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import check_length, fold, straighten

_LONG_ATTRIBUTE = phrase("An Attribute's name can be {most} characters long, and this has {count}.")
_LONG_NOTE = phrase("A note can be {most} characters long, and this has {count}.")

# Players roll the same few pools all night. This gains 5% of the rolls a second in the benchmark.
_already_read: FIFOCache[tuple[str, int | None, Names], Pool] = FIFOCache(1024)


class NeedsSheet(Mistake):
    """The pool names a trait, and there is no character to read it from."""


def read_pool(text: str, character: Character, difficulty: int | None = None) -> Pool:
    """Return the pool that the text asks for, or refuse it.

    `difficulty` is one that was given apart from the text, as in a command's option.
    """
    reader = PoolReader(type(character), character)
    key = text, difficulty, reader.names
    pool = _already_read.get(key)
    if pool is None:
        pool = reader.pool(text, difficulty)
        if not reader.used_the_sheet:
            _already_read[key] = pool
    return pool


def read_roll(action: Roll, character: Character) -> Pool:
    """Return the pool that a roll asks for, from its text and its options together."""
    pool = read_pool(action.pool, character, action.difficulty)
    if action.power and pool.power:
        raise Mistake(say("That macro has a power of its own. Use it with `/roll`."))
    if action.power and pool.checks:
        raise Mistake(say(ONE_SPEND))
    return _with_options(pool, action)


def read_numbers(action: Roll, shape: type[Character]) -> Pool:
    """Return the pool of a roll that has no character, or raise NeedsSheet if it needs one."""
    pool = PoolReader(shape).pool(action.pool, action.difficulty)
    if pool.terms or action.power:
        raise NeedsSheet(say("That pool needs a sheet."))
    return _with_options(pool, action)


def says_no_roll(action: Roll) -> bool:
    """Say whether a power is used with `none` as its pool, so that no dice are rolled."""
    return bool(action.power) and fold(action.pool) == "none"


def macros_in(text: str, character: Character) -> list[str]:
    """Return the names of the macros that a pool's text uses."""
    reader = PoolReader(type(character), character)
    reader.read(text)
    return reader.macros


def split_power(text: str, character: Character, powers: Names) -> tuple[str, str]:
    """Split text such as `compel + 2` into the power's key and the rest of the pool.

    The key is "" if the text does not begin with a power.
    """
    straight = _straighten_if_short(text) or ""
    names = names_in_pools(character)
    for end in reversed([match.start() for match in END_OF_NAME.finditer(straight)]):
        typed = straight[:end].strip()
        rest = straight[end:].strip()
        if re.search("[+#@]|-$", typed):  # folding would drop the sign
            continue
        # A whole name wins over a beginning, and the sheet's own names win a tie.
        taken = names.exact(typed) or (names.matches(typed) and not powers.exact(typed))
        if powers.matches(typed) and not taken:
            power = powers.find(typed, NO_SUCH_POWER)
            return power, f"vs {rest}" if rest[:1].isdecimal() else rest
    return "", text


def has_at_sign(text: str) -> bool:
    """Say whether the text gives a difficulty in V20's way, as in `7@6`."""
    return AT_SIGN.match(text) is not None


def is_one_name(text: str) -> bool:
    """Say whether a pool would read this as one name, as it must a macro's or a trait's."""
    name = _straighten_if_short(text)
    return name is not None and NAME.fullmatch(name) is not None


def complete_pool(text: str, character: Character) -> list[str]:
    """Return the text with its last term completed in each possible way, for autocomplete."""
    straight = _straighten_if_short(text)
    if has_v20_words(type(character)) and (counted := LAST_COUNT.fullmatch(straight or "")):
        return [f"{counted['done']} auto"]
    typing = None if straight is None else LAST_TERM.fullmatch(straight)
    if typing is None:
        return []
    done, term = typing["done"], typing["term"]
    names = character.pool_names().plus(character.POOL_WORDS if done else ())
    held = {name_of(trait): each for trait, each in character.sheet.specialties.items()}
    trait, *begun = re.split(r"[.(]", term, maxsplit=1)
    if begun:
        return [
            f"{done}{name} ({specialty})"
            for name in map(names.label, names.matches(trait))
            for specialty in Names(held.get(name, ())).suggest(begun[0])
        ]
    found = [*names.suggest(term), *(suggest_v20_words(term, type(character)) if done else ())]
    found += filter(is_one_name, merits_in_pools(character).suggest(term))
    if not term.strip():  # the likeliest first: macros to begin with, rated Skills after that
        rated = [name_of(t) for t in character.sheet.traits if character.sort_of(t) != "attribute"]
        found = list(dict.fromkeys([*(rated if done else character.macros), *found]))
    return [
        f"{done}{name}{ending}"
        for name in found
        for ending in ("", *(f" ({specialty})" for specialty in held.get(name, ())))
    ]


def _with_options(pool: Pool, action: Roll) -> Pool:
    options = {
        "surge": check_length(action.surge, limits.NAME_LENGTH, _LONG_ATTRIBUTE),
        "willpower": action.willpower,
        "note": check_length(action.note, limits.NOTE_LENGTH, _LONG_NOTE),
        "power": check_length(action.power, limits.NAME_LENGTH, POWER_NAME_TOO_LONG),
        "checks": action.checks,
        "potency_reroll": action.potency_reroll,
    }
    given = {option: value for option, value in options.items() if value}
    return pool.but(**given) if given else pool


def _straighten_if_short(text: str) -> str | None:
    """Return the text straightened, or None if it is too long to be a pool."""
    straight = straighten(text[: limits.POOL_LENGTH + 1])
    return straight if max(len(text), len(straight)) <= limits.POOL_LENGTH else None
