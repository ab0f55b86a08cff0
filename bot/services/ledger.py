"""Reading the ledger, a page at a time, as far as the actor may."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.services import rights, roster
from bot.services.context import Context
from bot.store import characters, ledger, statistics
from bot.store.ledger import Entry, Filter
from bot.store.statistics import Scope
from rules.model.character import Character
from rules.text.language import say

ENTRIES_PER_PAGE = 8


class History(NamedTuple):
    """One page of a ledger."""

    character: Character | None  # None for the whole chronicle's
    entries: list[tuple[Entry, bool]]  # each with whether it was undone
    names: dict[int, str]  # of all the characters, for the whole chronicle's
    has_more: bool


class XpAccount(NamedTuple):
    """Where a character's unspent XP came from. The first three, less what was spent, are it."""

    start: int
    awarded: int
    by_hand: int
    spent: int


async def starting_sheet(context: Context, character: Character) -> Character:
    return await ledger.starting_sheet(context.tx.read, character.id)


async def xp_account(context: Context, key: int) -> tuple[Character, XpAccount]:
    """Return a character and the account of their XP, read at one moment so that they agree."""
    character = await roster.by_id(context, key)
    start = (await starting_sheet(context, character)).xp
    awards = await statistics.xp_awarded(context.tx.read, Scope(context.chronicle.id, [key]))
    awarded = awards.get(key, 0)
    spent = await statistics.xp_spent(context.tx.read, context.chronicle.id, key)
    return character, XpAccount(start, awarded, character.xp - start - awarded + spent, spent)


async def read_page(context: Context, key: int, page: int, only: Filter) -> History:
    """Return a page of a character's ledger, or of the whole chronicle's if `key` is 0."""
    chronicle = context.chronicle
    character = None
    names = {}
    if key:
        character = await roster.by_id(context, key)
    else:
        rights.require_storyteller(
            context, say("Only a Storyteller can read the whole chronicle's ledger.")
        )
        summaries = await characters.summaries(context.tx, chronicle.id)
        names = {summary.id: summary.name for summary in summaries}
    player = None if context.is_storyteller else context.actor.id
    query = ledger.Query(chronicle.id, key, player, only)
    span = ENTRIES_PER_PAGE + 1, page * ENTRIES_PER_PAGE
    if only == "all":
        entries = await ledger.page(context.tx.read, query, *span)
    else:  # it may have to search the whole ledger
        read = context.tx.database.read_apart
        entries = await context.unlocked(lambda: ledger.page(read, query, *span))
    shown = await _within_sight(context, entries[:ENTRIES_PER_PAGE])
    return History(character, shown, names, has_more=len(entries) > ENTRIES_PER_PAGE)


async def _within_sight(
    context: Context, entries: Sequence[tuple[Entry, bool]]
) -> list[tuple[Entry, bool]]:
    """Return a page's entries, less the story of any from a channel that the actor cannot read."""
    hidden = {e.channel for e, _ in entries if not context.actor_reads(e.place or e.channel)}
    hidden -= await ledger.channels_used_by(context.tx, context.actor.id, hidden)
    return [
        (ledger.without_its_story(entry) if entry.channel in hidden else entry, undone)
        for entry, undone in entries
    ]
