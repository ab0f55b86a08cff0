"""The ledger: everything that was done, in order. Entries are added and never rewritten."""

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


class Head(NamedTuple):
    """Where the ledger has got to."""

    entry: int
    interaction: int


_IS_UNDONE = "EXISTS (SELECT 1 FROM ledger AS undo WHERE undo.undoes = ledger.id)"
_INSERT = f"INSERT INTO ledger VALUES ({', '.join('?' * len(Entry._fields))})"
_EVENTS = Entry._fields.index("events")


@cache
def _events() -> TypeAdapter[list[AnyEvent]]:
    return TypeAdapter(list[AnyEvent])


def parse(row: Row) -> Entry:
    entry = Entry._make(row[: len(Entry._fields)])
    return entry._replace(events=_events().validate_json(row[_EVENTS]))


async def head(tx: Transaction) -> Head:
    async def load() -> Head:
        rows = await tx.read(
            "SELECT (SELECT max(id) FROM ledger), (SELECT max(interaction) FROM ledger)"
        )
        return Head(rows[0][0] or 0, rows[0][1] or 0)

    return await tx.get("ledger head", load)


async def holds(tx: Transaction, interaction: int) -> bool:
    """Ids rise with time, so only one that arrives out of order can be a repeat."""
    if interaction > (await head(tx)).interaction:
        return False
    return bool(await tx.read("SELECT 1 FROM ledger WHERE interaction = ?", interaction))


def append(tx: Transaction, head: Head, entry: Entry) -> None:
    events = _events().dump_json(list(entry.events), exclude_none=True).decode()
    tx.put(_INSERT, *entry[:_EVENTS], events, *entry[_EVENTS + 1 :])
    tx.remember("ledger head", Head(entry.id, max(head.interaction, entry.interaction)))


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
    rows = await tx.read(
        f"SELECT *, {_IS_UNDONE} FROM ledger WHERE {scope} = ?1 AND events != '[]'"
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
    rows = await tx.read(
        "SELECT character, deed.key, sum(deed.value)"
        " FROM ledger, json_each(events) AS event, json_each(event.value, '$.deeds') AS deed"
        " WHERE chronicle = ? AND session = ? AND character IS NOT NULL AND secret IS NULL"
        f" AND NOT {_IS_UNDONE} GROUP BY 1, 2",
        chronicle,
        session,
    )
    tallies: dict[int, Counter[str]] = defaultdict(Counter)
    for character, deed, count in rows:
        tallies[character][deed] = count
    return tallies


async def played(tx: Transaction, chronicle: int, session: int) -> list[int]:
    """The characters who rolled, spent or fed in a session."""
    rows = await tx.read(
        "SELECT DISTINCT character FROM ledger WHERE chronicle = ? AND session = ? AND acted",
        chronicle,
        session,
    )
    return sorted(character for (character,) in rows)


async def is_empty(tx: Transaction, chronicle: int, session: int) -> bool:
    """Whether nothing has happened to any character in a session."""
    sql = "SELECT 1 FROM ledger WHERE chronicle = ? AND session = ? AND character NOT NULL LIMIT 1"
    return not await tx.read(sql, chronicle, session)


async def is_undone(tx: Transaction, entry: int) -> bool:
    return bool(await tx.read("SELECT 1 FROM ledger WHERE undoes = ?", entry))
