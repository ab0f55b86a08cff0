"""Long reads of the ledger, each on a connection and a thread of its own."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from pydantic_core import to_json

from bot.store.database import Row, Transaction
from bot.store.files import read_only
from bot.store.rows import read_events
from bot.store.writer import at_rest
from rules.core.audience import Reader, Whose, seen_by
from rules.core.events import Event
from rules.table.recap import deeds_and_results, tally

SHAPES_REMEMBERED = 4096

# Without their dice and arithmetic most entries read alike, and each shape is parsed only once.
_UNCOUNTED = ", ".join(
    f"'$[0][1].{field}'" for field in ("p", "d", "h", "on", "vs", "m", "w", "r", "note")
)
_ENTRIES = (
    f"SELECT character, interaction, json_remove(events, {_UNCOUNTED}) FROM ledger"
    " WHERE character = ? AND at >= ? AND secret IS NULL"
    " AND id NOT IN (SELECT undoes FROM ledger WHERE undoes NOT NULL) ORDER BY id"
)
_LAST_ACTIVE = (
    "SELECT id, (SELECT at FROM ledger INDEXED BY ledger_by_character"
    " WHERE character = characters.id AND user = characters.player AND kind != 'clock'"
    " ORDER BY id DESC LIMIT 1) FROM characters WHERE id IN (SELECT value FROM json_each(?))"
)


async def deeds(
    tx: Transaction, whose: Mapping[int, Whose], reader: Reader, since: int
) -> dict[int, Counter[str]]:
    """What each of these characters did, as the reader saw it, less the secret and the undone."""

    @lru_cache(SHAPES_REMEMBERED)
    def seen(events: str, about: Whose) -> list[Event]:
        return [each for event in read_events(events) if (each := seen_by(reader, event, about))]

    def count() -> dict[int, Counter[str]]:
        counted: dict[int, Counter[str]] = {}
        with read_only(tx.database.path) as connection:
            for character, about in whose.items():
                rows = connection.execute(_ENTRIES, (character, since))
                counted |= tally(_told(rows, about, seen), deeds_and_results)
        return counted

    await tx.database.saved()
    return await asyncio.to_thread(count)


def _told(
    rows: Iterable[Row], about: Whose, seen: Callable[[str, Whose], list[Event]]
) -> Iterator[tuple[int, int, list[Event]]]:
    for character, interaction, events in rows:
        if not at_rest.is_set():
            at_rest.wait()
        yield character, interaction, seen(events, about)


async def last_active(tx: Transaction, characters: list[int]) -> dict[int, int]:
    """When each one's own player last did anything with them, for those who ever have."""
    rows = await tx.database.read_saved(_LAST_ACTIVE, to_json(characters).decode())
    return {character: at for character, at in rows if at}
