"""The ledger: everything that was done, in order. Entries are added and never rewritten."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store.changes import Kind
from bot.store.database import Row, Transaction
from rules.core.events import AnyEvent


class Entry(NamedTuple):
    id: int
    interaction: int
    part: int
    chronicle: int | None
    session: int
    character: int | None
    channel: int
    at: int
    user: int
    who: str
    events: Sequence[AnyEvent]
    kind: Kind
    acted: bool
    rolled: bool
    secret: int | None
    undoes: int | None
    before: str
    after: str


# The entries of an erased character outlast it for a moment.
_NOT_ERASED = "coalesce(character, 0) NOT IN (SELECT subject FROM erasures WHERE job = 'character')"
_IS_UNDONE = "EXISTS (SELECT 1 FROM ledger AS undo WHERE undo.undoes = ledger.id)"
_INSERT = f"INSERT INTO ledger VALUES ({', '.join('?' * len(Entry._fields))})"
_EVENTS = Entry._fields.index("events")


@cache
def _events() -> TypeAdapter[list[AnyEvent]]:
    return TypeAdapter(list[AnyEvent])


def parse(row: Row) -> Entry:
    entry = Entry._make(row[: len(Entry._fields)])
    return entry._replace(events=_events().validate_json(row[_EVENTS]))


def next_id(tx: Transaction) -> int:
    tx.database.last_entry += 1
    return tx.database.last_entry


def append(tx: Transaction, entry: Entry) -> None:
    events = _events().dump_json(list(entry.events), exclude_none=True).decode()
    tx.put(_INSERT, *entry[:_EVENTS], events, *entry[_EVENTS + 1 :])
    tx.first_entry = tx.first_entry or entry.id


async def to_undo(tx: Transaction, character: int) -> Entry | None:
    """The latest change that still stands, or else whatever bars the way back."""
    rows = await tx.read(
        "SELECT * FROM ledger WHERE character = ? AND kind NOT IN ('record', 'undo')"
        f" AND NOT {_IS_UNDONE} ORDER BY id DESC LIMIT 1",
        character,
    )
    return parse(rows[0]) if rows else None


async def clock_moved_since(tx: Transaction, entry: Entry) -> bool:
    """Whether a night has ended since, or a turn or scene in the channel where it happened."""
    rows = await tx.read(
        "SELECT 1 FROM ledger WHERE chronicle = ? AND session = ? AND id > ? AND character IS NULL"
        " AND (kind = 'dawn' OR (kind = 'clock' AND channel = ?)) LIMIT 1",
        entry.chronicle,
        entry.session,
        entry.id,
        entry.channel,
    )
    return bool(rows)


async def acted_since(tx: Transaction, entry: Entry) -> bool:
    sql = f"SELECT 1 FROM ledger WHERE character = ? AND id > ? AND acted AND NOT {_IS_UNDONE}"
    return bool(await tx.read(sql, entry.character, entry.id))


class Query(NamedTuple):
    chronicle: int
    character: int  # 0 for the whole chronicle
    reader: int | None  # whose secrets to include; None for everyone's
    xp_only: bool = False


async def page(tx: Transaction, query: Query, limit: int, offset: int) -> list[tuple[Entry, bool]]:
    """Newest first, each with whether it has been undone."""
    scope, order = ("character", "id") if query.character else ("chronicle", "session DESC, id")
    xp = (
        "AND (instr(before, '\"xp_earned\":') OR instr(before, '\"xp_spent\":')"
        " OR json_extract(events, '$[0].deeds.\"XP spent\"') NOT NULL)"
    )
    may_be_long = query.xp_only and not tx.writes
    read = tx.database.read_saved if may_be_long else tx.read
    rows = await read(
        f"SELECT *, {_IS_UNDONE} FROM ledger WHERE {scope} = ?1 AND events != '[]'"
        f" AND {_NOT_ERASED}"
        f" AND (secret IS NULL OR ?2 IS NULL OR secret = ?2) {xp if query.xp_only else ''}"
        f" ORDER BY {order} DESC LIMIT ?3 OFFSET ?4",
        query.character or query.chronicle,
        query.reader,
        limit,
        offset,
    )
    return [(parse(row), bool(row[-1])) for row in rows]


async def deeds(tx: Transaction, chronicle: int, session: int) -> dict[int, Counter[str]]:
    """What each character did in a session, leaving out the secret and the undone."""
    just_undone: list[int] = []
    if tx.first_entry:
        sql = "SELECT undoes FROM ledger WHERE id >= ? AND undoes NOT NULL"
        just_undone = [entry for (entry,) in await tx.read(sql, tx.first_entry)]
    rows = await _read_in_halves(
        tx,
        "SELECT character, deed.key, sum(deed.value)"
        " FROM ledger, json_each(events) AS event, json_each(event.value, '$.deeds') AS deed"
        " WHERE chronicle = ? AND session = ? AND character IS NOT NULL AND secret IS NULL"
        f" AND NOT {_IS_UNDONE} AND ledger.id NOT IN (SELECT value FROM json_each(?))"
        f" AND {_NOT_ERASED} AND ledger.id BETWEEN ? AND ? GROUP BY 1, 2",
        chronicle,
        session,
        json.dumps(just_undone),
    )
    tallies: dict[int, Counter[str]] = defaultdict(Counter)
    for character, deed, count in rows:
        tallies[character][deed] += count
    return tallies


async def played(tx: Transaction, chronicle: int, session: int) -> list[int]:
    """The characters who rolled, spent or fed in a session."""
    rows = await _read_in_halves(
        tx,
        "SELECT DISTINCT character FROM ledger WHERE chronicle = ? AND session = ? AND acted"
        f" AND {_NOT_ERASED} AND id BETWEEN ? AND ?",
        chronicle,
        session,
    )
    return sorted({character for (character,) in rows})


async def _read_in_halves(tx: Transaction, sql: str, *values: object) -> list[Row]:
    """The many saved entries, where that holds up nobody, and then this command's own.

    The query's last two blanks are the lowest and the highest id to look at.
    """
    last = tx.database.last_entry
    if tx.first_entry is None:
        return await tx.database.read_saved(sql, *values, 0, last)
    saved = await tx.database.read_saved(sql, *values, 0, tx.first_entry - 1)
    return saved + await tx.read(sql, *values, tx.first_entry, last)


async def is_empty(tx: Transaction, chronicle: int, session: int) -> bool:
    """Whether nothing has happened to any character in a session."""
    sql = "SELECT 1 FROM ledger WHERE chronicle = ? AND session = ? AND character NOT NULL LIMIT 1"
    return not await tx.read(sql, chronicle, session)


async def is_undone(tx: Transaction, entry: int) -> bool:
    return bool(await tx.read("SELECT 1 FROM ledger WHERE undoes = ?", entry))
