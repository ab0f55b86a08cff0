"""Taking a change back."""

import json

from bot import roster
from bot.options import Word
from bot.slash import slash
from bot.store import erasure, ledger
from bot.store.ledger import Entry
from bot.table import Table
from rules.basics.language import listed
from rules.basics.refusals import Mistake
from rules.core.actions import Undo
from rules.core.character import Character
from rules.sheet.undo import Latest, put_back, reserved, reserved_now


@slash("undo")
async def undo(table: Table, character: Word | None = None) -> None:
    """Take back a character's latest change. The dice stay on record."""
    found = await roster.find(table, character, retired=None)
    if to := reserved_now(found, table.scene()):
        table.require_storyteller(to)
    entry, latest = await _latest(table, found)
    if to := reserved(latest, found, table.scene()):
        table.require_storyteller(to)
    await roster.require_room(table, found.but(**put_back(latest, found)))

    found = table.settle(found, Undo())
    fields = put_back(latest, found)
    action = Undo(
        entry=entry.id,
        what=listed(dict.fromkeys(event.title for event in entry.events)),
        fields=fields,
        roller=entry.secret,
        secret=entry.secret is not None,
        private=found.is_npc and all(event.private for event in entry.events),
    )
    table.act(found, action)


async def _latest(table: Table, found: Character) -> tuple[Entry, Latest]:
    entry = await ledger.to_undo(table.tx, found.id)
    if entry is None or entry.kind == "created":
        raise Mistake(f"Nothing of {found.name}'s is left to undo.")
    if entry.kind == "clock" or await ledger.clock_moved_since(table.tx, entry):
        raise Mistake(
            f"The clock has moved since {found.name}'s last change. Fix it with `/character set`, "
            "or name another `character`."
        )
    before, after = json.loads(entry.before), json.loads(entry.after)
    if before.get("player") == erasure.NO_USER:
        raise Mistake("Its former player has deleted their data. Use `/character transfer`.")
    acted_since = await ledger.acted_since(table.tx, entry)
    return entry, Latest(entry.user, entry.rolled, entry.acted, acted_since, before, after)
