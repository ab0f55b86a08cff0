"""A sheet, and making a new one."""

import discord
from discord.app_commands import Group

from bot import roster, suggest
from bot.controls import control
from bot.options import Generation, Name, SheetText, Word
from bot.pages import paged
from bot.replies import Button, Reply
from bot.slash import slash
from bot.store import characters
from bot.table import Table
from bot.views.sheet import sheet_embed
from bot.views.style import card, escape
from cogs.character import group, owner
from rules.basics.refusals import Mistake
from rules.core.actions import Create
from rules.core.character import Character, Kind

npc = Group(name="npc", description="Storyteller: characters whose ratings stay hidden")


@slash("sheet")
async def sheet(table: Table, share: bool = False, character: Word | None = None) -> Reply:
    """See your character sheet.

    Args:
        share: Show it to the whole channel
    """
    found = await roster.find(table, character, retired=None)
    if not share:
        return sheet_reply(table, found)
    return _shared(table, found, 0)


@control("sheet")
async def sheet_page(table: Table, key: int, audience: str, _: int, part: int) -> Reply:
    """Only its player turns a shared sheet's pages, since it may have changed in private."""
    found = await roster.by_id(table, key)
    reply = (
        _shared(table, found, part) if audience == "all" else sheet_reply(table, found, part=part)
    )
    reply.replaces = True
    return reply


def _shared(table: Table, character: Character, part: int) -> Reply:
    if character.is_npc:
        raise Mistake("An NPC's sheet stays hidden. Look at it without `share`.")
    embed = sheet_embed(character, table.scene(), lambda secret: secret is None)
    reply = paged(table, embed, f"sheet:{character.id}:all", part)
    reply.private = False
    return reply


def sheet_reply(table: Table, character: Character, *after: discord.Embed, part: int = 0) -> Reply:
    embed = sheet_embed(character, table.scene(), table.may_know)
    reply = paged(table, embed, f"sheet:{character.id}:own", part)
    reply.embeds += after
    reply.controls = [*reply.controls, *_edit_button(character)]
    return reply


def _edit_button(character: Character) -> list[list[Button]]:
    return [] if character.retired else [[Button("Edit", f"form:{character.id}")]]


@slash("create", group, clan=suggest.clans)
async def create(
    table: Table,
    name: Name,
    kind: Kind | None = None,
    clan: Name = "",
    generation: Generation | None = None,
    traits: SheetText = "",
    player: discord.Member | None = None,
) -> Reply:
    """Make a character. A name is enough to start.

    Args:
        name: What they are called
        kind: A vampire, unless you say otherwise
        clan: Their clan or bloodline
        generation: In V20 it sets the Blood Pool
        traits: Like str=3 dex=2 melee=3 (swords)
        player: Storyteller: whose character it is, if not yours
    """
    return await welcome(
        table, _creation(name, kind, clan, generation, traits, owner(table, player))
    )


@slash("create", npc, clan=suggest.clans)
async def create_npc(
    table: Table,
    name: Name,
    traits: SheetText = "",
    kind: Kind | None = None,
    clan: Name = "",
    generation: Generation | None = None,
) -> Reply:
    """Make an NPC in one line. Play it with the character option of any command.

    Args:
        name: What they are called
        traits: Like str=4 brawl=3 potence=2 hunger=3
        kind: A vampire, unless you say otherwise
        clan: Their clan or bloodline
        generation: In V20, 4th to 15th
    """
    return await welcome(table, _creation(name, kind, clan, generation, traits, None))


def _creation(
    name: str, kind: Kind | None, clan: str, generation: int | None, text: str, player: int | None
) -> Create:
    given = {"Clan": clan, "Generation": str(generation or "")}
    values = {setting: value for setting, value in given.items() if value}
    return Create(name=name, kind=kind, values=values, text=text, player=player)


async def welcome(table: Table, action: Create) -> Reply:
    character = await roster.create(table, action.name, action.player, action)
    own = table.gather(lambda event: event.private)
    remarks = [line for told in own for line in told.event.text]
    return await greeting(table, character, "Character created", *remarks)


async def greeting(table: Table, character: Character, title: str, *remarks: str) -> Reply:
    """A new character's sheet, and what to do next."""
    current = await roster.current(table, besides=character.id)
    chosen = await characters.choices(table.tx, table.chronicle.id, table.user)
    plays_it = character.player == table.user and not (current and current.id in chosen.values())
    older = await roster.newest(table, character.player, character.id) if character.player else None
    if older and older.is_vampire and not character.is_vampire:  # a servant takes nobody's place
        roster.keep_playing(table, older)
        plays_it = False
    how = "Roll with `/roll dex + athletics`."
    if plays_it and current:
        how = escape(
            f"You are now playing {character.name}. "
            f"`/character use` switches back to {current.name}."
        )
    if not plays_it:
        still = f"You are still playing {escape(current.name)}. " if current else ""
        how = f"{still}Press **Play** to switch, or use the `character` option."
    steps = card(title, [*map(escape, remarks), how, "**Edit** fills in the sheet."], "good")
    reply = sheet_reply(table, character, steps)
    if not plays_it:
        edit = [button for row in _edit_button(character) for button in row]
        reply.controls = [*reply.controls[:-1], [*edit, Button("Play", f"use:{character.id}")]]
    return reply
