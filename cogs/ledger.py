"""Reading the books: a character's history, the coterie's state, and taking a change back."""

import json

from bot import roster
from bot.controls import control
from bot.embeds.boards import coterie_embed, ledger_embed
from bot.options import Word
from bot.replies import Reply, pager
from bot.slash import slash
from bot.store import characters, ledger
from bot.store.ledger import Entry
from bot.table import Table
from rules.actions import Undo
from rules.character import Character
from rules.refusals import Mistake
from rules.text import listed

ENTRIES_PER_PAGE = 8
CHARACTERS_PER_PAGE = 10


@slash("ledger")
async def read_ledger(table: Table, everyone: bool = False, character: Word | None = None) -> Reply:
    """A character's history: who did what, the dice, and what changed.

    Args:
        everyone: Storyteller: the whole chronicle's history
    """
    key = 0 if everyone else (await roster.find(table, character, retired=None)).id
    return await history(table, key, "all", 0)


@control("ledger")
async def history(table: Table, key: int, which: str, page: int) -> Reply:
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
    controls = pager(
        f"ledger:{key}:{which}", page, len(entries) > ENTRIES_PER_PAGE, ("Newer", "Older")
    )
    return Reply([embed], private=True, controls=controls, replaces=bool(table.interaction.message))


@slash("coterie")
async def coterie(table: Table) -> Reply:
    """Storyteller: everyone's Hunger or blood, damage, conditions and debts."""
    return await coterie_page(table, 0)


@control("coterie")
async def coterie_page(table: Table, page: int) -> Reply:
    table.require_storyteller("see the whole coterie")
    chronicle, size = table.chronicle.id, CHARACTERS_PER_PAGE
    total = sum(not seat.retired for seat in await characters.seats(table.tx, chronicle))
    shown = await characters.scene_first(table.tx, chronicle, table.channel, size, page * size)
    embed = coterie_embed(shown, table.scene(), f"Page {page + 1} of {max(1, -(-total // size))}")
    controls = pager("coterie", page, total > (page + 1) * size)
    return Reply([embed], private=True, controls=controls, replaces=bool(table.interaction.message))


@slash("undo")
async def undo(table: Table, character: Word | None = None) -> None:
    """Take back a character's latest change. The dice stay on record."""
    found = await roster.find(table, character, retired=None)
    if table.chronicle.strict:
        table.require_storyteller("undo in a Strict chronicle")
    found = table.settle(found, Undo(what="", fields={}))
    entry = table.entries[-1] if table.entries else await ledger.to_undo(table.tx, found.id)
    if entry is None or entry.kind == "created":
        raise Mistake(f"Nothing of {found.name}'s is left to undo.")
    if entry.kind == "clock":
        raise Mistake("The clock has moved since the last change. Fix it with `/character set`.")
    fields = json.loads(entry.before)
    fields.pop("conflict", None)  # only a Storyteller lets someone out of one
    _require_right(table, found, entry, set(fields))

    await roster.require_room(table, found.but(**fields))
    action = Undo(
        what=listed(dict.fromkeys(event.title for event in entry.events)),
        fields=fields,
        roller=entry.secret,
        secret=entry.secret is not None,
        private=found.is_npc and all(event.private for event in entry.events),
    )
    table.act(found, action, undoes=entry.id)


def _require_right(table: Table, character: Character, entry: Entry, fields: set[str]) -> None:
    if entry.user != table.user or entry.rolled:
        table.require_storyteller("undo what rolled dice, or what someone else did")
    if table.chronicle.locked_sheets and fields & {*character.RATINGS, "retired", "name", "story"}:
        table.require_storyteller("undo a change to a locked sheet")
