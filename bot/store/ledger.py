"""The ledger: everything that was done, in order. Entries are added and never rewritten."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pydantic_core import from_json, to_json

from bot.store.changes import EntryKind
from bot.store.rows import read_character, read_events, write_counts, write_events
from bot.store.transactions import Read, SqlRow, Transaction
from rules.model.base import Patch, apply_patch
from rules.model.character import Character
from rules.model.events import Event, Note

SEARCHED_FOR_A_ROLL = 200  # of a character's latest entries; acting again closes a roll
SEARCHED_IN_A_SESSION, SEARCHED_IN_A_CHANNEL = 2000, 25  # for changes to offer to undo


# The entries of an erased character outlast it for a moment.
_NOT_ERASED = "coalesce(character, 0) NOT IN (SELECT subject FROM erasures WHERE job = 'character')"
_IS_UNDONE = "EXISTS (SELECT 1 FROM ledger AS undo WHERE undo.undoes = ledger.id)"
_WOUNDS = "instr(events, '[\"wound\",')"


def _has_note(*keys: str) -> str:
    """Return the condition that an entry has one of these notes."""
    return " OR ".join(f"""instr(events, '"id":"{key}"')""" for key in keys)


Filter = Literal["all", "rolls", "xp", "edits", "posts", "audit"]

_XP = (
    "json_extract(after, '$.state.xp_earned') OR json_extract(after, '$.state.xp_spent')"
    " OR json_extract(before, '$.state.xp_earned') OR json_extract(before, '$.state.xp_spent')"
    f" OR {_has_note('xp_awarded', 'xp_taken_back', 'xp_spent')}"
)
_EDITS = (
    "json_type(after, '$.sheet') NOT NULL OR json_type(after, '$.name') NOT NULL"
    " OR json_type(after, '$.story.merits') NOT NULL OR json_type(after, '$.story.flaws') NOT NULL"
    f" OR {_has_note('edited_by_hand', 'final_death_confirmed')}"
)
_NO_PLAIN_ROLL = "(NOT rolled OR after != '{}')"  # the condition of an index, as is `NOT rolled`
_FILTERS: dict[str, str] = {
    "all": "TRUE",
    "rolls": "rolled",
    "xp": f"NOT rolled AND ({_XP})",
    "edits": f"{_NO_PLAIN_ROLL} AND ({_EDITS}) AND NOT ({_has_note('xp_spent')})",
    "posts": f"NOT rolled AND {_has_note('posted')}",
    "audit": f"{_NO_PLAIN_ROLL} AND ({_XP} OR {_EDITS} OR {_has_note('approved', 'returned')})",
}


class Entry(NamedTuple):
    """One row of the ledger, in the order of the table's columns, less the last: `counts`."""

    id: int
    interaction: int
    chronicle: int | None
    session: int
    character: int | None
    channel: int
    at: int
    user: int
    who: str
    events: Sequence[Event]
    kind: EntryKind
    acted: bool
    rolled: bool
    secret: int | None
    undoes: int | None
    follows: int | None
    before: Patch
    after: Patch
    place: int | None  # whose permissions a thread has: its parent's, or if private its own


_INSERT = f"INSERT INTO ledger VALUES ({', '.join('?' * len(Entry._fields))}, ?)"


class Query(NamedTuple):
    """Which entries to list."""

    chronicle: int
    character: int  # 0 for the whole chronicle
    reader: int | None  # whose secrets to include; None for everyone's
    only: Filter = "all"


def parse(row: SqlRow) -> Entry:
    *plain, events, kind, acted, rolled, secret, undoes, follows, before, after, place, _ = row
    facts = (kind, bool(acted), bool(rolled), secret, undoes, follows)
    patches = from_json(before), from_json(after)
    return Entry._make((*plain, read_events(events), *facts, *patches, place))


def next_id(tx: Transaction) -> int:
    """Reserve and return the id of the next entry."""
    tx.database.last_entry += 1
    return tx.database.last_entry


def append(tx: Transaction, entry: Entry) -> None:
    *plain, events, kind, acted, rolled, secret, undoes, follows, before, after, place = entry
    facts = (kind, acted, rolled, secret, undoes, follows)
    patches = to_json(before).decode(), to_json(after).decode()
    tx.write(_INSERT, *plain, write_events(events), *facts, *patches, place, write_counts(events))


