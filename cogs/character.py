"""Keeping characters."""

import discord
from discord.app_commands import Group, Range

from bot import roster, suggest
from bot.controls import control
from bot.options import Level, Name, PoolText, SheetText, Word
from bot.replies import Reply, aside
from bot.slash import slash
from bot.store import characters
from bot.table import Table
from bot.views.style import escape, notice
from rules.basics import limits
from rules.basics.language import listed
from rules.basics.refusals import Mistake
from rules.core.actions import Edit, Forget, Learn, Rename, Restore, Retire, Transfer
from rules.sheet.upkeep import good_name

group = Group(name="character", description="Make and keep your characters")


def owner(table: Table, player: discord.Member | None) -> int:
    if player and player.bot:
        raise Mistake("A bot cannot play a character. Choose a person.")
    return player.id if player else table.user


@slash("set", group)
async def set_traits(table: Table, traits: SheetText, character: Word | None = None) -> Reply:
    """Set any rating, tracker or condition.

    Args:
        traits: Like str=3, melee 2 (swords), hunger+1, torpor=no
    """
    return await roster.play(table, Edit(text=traits), character)


@slash(
    "learn",
    group,
    power=suggest.word("new power"),
    discipline=suggest.disciplines,
    pool=suggest.pool,
)
async def learn(
    table: Table,
    power: Name,
    discipline: Name = "",
    level: Level | None = None,
    cost: Range[int, 0, limits.ROUSE_CHECKS] | None = None,
    pool: PoolText | None = None,
    character: Word | None = None,
) -> Reply:
    """V5: learn a power, or change its numbers.

    Args:
        power: From the catalogue, or the name of your own
        discipline: For a power of your own
        level: For a power of your own
        cost: Rouse Checks, if not the usual
        pool: Its pool if not the usual, or none
    """
    action = Learn(power=power, discipline=discipline, level=level, cost=cost, pool=pool)
    return await roster.play(table, action, character)


@slash("forget", group, power=suggest.word("known power"))
async def forget(table: Table, power: Name, character: Word | None = None) -> Reply:
    """V5: take a power off the sheet.

    Args:
        power: Which one
    """
    return await roster.play(table, Forget(power=power), character)


@slash("use", group)
async def use(table: Table, character: Word) -> Reply:
    """Choose which character your commands are about.

    Args:
        character: Who to play in this channel
    """
    return await use_by_id(table, (await roster.find(table, character)).id)


@control("use")
async def use_by_id(table: Table, key: int) -> Reply:
    found, moment = await roster.by_id(table, key), table.interaction.id
    characters.choose(table.tx, table.chronicle.id, table.user, table.channel, found.id, moment)
    return aside("Character chosen", f"You are playing {found.name}.", tone="good")


@slash("list", group)
async def list_characters(table: Table) -> Reply:
    """The characters that you can play in this chronicle."""
    seats, current = await roster.playable(table, retired=None), await roster.current(table)
    if not seats:
        raise roster.nobody_yet(table)
    playing = [seat for seat in seats if not seat.retired]
    groups = {
        "Playing": [current.name] if current else [],
        "Yours": [seat.name for seat in playing if seat.player == table.user],
        "Other players'": [seat.name for seat in playing if seat.player not in (None, table.user)],
        "NPCs": [seat.name for seat in playing if seat.player is None],
        "Retired": [seat.name for seat in seats if seat.retired],
    }
    lines = (f"{heading}: {listed(names, most=30)}" for heading, names in groups.items() if names)
    return Reply([notice(f"Characters in {table.chronicle.name}", *lines)], private=True)


@slash("rename", group)
async def rename(table: Table, name: Name, character: Word | None = None) -> Reply:
    """Give a character a new name.

    Args:
        name: The new name
    """
    found, action = await roster.find(table, character), Rename(name=name)
    await roster.require_room(table, found.but(name=good_name(action.name)))
    return roster.perform(table, found, action)


@slash("retire", group)
async def retire(table: Table, character: Word | None = None) -> Reply:
    """Take a character out of play. Nothing is deleted."""
    return await roster.play(table, Retire(), character)


@slash("restore", group, character=suggest.retired)
async def restore(table: Table, character: Word | None = None) -> Reply:
    """Bring a retired character back.

    Args:
        character: Who, if you have retired more than one
    """
    seats = await roster.playable(table, retired=True)
    if not character and len(seats) != 1:
        names = listed((seat.name for seat in seats), "or")
        raise Mistake(f"Name the `character`: {names}." if seats else "Nobody of yours is retired.")
    found = await roster.find(table, character or seats[0].name, retired=None)
    await roster.require_room(table, found.but(retired=False))
    return roster.perform(table, found, Restore())


@slash("transfer", group)
async def transfer(
    table: Table,
    player: discord.Member | None = None,
    npc: bool = False,
    character: Word | None = None,
) -> Reply:
    """Hand a character to another player.

    Args:
        player: Who plays them from now on
        npc: Storyteller: make them an NPC instead
    """
    found = await roster.find(table, character)
    if npc == bool(player):
        raise Mistake("Choose either a `player`, or `npc: True`.")
    if npc:
        table.require_storyteller("make an NPC")
    action = Transfer(player=None if npc else owner(table, player))
    await roster.require_room(table, found.but(player=action.player))
    table.act(found, action)
    if player and (playing := await roster.newest(table, player.id, found.id)):
        roster.keep_playing(table, playing)
    return Reply(content=f"{escape(found.name)} now belongs to {player.mention}." if player else "")
