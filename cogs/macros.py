"""Saved rolls."""

from collections.abc import Iterable

from discord.app_commands import Group

from bot import roster, suggest
from bot.controls import control
from bot.options import Difficulty, Name, Note, PoolText, Word
from bot.pages import paged
from bot.replies import Reply
from bot.slash import slash
from bot.table import Table
from bot.views.style import notice
from rules.basics.names import Names
from rules.core.actions import DeleteMacro, Roll, SaveMacro
from rules.sheet.macros import describe

group = Group(name="macro", description="Saved rolls, which follow your sheet")


@slash(
    "save", group, pool=suggest.pool, power=suggest.word("known power"), surge=suggest.word("surge")
)
async def save(
    table: Table,
    name: Name,
    pool: PoolText = "",
    power: Word = "",
    difficulty: Difficulty | None = None,
    surge: Word = "",
    note: Note = "",
    character: Word | None = None,
) -> Reply:
    """Save a roll or a power under a name that works in any pool.

    Args:
        name: Like attack
        pool: Like dex + melee.swords
        power: V5: a power to pay for with it
        difficulty: Its usual difficulty
        surge: V5: the Attribute to Surge every time
        note: What the roll is for
    """
    roll = Roll(pool=pool, power=power, difficulty=difficulty, surge=surge, note=note)
    return await roster.play(table, SaveMacro(name=name, roll=roll), character)


@slash("list", group)
async def list_macros(table: Table, character: Word | None = None) -> Reply:
    """Your saved rolls."""
    return await macros_page(table, (await roster.find(table, character)).id, 0, 0)


@control("macros")
async def macros_page(table: Table, key: int, _: int, part: int) -> Reply:
    found = await roster.by_id(table, key)
    lines = [f"{name}: {describe(macro)}" for name, macro in found.macros.items()]
    embed = notice("Macros", *lines or [f"{found.name} has none. `/macro save` makes one."])
    reply = paged(table, embed, f"macros:{key}", part)
    reply.replaces = bool(table.interaction.message)
    return reply


async def _macros(table: Table, typed: str) -> Iterable[str]:
    return Names((await suggest.subject(table)).macros).suggest(typed)


@slash("delete", group, name=_macros)
async def delete(table: Table, name: Name, character: Word | None = None) -> Reply:
    """Delete a saved roll.

    Args:
        name: Which one
    """
    return await roster.play(table, DeleteMacro(name=name), character)