async def of_roll(tx: Transaction, character: int, roll: int) -> list[Entry]:
    """Return a character's entries from the command that made a roll, and from answers to it."""
    latest = "SELECT * FROM ledger WHERE character = ?1 ORDER BY id DESC LIMIT ?2"
    sql = f"SELECT * FROM ({latest}) WHERE ?3 IN (interaction, follows) ORDER BY id"
    return [parse(row) for row in await tx.read(sql, character, SEARCHED_FOR_A_ROLL, roll)]


async def to_undo(tx: Transaction, character: int) -> Entry | None:
    """Return a character's latest change that still stands, or the entry that blocks an undo."""
    rows = await tx.read(
        "SELECT * FROM ledger WHERE character = ? AND kind NOT IN ('record', 'undo')"
        f" AND NOT {_IS_UNDONE} ORDER BY id DESC LIMIT 1",
        character,
    )
    return parse(rows[0]) if rows else None


async def get(tx: Transaction, chronicle: int, entry: int) -> Entry | None:
    rows = await tx.read("SELECT * FROM ledger WHERE id = ? AND chronicle = ?", entry, chronicle)
    return parse(rows[0]) if rows else None


async def latest_in(tx: Transaction, chronicle: int, session: int, channel: int) -> list[Entry]:
    """Return this session's latest changes in a channel that still stand, newest first."""
    latest = "SELECT * FROM ledger WHERE chronicle = ? AND session = ? ORDER BY id DESC LIMIT ?"
    rows = await tx.read(
        f"SELECT * FROM ({latest}) AS ledger WHERE channel = ? AND kind IN ('change', 'imposed')"
        f" AND NOT {_IS_UNDONE} AND {_NOT_ERASED} ORDER BY id DESC LIMIT ?",
        chronicle,
        session,
        SEARCHED_IN_A_SESSION,
        channel,
        SEARCHED_IN_A_CHANNEL,
    )
    return [parse(row) for row in rows]


async def changes_since(tx: Transaction, character: int, entry: int) -> list[Entry]:
    """Return that entry, and each later one that changed the character, struck or wounded them."""
    rows = await tx.read(
        "SELECT * FROM ledger WHERE character = ?1 AND id >= ?2 AND (id = ?2 OR undoes OR follows"
        f" OR json_type(after, '$.state') NOT NULL OR {_WOUNDS}) ORDER BY id",
        character,
        entry,
    )
    return [parse(row) for row in rows]


async def last_wound_before(tx: Transaction, entry: Entry) -> int:
    """Return the id of the last entry before this one that wounded its character."""
    sql = f"SELECT max(id) FROM ledger WHERE character = ? AND id < ? AND {_WOUNDS}"
    return int((await tx.read(sql, entry.character, entry.id))[0][0])


async def clock_moved_since(tx: Transaction, entry: Entry) -> bool:
    """Return whether a night has ended since an entry, or a turn or scene in its channel."""
    rows = await tx.read(
        "SELECT 1 FROM ledger WHERE chronicle = ? AND session = ? AND id > ? AND character IS NULL"
        " AND (kind = 'dawn' OR (kind = 'clock' AND channel = ?)) LIMIT 1",
        entry.chronicle,
        entry.session,
        entry.id,
        entry.channel,
    )
    return bool(rows)


async def relied_on(tx: Transaction, entry: Entry) -> bool:
    """Return whether anything since a character's latest change could have used that change.

    Every later change has been undone, so it counts only if it left a roll standing. Someone
    else's secret does not count, because a refusal would give it away.
    """
    sql = (
        "SELECT 1 FROM ledger WHERE character = ? AND id > ? AND coalesce(secret, ?3) = ?3"
        " AND (rolled OR instr(events, '[\"roll\",') OR (kind = 'record'"
        " AND json_extract(events, '$[0][1].id') IS NOT 'nothing_changed')) LIMIT 1"
    )
    return bool(await tx.read(sql, entry.character, entry.id, entry.user))


async def page(read: Read, query: Query, limit: int, offset: int) -> list[tuple[Entry, bool]]:
    """Return a page of entries, newest first, each with whether it has been undone."""
    scope, order = ("character", "id") if query.character else ("chronicle", "session DESC, id")
    rows = await read(
        f"SELECT *, {_IS_UNDONE} FROM ledger WHERE {scope} = ?1 AND events != '[]'"
        f" AND {_NOT_ERASED}"
        f" AND (secret IS NULL OR ?2 IS NULL OR secret = ?2) AND ({_FILTERS[query.only]})"
        f" ORDER BY {order} DESC LIMIT ?3 OFFSET ?4",
        query.character or query.chronicle,
        query.reader,
        limit,
        offset,
    )
    return [(parse(row), bool(undone)) for *row, undone in rows]


