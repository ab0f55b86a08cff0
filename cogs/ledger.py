"""Reading the ledger."""

from bot import roster
from bot.controls import control
from bot.options import Word
from bot.pages import paged
from bot.replies import Reply
from bot.slash import slash
from bot.store import characters, ledger
from bot.table import Table
from bot.views.boards import ledger_embed

ENTRIES_PER_PAGE = 8


@slash("ledger")
async def read_ledger(table: Table, everyone: bool = False, character: Word | None = None) -> Reply:
    """A character's history: who did what, the dice, and what changed.

    Args:
        everyone: Storyteller: the whole chronicle's history
    """
    key = 0 if everyone else (await roster.find(table, character, retired=None)).id
    return await history(table, key, "all", 0)


@control("ledger")
async def history(table: Table, key: int, which: str, page: int, part: int = 0) -> Reply:
    """A `key` of 0 is the whole chronicle."""
    chronicle, names = table.chronicle, {}
    if key:
        character = await roster.by_id(table, key)
        title = f"{character.name}: " + (
            f"{character.xp} XP unspent" if which == "xp" else "ledger"
        )
    else:
        table.require_storyteller("read the whole chronicle's ledger")
        title = f"{chronicle.name}: ledger"
        names = {seat.id: seat.name for seat in await characters.seats(table.tx, chronicle.id)}
    query = ledger.Query(
        chronicle.id, key, None if table.is_storyteller else table.user, which == "xp"
    )
    entries = await ledger.page(table.tx, query, ENTRIES_PER_PAGE + 1, page * ENTRIES_PER_PAGE)
    embed = ledger_embed(title, entries[:ENTRIES_PER_PAGE], names, table.is_storyteller)
    more = len(entries) > ENTRIES_PER_PAGE
    reply = paged(table, embed, f"ledger:{key}:{which}", part, page, more, ("Newer", "Older"))
    reply.replaces = bool(table.interaction.message)
    return reply
