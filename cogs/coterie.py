"""The Storyteller's board."""

from bot.controls import control
from bot.pages import paged
from bot.replies import Reply
from bot.slash import slash
from bot.store import characters
from bot.table import Table
from bot.views.boards import coterie_embed

CHARACTERS_PER_PAGE = 10


@slash("coterie")
async def coterie(table: Table) -> Reply:
    """Storyteller: everyone's Hunger or blood, damage, conditions and debts."""
    return await coterie_page(table, 0)


@control("coterie")
async def coterie_page(table: Table, page: int, part: int = 0) -> Reply:
    table.require_storyteller("see the whole coterie")
    chronicle, size = table.chronicle.id, CHARACTERS_PER_PAGE
    total = sum(not seat.retired for seat in await characters.seats(table.tx, chronicle))
    shown = await characters.scene_first(table.tx, chronicle, table.channel, size, page * size)
    embed = coterie_embed(
        shown, table.scene(), f"Page {page + 1} of {-(-total // size)}" * (total > size)
    )
    reply = paged(table, embed, "coterie", part, page, total > (page + 1) * size)
    reply.replaces = bool(table.interaction.message)
    return reply
