"""Saved rolls. A macro keeps the names of its traits, so it follows the sheet."""

from collections.abc import Callable

from rules import limits
from rules.actions import DeleteMacro, Roll, SaveMacro
from rules.character import Character
from rules.editing import sheet_names
from rules.names import Names
from rules.play import C, Play
from rules.pool import Pool
from rules.pool_text import is_one_name
from rules.refusals import Mistake
from rules.text import limited, quoted, require_at_most


def save(play: Play[C], action: SaveMacro, vet: Callable[[Roll, C], Pool]) -> None:
    character, name = play.character, limited(action.name, limits.NAME_LENGTH, "A macro's name")
    if not is_one_name(name):
        raise Mistake(f"{quoted(name)} would not work in a pool. Use plain words, like `attack`.")
    if taken := character.ROLLABLE.exact(name) or sheet_names(character).exact(name):
        raise Mistake(f"{quoted(name)} already means {taken}. Choose another name.")
    pool = vet(action.roll, character)
    if pool.hunger is not None:
        raise Mistake("A macro takes Hunger from the sheet. Write the difficulty with `vs`.")
    macros = _without(character, Names(character.macros).exact(name)) | {name: pool}
    require_at_most(macros, limits.MACROS, "macros")
    play.change(macros=macros)
    how = f"Roll it with `/roll {name}`, or `/roll {name} + 2`."
    play.note("Macro saved", f"{name}: {describe(pool)}", how, private=True)


def delete(play: Play[Character], action: DeleteMacro) -> None:
    name = Names(play.character.macros).find(action.name, "macro", "`/macro list` shows them.")
    play.change(macros=_without(play.character, name))
    play.note("Macro deleted", name, private=True)


def describe(macro: Pool) -> str:
    versus = f"vs {macro.difficulty}" if macro.difficulty else ""
    note = f"# {macro.note}" if macro.note else ""
    power = macro.power + ":" * bool(macro.text and not macro.extends) if macro.power else ""
    return " ".join(filter(None, (power, macro.text, versus, note)))


def _without(character: Character, name: str | None) -> dict[str, Pool]:
    return {other: pool for other, pool in character.macros.items() if other != name}
