"""Taking back a change."""

from discord.ext import commands

from bot.interactions import boards
from bot.interactions.options import WhoOrGroup
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render.hunting import hunt_board
from bot.render.ledger import undo_offers
from bot.render.replies import Reply
from bot.services import approval, hunting, undo
from bot.store.ledger import Entry


class Undo(commands.Cog):
    @slash("undo")
    async def undo(self, request: Request, character: WhoOrGroup | None = None) -> Reply | None:
        """Take back a character's latest change. The dice stay on record.

        Args:
            character: Whose change. A Storyteller can leave it out to pick from a list
        """
        context = request.context
        if context.is_storyteller and not character:
            return undo_offers(await undo.on_offer(context))
        undone = await undo.undo_named(context, character)
        reopened = [await _follow_undo(request, entry) for entry in undone]
        return next(filter(None, reopened), None)

    @control(addresses.UndoEntry)
    async def undo_offered(self, request: Request, address: addresses.UndoEntry) -> Reply | None:
        return await _follow_undo(request, await undo.undo_offered(request.context, address.entry))


async def _follow_undo(request: Request, undone: Entry) -> Reply | None:
    """Close the post of an undone request for XP, or return the board of an undone drink's hunt."""
    context = request.context
    for post in await approval.forget_undone_posts(context, undone):
        boards.close_afterwards(request, post.channel, post.message)
    hunt = await hunting.reopen(context, undone)
    if hunt is None:
        return None
    board = hunt_board(context, request.screen, hunt)
    board.private = board.private or not context.may_tell_of(hunt.hunt.place)
    return board
