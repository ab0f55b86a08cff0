"""Saved rolls. A macro keeps the names of its traits, so it follows the sheet."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from rules.basics import limits
from rules.basics.language import listed, quoted
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.basics.text import limited, require_at_most
from rules.core.actions import DeleteMacro, Roll, SaveMacro
from rules.core.character import Character
from rules.core.play import C, Play
from rules.core.pool import MOST_BASES, Pool, require_dice
from rules.reading.pool_text import is_one_name, macro_now, macros_in, names_in_pools, says_no_roll
from rules.sheet.editing import sheet_names

T = TypeVar("T")

# What a macro takes from one that it builds on, unless it has its own.
_INHERITED = ("difficulty", "surge", "willpower", "specialty", "note", "power", "checks", "extends")


def save(play: Play[C], action: SaveMacro, vet: Callable[[Roll, C], Pool]) -> None:
    before, name = play.character, limited(action.name, limits.NAME_LENGTH, "A macro's name")
    replaced = Names(before.macros).exact(name)
    others = _without(before, replaced)
    names = names_in_pools(before.but(macros=others))
    if not is_one_name(name):
        raise Mistake(f"{quoted(name)} would not work in a pool. Use plain words, like `attack`.")
    if taken := names.exact(name) or sheet_names(before).exact(name):
        raise Mistake(f"{quoted(name)} already means {taken}. Choose another name.")
    pool = vet(action.roll, before)
    if pool.hunger is not None:
        raise Mistake("A macro takes Hunger from the sheet. Write the difficulty with `vs`.")
    pool = _built_on(pool, _foundations(before, action.roll, replaced))

    followers = [other for other, macro in others.items() if replaced in macro.builds_on]
    if replaced:
        others |= {other: _rebuilt(before, other, replaced, name, pool) for other in followers}
    macros = others | {name: pool}
    require_at_most(macros, limits.MACROS, "macros")
    play.change(macros=macros)

    lines = [line(play.character, name)]
    if replaced:
        lines.append(f"It replaces {line(before, replaced)}")
    if followers:
        lines.append(f"Macros that build on it have changed with it: {listed(followers)}.")
    if len(hidden := names.matches(name)) == 1:
        lines.append(f"In a pool, `{name}` now means this macro. For {hidden[0]}, type more of it.")
    lines.append(f"Roll it with `/roll {name}`.")
    play.note("Macro saved", *lines, private=True)


def delete(play: Play[Character], action: DeleteMacro) -> None:
    """Macros that build on it keep what it gave them."""
    name = Names(play.character.macros).find(action.name, "macro", "`/macro list` shows them.")
    macros = {
        other: macro.but(builds_on=[base for base in macro.builds_on if base != name])
        for other, macro in _without(play.character, name).items()
    }
    play.change(macros=macros)
    play.note("Macro deleted", name, private=True)


def line(character: Character, name: str) -> str:
    """A macro as it would roll now."""
    return f"{name}: {describe(macro_now(character, name))}"


def describe(macro: Pool) -> str:
    versus = f"vs {macro.difficulty}" if macro.difficulty else ""
    note = f"# {macro.note}" if macro.note else ""
    power = f"{macro.power}:" if macro.power and macro.text and not macro.extends else macro.power
    return " ".join(filter(None, (power, macro.text, versus, note)))


def _without(character: Character, name: str | None) -> dict[str, Pool]:
    return {other: pool for other, pool in character.macros.items() if other != name}


def _foundations(character: Character, roll: Roll, replaced: str | None) -> list[str]:
    """The macros that a roll builds on, but for any that would lead back to the one replaced."""
    if says_no_roll(roll):
        return []
    used = macros_in(roll.pool, character)
    every = [base for name in used for base in (name, *character.macros[name].builds_on)]
    independent = {
        name
        for name, macro in _without(character, replaced).items()
        if replaced not in macro.builds_on
    }
    return [name for name in every if name in independent]


def _built_on(macro: Pool, bases: list[str]) -> Pool:
    if len(bases) > MOST_BASES:
        raise Mistake(f"A macro can build on {MOST_BASES} others at most. Write its pool out.")
    return macro.but(builds_on=bases)


def _rebuilt(character: Character, follower: str, replaced: str, name: str, new: Pool) -> Pool:
    """A macro with what `replaced` gave it taken out, and what `new` gives put in."""
    macro, old = macro_now(character, follower), macro_now(character, replaced)
    if new.power and macro.power not in (old.power, new.power):
        raise Mistake(
            f"{follower} builds on {replaced} and has a power of its own, and one roll can use "
            "one power. Choose another name."
        )
    times = macro.builds_on.count(replaced)
    own_terms = _less(macro.terms, old.terms * times)
    terms = [*new.terms * times, *own_terms]
    modifier = macro.modifier + (new.modifier - old.modifier) * times
    require_dice(len(terms))
    require_dice(modifier)
    bases = _less(macro.builds_on, (replaced, *old.builds_on) * times)
    inherited = {
        field: getattr(new, field)
        for field in _INHERITED
        if getattr(macro, field) == getattr(old, field)
    }
    macro = macro.but(terms=terms, modifier=modifier, **inherited)
    return _built_on(macro, [*(name, *new.builds_on) * times, *bases])


def _less(things: tuple[T, ...], taken: tuple[T, ...]) -> list[T]:
    return list((Counter(things) - Counter(taken)).elements())
