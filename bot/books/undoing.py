"""Taking a change back."""

import json

from bot.books import rights, roster
from bot.books.books import Books
from bot.store import erasure, ledger
from bot.store.ledger import Entry
from rules.basics.language import listed, say
from rules.basics.refusals import Mistake
from rules.core.actions import Undo
from rules.core.character import Character
from rules.sheet.undo import Latest, put_back, reserved, reserved_now


async def undo(books: Books, name: str | None) -> None:
    """Take back a character's latest change. The dice stay on record."""
    found = await roster.find(books, name, retired=None)
    if to := reserved_now(found, books.scene()):
        rights.require_storyteller(books, say("Only a Storyteller can {to}.", to=to))
    entry, latest = await _latest(books, found)
    if to := reserved(latest, found, books.scene()):
        rights.require_storyteller(books, say("Only a Storyteller can {to}.", to=to))
    await roster.require_room(books, found.but(**put_back(latest, found)))

    found = books.settle(found, Undo())
    fields = put_back(latest, found)
    action = Undo(
        entry=entry.id,
        what=listed(dict.fromkeys(event.title for event in entry.events)),
        fields=fields,
        roller=entry.secret,
        secret=entry.secret is not None,
        private=found.is_npc and all(event.private for event in entry.events),
    )
    books.act(found, action)


async def _latest(books: Books, found: Character) -> tuple[Entry, Latest]:
    entry = await ledger.to_undo(books.tx, found.id)
    if entry is None or entry.kind == "created":
        raise Mistake(say("Nothing of {name}'s is left to undo.", name=found.name))
    if entry.kind == "clock" or await ledger.clock_moved_since(books.tx, entry):
        raise Mistake(
            say(
                "The clock has moved since {name}'s last change. Fix it with `/character set`, or "
                "name another `character`.",
                name=found.name,
            )
        )
    before, after = json.loads(entry.before), json.loads(entry.after)
    if before.get("player") == erasure.NO_USER:
        raise Mistake(say("Its former player has deleted their data. Use `/character transfer`."))
    acted_since = await ledger.acted_since(books.tx, entry)
    return entry, Latest(entry.user, entry.rolled, entry.acted, acted_since, before, after)
