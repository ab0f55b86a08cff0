"""Storing characters, and which of them each user has chosen to play."""

from collections.abc import AsyncIterator, Collection, Sequence
from typing import NamedTuple

from pydantic_core import from_json, to_json

from bot.store.rows import (
    SEARCH_BLANKS,
    SEARCH_COLUMNS,
    SET_SEARCH,
    Search,
    read_character,
)
from bot.store.transactions import SqlRow, Transaction
from rules.model.character import Character
from rules.model.chronicle import Chronicle
from rules.model.sheet import Approval, XpRequest

_SUMMARIES = "SELECT id, name, player, retired FROM characters WHERE chronicle = ?"
_INSERT = (
    f"INSERT OR REPLACE INTO characters (id, chronicle, data, {SEARCH_COLUMNS})"
    f" VALUES (?, ?, ?, {SEARCH_BLANKS})"
)
# These take `_scene_values`. A character idle since an earlier night still names their old scene.
_IN_SCENE = "(scene IS ?2 AND (night >= ?3 OR conflict NOT NULL))"
_NEAR = f"({_IN_SCENE} OR conflict IS ?2)"


class Summary(NamedTuple):
    """The few fields of a character that are needed to list it or find it by name."""

    id: int
    name: str
    player: int | None
    retired: bool


class StoredCharacter(NamedTuple):
    chronicle: int
    character: Character


class PlayerCharacter(NamedTuple):
    """A player's character in play, with whatever of theirs waits for a Storyteller."""

    id: int
    name: str
    player: int
    approval: Approval
    xp_requests: list[XpRequest]


class Due(NamedTuple):
    """The characters to update when a night ends. All others catch up when they are next read."""

    owing: list[int]
    fading: list[int]
    more: int  # how many others fade, besides those listed


async def get(tx: Transaction, character: int) -> StoredCharacter | None:
    async def load() -> StoredCharacter | None:
        rows = await tx.read("SELECT chronicle, data FROM characters WHERE id = ?", character)
        return StoredCharacter(rows[0][0], read_character(rows[0][1])) if rows else None

    return await tx.cached(("character", character), load)


async def each_in(tx: Transaction, chronicle: Chronicle, near: int = 0) -> AsyncIterator[Character]:
    """Yield everyone in play, or only those whose scene or conflict is in the channel `near`."""
    rows = await tx.read(
        "SELECT data FROM characters WHERE chronicle = ?1 AND NOT retired"
        f" AND (NOT ?2 OR {_NEAR}) ORDER BY id",
        *_scene_values(chronicle, near),
    )
    for (data,) in rows:
        yield read_character(data)


async def players_among(tx: Transaction, chronicle: int, keys: Collection[int]) -> list[Character]:
    """Return those of these characters who are in play and have a player, oldest first."""
    rows = await tx.read(
        "SELECT data FROM characters WHERE id IN (SELECT value FROM json_each(?))"
        " AND chronicle = ? AND player NOT NULL AND NOT retired ORDER BY id",
        to_json(list(keys)).decode(),
        chronicle,
    )
    return [read_character(data) for (data,) in rows]


async def in_an_earlier_nights_scene(tx: Transaction, chronicle: Chronicle) -> list[Character]:
    """Return those in play who were last saved before tonight, in a scene or a conflict."""
    rows = await tx.read(
        "SELECT data FROM characters WHERE chronicle = ? AND NOT retired AND night < ?"
        " AND coalesce(scene, conflict) NOT NULL ORDER BY id",
        chronicle.id,
        chronicle.night,
    )
    return [read_character(data) for (data,) in rows]


async def of_players(tx: Transaction, chronicle: int) -> list[PlayerCharacter]:
    """Return the players' characters in play, by name, without loading their sheets."""
    rows = await tx.read(
        "SELECT id, name, player,"
        " json_extract(data, '$.standing.approval', '$.standing.xp_requests') FROM characters"
        " WHERE chronicle = ? AND player NOT NULL AND NOT retired ORDER BY name COLLATE NOCASE",
        chronicle,
    )
    found = []
    for key, name, player, standing in rows:
        approval, requests = from_json(standing)
        waiting = [XpRequest.model_validate(each) for each in requests or ()]
        found.append(PlayerCharacter(key, name, player, approval or "approved", waiting))
    return found


async def scene_first(
    tx: Transaction, chronicle: Chronicle, channel: int, limit: int, offset: int
) -> list[Character]:
    """Return a page of those in play: this scene, then other players' characters, then NPCs."""
    order = f"ORDER BY {_NEAR} DESC, player IS NULL, name COLLATE NOCASE"
    page = (
        f"SELECT id FROM characters WHERE chronicle = ?1 AND NOT retired {order} LIMIT ?4 OFFSET ?5"
    )
    sql = f"SELECT data FROM characters WHERE id IN ({page}) {order}"
    rows = await tx.read(sql, *_scene_values(chronicle, channel), limit, offset)
    return [read_character(data) for (data,) in rows]


async def ids_seen_in(tx: Transaction, chronicle: Chronicle, channel: int) -> set[int]:
    """Return the characters whom the table knows to be in this scene."""
    sql = f"SELECT id FROM characters WHERE chronicle = ?1 AND {_IN_SCENE} AND NOT unseen"
    return {key for (key,) in await tx.read(sql, *_scene_values(chronicle, channel))}


async def made_by(tx: Transaction, chronicle: int, user: int) -> set[int]:
    """Return the characters that a user made or imported, whoever plays them now."""
    maker = "SELECT user FROM ledger WHERE character = characters.id ORDER BY id LIMIT 1"
    sql = f"SELECT id FROM characters WHERE chronicle = ? AND ({maker}) = ?"
    return {key for (key,) in await tx.read(sql, chronicle, user)}


