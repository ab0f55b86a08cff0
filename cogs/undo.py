"""Taking a change back."""

import json

from bot import roster
from bot.options import Word
from bot.slash import slash
from bot.store import erasure, ledger
from bot.store.ledger import Entry
from bot.table import Table
from rules.actions import Undo
from rules.character import Character, Turn
from rules.refusals import Mistake
from rules.text import listed


@slash("undo")
async def undo(table: Table, character: Word | None = None) -> None:
    """Take back a character's latest change. The dice stay on record."""
    found = await roster.find(table, character, retired=None)
    if table.chronicle.strict:
        table.require_storyteller("undo in a Strict chronicle")
    if found.debts(lambda _: True):  # it would be rolled first, and be the change to undo
        table.require_storyteller("undo while a check is owed")
    found = table.settle(found, Undo())
    entry = table.entries[-1] if table.entries else await ledger.to_undo(table.tx, found.id)
    if entry is None or entry.kind == "created":
        raise Mistake(f"Nothing of {found.name}'s is left to undo.")
    if entry.kind == "clock" or await ledger.clock_moved_since(table.tx, entry):
        raise Mistake(
            f"The clock has moved since {found.name}'s last change. Fix it with `/character set`, "
            "or name another `character`."
        )
    fields = json.loads(entry.before)
    if fields.get("player") == erasure.NO_USER:
        raise Mistake("Its former player has deleted their data. Use `/character transfer`.")
    for stands in ("conflict", "has_played"):  # they did act, whatever is taken back
        fields.pop(stands, None)
    await _require_right(table, found, entry, set(fields))
    if "turn" in fields:
        turns = (Turn.model_validate(each["turn"]) for each in (fields, json.loads(entry.after)))
        fields["turn"] = found.turn.refunded(*turns)

    await roster.require_room(table, found.but(**fields))
    action = Undo(
        entry=entry.id,
        what=listed(dict.fromkeys(event.title for event in entry.events)),
        fields=fields,
        roller=entry.secret,
        secret=entry.secret is not None,
        private=found.is_npc and all(event.private for event in entry.events),
    )
    table.act(found, action)


async def _require_right(
    table: Table, character: Character, entry: Entry, fields: set[str]
) -> None:
    if entry.user != table.user or entry.rolled:
        table.require_storyteller("undo what rolled dice, or what someone else did")
    if (entry.acted or "woke_on" in fields) and await ledger.acted_since(table.tx, entry):
        table.require_storyteller("refund a spend that a later roll has had the use of")
    if table.chronicle.locked_sheets and fields & {*character.RATINGS, "retired", "name", "story"}:
        table.require_storyteller("undo a change to a locked sheet")
