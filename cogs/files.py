"""Characters and chronicles as files."""

import asyncio

import discord

from bot import roster, telling
from bot.courier import DELIVERY_ERRORS
from bot.options import Name, Word
from bot.replies import Reply, aside
from bot.sheets import exports, reading
from bot.slash import slash
from bot.table import Table
from cogs import chronicle
from cogs.character import group, owner
from cogs.sheet import greeting, sheet_reply
from rules.actions import Import, Restore
from rules.editions import EDITIONS
from rules.refusals import Mistake
from rules.resolve import rehearse
from rules.text import fold, tidy


async def _read(file: discord.Attachment, name: str = "", **_: object) -> Import:
    reading.require_size(file.size, reading.LARGEST_EXPORT)
    try:
        data = await file.read()
    except DELIVERY_ERRORS:
        raise Mistake("Discord would not hand over that file. Upload it again.") from None
    return await asyncio.to_thread(reading.read, data, tidy(name))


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
    edition, name, player_id = table.edition, tidy(name), owner(table, player)
    action: Import = table.prepared
    if (theirs := EDITIONS[action.sheet.edition]) is not edition:
        raise Mistake(
            f"That is a {theirs.title} character, and this chronicle plays {edition.title}. "
            f"Upload it in a {theirs.title} chronicle's channel."
        )
    name = name or action.sheet.name
    seats = await roster.playable(table, retired=None)
    namesakes = (s.name for s in seats if s.player == player_id and fold(s.name) == fold(name))
    if character := character or next(namesakes, None):
        found = await roster.find(table, character, retired=None)
        if found.retired:  # as after undoing its first import
            await roster.require_room(table, found.but(retired=False))
            rehearse(action, found.but(retired=False), table.scene())
            found = table.act(found, Restore())
        updated = table.act(found, action)
        changes = [telling.embed_of(table, told) for told in table.gather(lambda e: e.private)]
        return sheet_reply(table, updated, *changes)
    if not name:
        raise Mistake("The character in that file has no name. Give one with the `name` option.")
    made = await roster.create(table, name, player_id, action.but(new=True))
    table.gather(lambda event: event.private)
    return await greeting(table, made, f"Imported from {action.source}", *action.remarks)


@slash("export", group)
async def export_character(table: Table, character: Word | None = None) -> Reply:
    """Download a character as JSON, to keep or to import elsewhere."""
    found = await roster.find(table, character, retired=None)
    reply = aside("Character exported", f"`/character import` reads {found.name} back in.")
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