async def played_by(tx: Transaction, user: int) -> dict[int, set[int]]:
    """Return a user's characters in every server, by chronicle."""
    played: dict[int, set[int]] = {}
    for key, chronicle in await tx.read(
        "SELECT id, chronicle FROM characters WHERE player = ?", user
    ):
        played.setdefault(chronicle, set()).add(key)
    return played


async def npcs_seen(tx: Transaction, chronicle: int) -> dict[int, list[int]]:
    """Return the NPCs who have been seen in each place."""
    sql = (
        "SELECT value, characters.id FROM characters, json_each(data, '$.now.seen_in')"
        " WHERE chronicle = ? AND player IS NULL"
    )
    seen: dict[int, list[int]] = {}
    for place, key in await tx.read(sql, chronicle):
        seen.setdefault(place, []).append(key)
    return seen


async def coteries(tx: Transaction, chronicle: int, most: int) -> list[tuple[int, str]]:
    """Return the first coteries by name, each as the id of one member and its name."""
    sql = (
        "SELECT min(id), json_extract(data, '$.standing.coterie.name') AS called FROM characters"
        " WHERE chronicle = ? AND json_type(data, '$.standing.coterie') = 'object'"
        " GROUP BY json_extract(data, '$.standing.coterie.id') ORDER BY called LIMIT ?"
    )
    return [(member, name) for member, name in await tx.read(sql, chronicle, most)]


async def scenes(tx: Transaction, chronicle: int) -> list[int]:
    """Return the channels where the characters in play last acted."""
    sql = "SELECT DISTINCT scene FROM characters WHERE chronicle = ? AND NOT retired AND scene"
    return [channel for (channel,) in await tx.read(sql, chronicle)]


async def latest_night(tx: Transaction, chronicle: int) -> int:
    sql = "SELECT coalesce(max(night), 1) FROM characters WHERE chronicle = ?"
    return int((await tx.read(sql, chronicle))[0][0])


async def due_at_dawn(tx: Transaction, chronicle: int, night: int, most: int) -> Due:
    """Return all who owe a check, and up to `most` players' characters who lose something."""
    owing = await tx.read(
        "SELECT id FROM characters INDEXED BY characters_who_owe"
        " WHERE chronicle = ? AND owes AND NOT retired ORDER BY id",
        chronicle,
    )
    fading = await tx.read(
        "SELECT id FROM characters INDEXED BY characters_who_fade"
        " WHERE chronicle = ? AND night = ? AND fades ORDER BY id",
        chronicle,
        night,
    )
    listed = [key for (key,) in fading[:most]]
    return Due([key for (key,) in owing], listed, len(fading) - len(listed))


async def summaries(tx: Transaction, chronicle: int) -> Sequence[Summary]:
    """Return a summary of each of a chronicle's characters, oldest first."""

    async def load() -> Sequence[Summary]:
        return _parse_summaries(await tx.read(f"{_SUMMARIES} ORDER BY id", chronicle))

    return await tx.cached(("summaries", chronicle), load)


async def summaries_of(tx: Transaction, chronicle: int, player: int) -> Sequence[Summary]:
    """Return a summary of each of one player's characters, oldest first."""

    async def load() -> Sequence[Summary]:
        return _parse_summaries(
            await tx.read(f"{_SUMMARIES} AND player = ? ORDER BY id", chronicle, player)
        )

    return await tx.cached(("summaries", chronicle, player), load)


def save(tx: Transaction, chronicle: int, before: Character | None, after: Character) -> None:
    """Write a character. `before` is what the database holds of them, or None for a new one."""
    data = after.model_dump_json()
    search = Search.of(after)
    if before is None:
        tx.write(_INSERT, after.id, chronicle, data, *search)
        _forget_summaries(tx, chronicle, after.player)
    else:
        tx.write("UPDATE characters SET data = ? WHERE id = ?", data, after.id)
        old_search = Search.of(before)
        if old_search != search:  # most saves leave the indexes alone
            tx.write(SET_SEARCH, *search, after.id)
        if old_search.summary != search.summary:
            _forget_summaries(tx, chronicle, before.player, after.player)
    tx.remember(("character", after.id), StoredCharacter(chronicle, after))


async def choices(tx: Transaction, chronicle: int, user: int) -> dict[int, int]:
    """Return the character that a user chose in each channel, the latest choice first."""

    async def load() -> dict[int, int]:
        rows = await tx.read(
            "SELECT channel, character FROM choices WHERE user = ? AND chronicle = ?"
            " ORDER BY chosen DESC",
            user,
            chronicle,
        )
        return {row[0]: row[1] for row in rows}

    return await tx.cached(("choices", chronicle, user), load)


def choose(
    tx: Transaction, chronicle: int, user: int, channel: int, character: int, when: int
) -> None:
    sql = "INSERT OR REPLACE INTO choices VALUES (?, ?, ?, ?, ?)"
    tx.write(sql, user, chronicle, channel, character, when)
    tx.forget(("choices", chronicle, user))


def _scene_values(chronicle: Chronicle, channel: int) -> SqlRow:
    return chronicle.id, channel, chronicle.scene_began(channel)


def _parse_summaries(rows: list[SqlRow]) -> Sequence[Summary]:
    return [Summary(key, name, player, bool(retired)) for key, name, player, retired in rows]


def _forget_summaries(tx: Transaction, chronicle: int, *players: int | None) -> None:
    tx.forget(("summaries", chronicle))
    for player in players:
        tx.forget(("summaries", chronicle, player))