async def starting_sheet(read: Read, character: int) -> Character:
    """Return a character as they were first built: before any approval, play or XP."""
    begun = f"acted OR secret NOT NULL OR {_has_note('approved', 'xp_awarded', 'xp_spent')}"
    rows = await read(
        "SELECT after FROM ledger WHERE character = ?1 AND after != '{}' AND id < coalesce(("
        f"SELECT min(id) FROM ledger WHERE character = ?1 AND ({begun})"
        " AND id > (SELECT min(id) FROM ledger WHERE character = ?1)), id + 1) ORDER BY id",
        character,
    )
    return as_character(replay(from_json(after) for (after,) in rows))


def replay(patches: Iterable[Patch]) -> Patch:
    """Return the whole character that these patches make, the first of which is whole."""
    whole: Patch = {}
    for patch in patches:
        whole = apply_patch(whole, patch) if whole else patch
    return whole


def as_character(whole: Patch) -> Character:
    return read_character(to_json(whole | {"now": {}}).decode())


async def last_submissions(tx: Transaction, characters: list[int]) -> dict[int, tuple[int, int]]:
    """Return when, and in which channel, each of these characters was last submitted."""
    rows = await tx.read(
        "SELECT character, max(at), channel FROM ledger"
        f" WHERE character IN (SELECT value FROM json_each(?)) AND ({_has_note('submitted')})"
        " GROUP BY character",
        to_json(characters).decode(),
    )
    return {character: (at, channel) for character, at, channel in rows}


async def last_channel(tx: Transaction, character: int, user: int) -> int | None:
    """Return the channel where a user last did something with a character."""
    rows = await tx.read(
        "SELECT channel FROM ledger INDEXED BY ledger_by_character"
        " WHERE character = ? AND user = ? ORDER BY id DESC LIMIT 1",
        character,
        user,
    )
    return rows[0][0] if rows else None


async def last_used(read: Read, chronicle: int, since: float, but: int) -> dict[int, int]:
    """Return when anyone but one user last did something in each channel, if after `since`."""
    older = (
        "SELECT session FROM ledger WHERE chronicle = ?1 AND at <= ?2"
        " ORDER BY session DESC, id DESC LIMIT 1"
    )
    rows = await read(
        "SELECT channel, max(at) FROM ledger WHERE chronicle = ?1 AND at > ?2 AND user != ?3"
        f" AND session >= coalesce(({older}), 0) GROUP BY channel",
        chronicle,
        since,
        but,
    )
    return {row[0]: row[1] for row in rows}


async def written_since(tx: Transaction, chronicle: int, entry: int) -> list[Entry]:
    """Return a chronicle's entries after that one, for a command that let others run meanwhile."""
    sql = "SELECT * FROM ledger NOT INDEXED WHERE id > ? AND chronicle = ? ORDER BY id"
    return [parse(row) for row in await tx.read(sql, entry, chronicle)]


async def is_empty(tx: Transaction, chronicle: int, session: int) -> bool:
    """Return whether nothing but the clock has touched any character in a session."""
    sql = (
        "SELECT 1 FROM ledger WHERE chronicle = ? AND session = ? AND character NOT NULL"
        " AND kind != 'clock' LIMIT 1"
    )
    return not await tx.read(sql, chronicle, session)


async def channels_used_by(tx: Transaction, user: int, among: Iterable[int]) -> set[int]:
    """Return those of these channels where a user has done something, and so can read."""
    sql = "SELECT 1 FROM ledger WHERE user = ? AND channel = ? LIMIT 1"
    return {channel for channel in among if await tx.read(sql, user, channel)}


def without_its_story(entry: Entry) -> Entry:
    """Return an entry as its character's player may read it, if they cannot read its channel.

    What was addressed to them stays, such as the reason for an award. Of play they learn only
    what it changed on their sheet.
    """
    is_play = any(not isinstance(event, Note) or event.deeds for event in entry.events)
    if not (is_play or entry.acted or entry.rolled or entry.undoes):
        return entry
    changes = tuple(change for event in entry.events for change in event.changes)
    return entry._replace(events=[Note(id="changed_elsewhere", changes=changes)] if changes else [])


async def is_undone(tx: Transaction, entry: int) -> bool:
    return bool(await tx.read("SELECT 1 FROM ledger WHERE undoes = ?", entry))
