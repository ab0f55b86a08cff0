"""Saved rolls. A macro stores the names of its traits, so it follows changes to the sheet."""

from collections import Counter
from typing import TypeVar

from rules.model.actions import Action, Roll, Words
from rules.model.character import Character
from rules.model.edition import Edition
from rules.model.events import Audience
from rules.model.play import C, Play
from rules.model.pool import MOST_BASES, Pool, require_dice
from rules.parsing.pool_terms import check_automatic, current_macro, names_in_pools
from rules.parsing.pools import is_one_name, macros_in, says_no_roll
from rules.shared.ratings import sheet_names
from rules.text import limits
from rules.text.language import phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake
from rules.text.typed import check_length, require_at_most

T = TypeVar("T")

# What a macro takes from one that it builds on, unless it has its own.
_INHERITED = (
    "difficulty",
    "surge",
    "willpower",
    "specialty",
    "note",
    "power",
    "checks",
    "potency_reroll",
    "extends",
    "no_botch",
    "split",
    "extra_action",
)


class SaveMacro(Action):
    ID, CLOSES_ROLL = "save_macro", False
    name: Words
    roll: Roll


class DeleteMacro(Action):
    ID, CLOSES_ROLL = "delete_macro", False
    name: Words


def save(edition: Edition[C], play: Play[C], action: SaveMacro) -> None:
    """Save a macro. If it replaces one, update the macros that build on that."""
    before = play.character
    name = action.name
    replaced = Names(before.macros).exact(name)
    macros = _macros_except(before, replaced)
    in_pools = names_in_pools(before.but(macros=macros))
    _require_free(name, in_pools, sheet_names(before))
    pool = edition.read_roll(action.roll, before)
    if pool.hunger is not None:
        raise Mistake(say("A macro takes Hunger from the sheet. Write the difficulty with `vs`."))
    has_a_discipline = "discipline" in map(before.sort_of, pool.traits)
    if pool.potency_reroll and (pool.power or not pool.checks or not has_a_discipline):
        reason = phrase(
            "`reroll` works only with `checks` and a Discipline in the pool. Leave it out for a "
            "`power`, which gets its reroll anyway."
        )
        raise Mistake(say(reason))
    if len(surged := before.TRAITS.names_of_sort("attribute").matches(pool.surge)) == 1:
        pool = pool.but(surge=surged[0])
    pool = _with_bases(pool, _find_bases(before, action.roll, replaced))

    followers = tuple(other for other, macro in macros.items() if replaced in macro.builds_on)
    if replaced:
        macros |= {other: _rebuild(before, other, replaced, name, pool) for other in followers}
    macros[name] = pool
    too_many = phrase("The limit is {most} macros. Remove one first.")
    require_at_most(macros, limits.MACROS, too_many)
    play.change(macros=macros)

    play.remark("macro_is", macro=name, pool=current_macro(play.character, name))
    if replaced:
        play.remark("macro_replaces", macro=replaced, pool=current_macro(before, replaced))
    if followers:
        play.remark("macros_follow", macros=followers)
    if len(hidden := in_pools.matches(name)) == 1:
        play.remark("macro_hides", macro=name, hidden=hidden[0])
    play.remark("how_to_roll_macro", macro=name)
    play.note("macro_saved", Audience.OWNER)


def delete(play: Play[Character], action: DeleteMacro) -> None:
    """Delete a macro. Those that build on it still roll what it gave them."""
    unknown = phrase("There is no macro called {typed:quoted}.")
    way_out = phrase("`/macro list` shows them.")
    name = Names(play.character.macros).find(action.name, unknown, way_out)
    macros = {
        other: macro.but(builds_on=[base for base in macro.builds_on if base != name])
        for other, macro in _macros_except(play.character, name).items()
    }
    play.change(macros=macros)
    play.note("macro_deleted", Audience.OWNER, macro=name)


def _require_free(name: str, *taken: Names) -> None:
    """Refuse a name that a pool could not read, or that already means something."""
    too_long = phrase("A macro's name can be {most} characters long, and this has {count}.")
    if not is_one_name(check_length(name, limits.NAME_LENGTH, too_long)):
        reason = phrase("{name:quoted} would not work in a pool. Use plain words, like `attack`.")
        raise Mistake(say(reason, name=name))
    for names in taken:
        if key := names.exact(name):
            reason = phrase("{name:quoted} already means {meaning}. Choose another name.")
            raise Mistake(say(reason, name=name, meaning=names.label(key)))


def _macros_except(character: Character, name: str | None) -> dict[str, Pool]:
    return {other: pool for other, pool in character.macros.items() if other != name}


def _find_bases(character: Character, roll: Roll, replaced: str | None) -> list[str]:
    """Return the macros that a roll builds on, except any that lead back to the one replaced."""
    if says_no_roll(roll):
        return []
    used = macros_in(roll.pool, character)
    every = [base for name in used for base in (name, *character.macros[name].builds_on)]
    independent = {
        name
        for name, macro in _macros_except(character, replaced).items()
        if replaced not in macro.builds_on
    }
    return [name for name in every if name in independent]


def _with_bases(macro: Pool, bases: list[str]) -> Pool:
    if len(bases) > MOST_BASES:
        reason = phrase("A macro can build on {most} others at most. Write its pool out.")
        raise Mistake(say(reason, most=MOST_BASES))
    return macro.but(builds_on=bases)


def _rebuild(character: Character, follower: str, replaced: str, name: str, new: Pool) -> Pool:
    """Return the macro `follower`, with what `replaced` gave it exchanged for what `new` gives."""
    macro, old = current_macro(character, follower), current_macro(character, replaced)
    if new.power and macro.power not in (old.power, new.power):
        reason = phrase(
            "The macro {follower} builds on {macro} and already has a power, and a roll can use "
            "only one. Save this under another name."
        )
        raise Mistake(say(reason, follower=follower, macro=replaced))
    has_own_power = macro.power not in (old.power, new.power)
    if (new.checks and has_own_power) or (new.power and macro.checks != old.checks):
        reason = phrase(
            "The macro {follower} builds on {macro}, and would have both a power and Rouse Checks "
            "of its own. Save this under another name."
        )
        raise Mistake(say(reason, follower=follower, macro=replaced))
    times = macro.builds_on.count(replaced)
    own_terms = _subtract(macro.terms, old.terms * times)
    terms = [*new.terms * times, *own_terms]
    modifier = macro.modifier + (new.modifier - old.modifier) * times
    successes = max(0, macro.automatic + (new.automatic - old.automatic) * times)
    require_dice(len(terms))
    require_dice(modifier)
    bases = _subtract(macro.builds_on, (replaced, *old.builds_on) * times)
    inherited = {
        field: getattr(new, field)
        for field in _INHERITED
        if getattr(macro, field) == getattr(old, field)
    }
    macro = macro.but(
        terms=terms, modifier=modifier, automatic=check_automatic(successes), **inherited
    )
    return _with_bases(macro, [*(name, *new.builds_on) * times, *bases])


def _subtract(things: tuple[T, ...], taken: tuple[T, ...]) -> list[T]:
    """Return the things that are left when each of `taken` is removed once."""
    return list((Counter(things) - Counter(taken)).elements())
