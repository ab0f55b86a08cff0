"""Characters and chronicles as files."""

import asyncio
from functools import partial

import discord

from bot import roster, telling
from bot.courier import DELIVERY_ERRORS
from bot.files import exports, reading
from bot.options import Name, Word
from bot.replies import Reply, aside
from bot.slash import slash
from bot.table import Table
from cogs import chronicle
from cogs.character import group, owner
from cogs.sheet import greeting, npc, sheet_reply
from rules.basics.refusals import Mistake
from rules.basics.text import fold
from rules.basics.tidying import tidy
from rules.core.actions import Import, Restore
from rules.core.character import Character
from rules.core.resolve import rehearse
from rules.editions import EDITIONS


async def _read(
    file: discord.Attachment, name: str = "", *, as_npc: bool = False, **_: object
) -> Import:
    reading.require_size(file.size, reading.LARGEST_EXPORT)
    try:
        data = await file.read()
    except DELIVERY_ERRORS:
        raise Mistake("Discord would not hand over that file. Upload it again.") from None
    return await asyncio.to_thread(reading.read, data, tidy(name), npc=as_npc)


@slash("import", group, _read)
async def import_character(
    table: Table,
    file: discord.Attachment,
    name: Name = "",
    player: discord.Member | None = None,
    character: Word | None = None,
) -> Reply:
    """Bring in a character from Progeny, Foundry or Nightledger.

    Args:
        file: The JSON export
        name: A name, if not the one in the file
        player: Storyteller: whose character it is, if not yours
        character: Update this character. By default, yours of the same name
    """
    return await _bring_in(table, tidy(name), owner(table, player), character)


@slash("import", npc, partial(_read, as_npc=True))
async def import_npc(table: Table, file: discord.Attachment, name: Name = "") -> Reply:
    """Bring in an NPC from Progeny, Foundry or Nightledger, or update the one of that name.

    Args:
        file: The JSON export
        name: A name, if not the one in the file
    """
    table.require_storyteller("import an NPC")
    return await _bring_in(table, tidy(name), None, None)


async def _bring_in(table: Table, name: str, player: int | None, character: str | None) -> Reply:
    edition = table.edition
    action: Import = table.prepared
    if (theirs := EDITIONS[action.sheet.edition]) is not edition:
        raise Mistake(
            f"That is a {theirs.title} character, and this chronicle plays {edition.title}. "
            f"Upload it in a {theirs.title} chronicle's channel."
        )
    name = name or action.sheet.name
    seats = await roster.playable(table, retired=None)
    namesakes = (s.name for s in seats if s.player == player and fold(s.name) == fold(name))
    if character := character or next(namesakes, None):
        found = await roster.find(table, character, retired=None)
        _require_legal(action.sheet, found.player)
        if found.retired:  # as after undoing its first import
            await roster.require_room(table, found.but(retired=False))
            rehearse(action, found.but(retired=False), table.scene())
            found = table.act(found, Restore())
        updated = table.act(found, action)
        changes = [telling.embed_of(table, told) for told in table.gather(lambda e: e.private)]
        return sheet_reply(table, updated, *changes)
    if not name:
        raise Mistake("The character in that file has no name. Give one with the `name` option.")
    _require_legal(action.sheet, player)
    made = await roster.create(table, name, player, action.but(new=True))
    table.gather(lambda event: event.private)
    return await greeting(table, made, f"Imported from {action.source}", *action.remarks)


def _require_legal(sheet: Character, player: int | None) -> None:
    """A sheet that only an NPC may have, such as an elder's, is refused with the way out."""
    sheet.but(player=None).fitted()
    try:
        sheet.but(player=player).fitted()
    except Mistake as mistake:
        raise Mistake(f"{mistake.reason} A Storyteller can use `/npc import` instead.") from None


@slash("export", group)
async def export_character(table: Table, character: Word | None = None) -> Reply:
    """Download a character as JSON, to keep or to import elsewhere."""
    found = await roster.find(table, character, retired=None)
    command = "/npc import" if found.is_npc else "/character import"
    reply = aside("Character exported", f"`{command}` reads {found.name} back in.")
    reply.file = lambda: asyncio.to_thread(exports.character_file, found)
    return reply


@slash("export", chronicle.group)
async def export_chronicle(table: Table) -> Reply:
    """Download every sheet and the whole ledger as JSON."""
    table.require_storyteller("export the chronicle")
    path, most = table.tx.database.path, table.interaction.filesize_limit
    reply = aside("Chronicle exported", "It holds NPCs and secret rolls, so share it with care.")
    reply.file = lambda: asyncio.to_thread(exports.chronicle_file, path, table.chronicle, most)
    return reply
