"""Making NPCs."""

from functools import partial

import discord
from discord.ext import commands

from bot.books import arrivals, rights
from bot.gateway.options import ClanName, Generation, Name, SheetText
from bot.gateway.request import Request
from bot.gateway.slash import slash
from bot.gateway.uploads import import_sheet, read_upload
from bot.views.characters import sheets
from bot.views.replies import Reply
from rules.basics.language import say
from rules.core.parts import Kind


class Npcs(
    commands.GroupCog, name="npc", description="Storyteller: characters whose ratings stay hidden"
):
    @slash("create")
    async def create_npc(
        self,
        request: Request,
        name: Name,
        traits: SheetText = "",
        kind: Kind | None = None,
        clan: ClanName = "",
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
        action = arrivals.creation(name, kind, clan, generation, traits, None)
        return sheets.created(
            request.books, request.screen, await arrivals.make(request.books, action)
        )

    @slash("import", partial(read_upload, as_npc=True))
    async def import_npc(
        self, request: Request, file: discord.Attachment, name: Name = ""
    ) -> Reply:
        """Bring in an NPC from Progeny, Foundry or Nightledger, or update the one of that name.

        Args:
            file: The JSON export
            name: A name, if not the one in the file
        """
        rights.require_storyteller(request.books, say("Only a Storyteller can import an NPC."))
        return await import_sheet(request, name, None, None)
