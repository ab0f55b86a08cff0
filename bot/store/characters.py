"""Characters, and which of them each user is playing."""

from collections.abc import AsyncIterator, Sequence
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.store.database import Row, Transaction
from rules.core.character import Character
from rules.editions import AnyCharacter

_SEATS = "SELECT id, name, player, retired FROM characters WHERE chronicle = ?"
_INSERT = "INSERT OR REPLACE INTO characters VALUES (?, ?, ?, ?, ?, ?, ?, ?)"


class Seat(NamedTuple):
    """Enough of a character to list it, or find it by name."""

    id: int
    name: str
    player: int | None
    retired: bool


class Held(NamedTuple):
    chronicle: int | None
    character: Character


@cache
def _reader() -> TypeAdapter[Character]:
    return TypeAdapter(AnyCharacter)


def parse(data: str) -> Character:
    return _reader().validate_json(data)


async def get(tx: Transaction, character: int) -> Held | None:
    async def load() -> Held | None:
        rows = await tx.read("SELECT chronicle, data FROM characters WHERE id = ?", character)
        return Held(rows[0][0], parse(rows[0][1])) if rows else None

    return await tx.get(("character", character), load)


async def each_in(tx: Transaction, chronicle: int, near: int = 0) -> AsyncIterator[Character]:
    """Everyone in play, or only those whose scene or conflict is in the channel `near`."""
    rows = await tx.read(
        "SELECT data FROM characters WHERE chronicle = ?1 AND NOT retired"
        " AND (NOT ?2 OR ?2 IN (scene, conflict)) ORDER BY id",
        chronicle,
        near,
    )
    for (data,) in rows:
        yield parse(data)
        await tx.database.breathe()


async def scene_first(
    tx: Transaction, chronicle: int, channel: int, limit: int, offset: int
) -> list[Character]:
    """One page of those in play: this scene, then other players' characters, then NPCs."""
    order = "ORDER BY (scene IS ?2 OR conflict IS ?2) DESC, player IS NULL, name COLLATE NOCASE"
    page = (
        f"SELECT id FROM characters WHERE chronicle = ?1 AND NOT retired {order} LIMIT ?3 OFFSET ?4"
    )
    sql = f"SELECT data FROM characters WHERE id IN ({page}) {order}"
    return [parse(data) for (data,) in await tx.read(sql, chronicle, channel, limit, offset)]


async def ids_seen_in(tx: Transaction, chronicle: int, channel: int) -> set[int]:
    """Those in this scene who have acted in the open, or joined its conflict."""
    sql = (
        "SELECT id FROM characters WHERE chronicle = ?1 AND scene = ?2"
        " AND (conflict = ?2 OR json_extract(data, '$.has_played'))"
    )
    return {key for (key,) in await tx.read(sql, chronicle, channel)}


async def seats(tx: Transaction, chronicle: int) -> Sequence[Seat]:
    """Oldest first."""

    async def load() -> Sequence[Seat]:
        return _seats(await tx.read(f"{_SEATS} ORDER BY id", chronicle))

    return await tx.get(("seats", chronicle), load)


async def seats_of(tx: Transaction, chronicle: int, player: int) -> Sequence[Seat]:
    async def load() -> Sequence[Seat]:
        return _seats(await tx.read(f"{_SEATS} AND player = ? ORDER BY id", chronicle, player))

    return await tx.get(("seats", chronicle, player), load)


def _seats(rows: list[Row]) -> Sequence[Seat]:
    return [Seat(key, name, player, bool(retired)) for key, name, player, retired in rows]


def save(tx: Transaction, chronicle: int, before: Character | None, after: Character) -> None:
    data, columns = after.model_dump_json(), _columns(after)
    if before is None:
        tx.execute(_INSERT, after.id, chronicle, *columns, data)
    else:
        tx.put("UPDATE characters SET data = ? WHERE id = ?", data, after.id)
    if before and _columns(before) != columns:  # most saves leave the indexes alone
        sql = "UPDATE characters SET (player, name, retired, scene, conflict) = (?, ?, ?, ?, ?)"
        tx.put(f"{sql} WHERE id = ?", *columns, after.id)
    if before is None or _columns(before)[:3] != columns[:3]:
        tx.forget(("seats", chronicle))
        for player in (after.player, before and before.player):
            tx.forget(("seats", chronicle, player))
    tx.remember(("character", after.id), Held(chronicle, after))


def save_stand_in(tx: Transaction, stand_in: Character) -> None:
    tx.put(_INSERT, stand_in.id, None, *_columns(stand_in), stand_in.model_dump_json())
    tx.remember(("character", stand_in.id), Held(None, stand_in))


def _columns(character: Character) -> Row:
    conflict = character.conflict and character.conflict.channel
    return character.player, character.name, character.retired, character.scene, conflict


async def choices(tx: Transaction, chronicle: int, user: int) -> dict[int, int]:
    """The character that a user chose in each channel, the latest choice first."""

    async def load() -> dict[int, int]:
        rows = await tx.read(
            "SELECT channel, character FROM choices WHERE user = ? AND chronicle = ?"
            " ORDER BY chosen DESC",
            user,
            chronicle,
        )
        return {row[0]: row[1] for row in rows}

    return await tx.get(("choices", chronicle, user), load)


def choose(
    tx: Transaction, chronicle: int, user: int, channel: int, character: int, when: int
) -> None:
    sql = "INSERT OR REPLACE INTO choices VALUES (?, ?, ?, ?, ?)"
    tx.put(sql, user, chronicle, channel, character, when)
    tx.forget(("choices", chronicle, user))
