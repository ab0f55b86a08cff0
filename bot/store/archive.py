"""Long reads for exports and checks. Each has a connection of its own, so play goes on."""

import json
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from bot.store import characters, ledger
from bot.store.changes import UNRECORDED
from bot.store.files import read_only
from bot.store.ledger import Entry
from rules.core.character import Character

Record = Character | Entry


def of_chronicle(path: Path, chronicle: int) -> Iterator[Record]:
    """Every character, then every entry, all as of one moment."""
    with read_only(path) as connection:
        connection.execute("BEGIN")
        yield from _characters(connection, "chronicle = ?", chronicle)
        yield from _entries(connection, "chronicle = ?", chronicle)


def of_user(path: Path, user: int) -> Iterator[Record]:
    """Their characters, then those characters' entries and all that the user did."""
    with read_only(path) as connection:
        connection.execute("BEGIN")
        yield from _characters(connection, "player = ? AND chronicle IS NOT NULL", user)
        theirs = "character IN (SELECT id FROM characters WHERE player = ?1)"
        where = f"(user = ?1 OR {theirs}) AND coalesce(secret, ?1) = ?1"
        yield from _entries(connection, where, user)


def disagreements(path: Path) -> tuple[int, list[str]]:
    """How many sheets there are, and the names of any that replaying the ledger does not give."""
    count, wrong = 0, []
    with read_only(path) as connection:
        connection.execute("BEGIN")
        sheets = connection.execute(
            "SELECT id, name, data FROM characters WHERE chronicle NOT NULL"
        )
        for key, name, data in sheets:
            count += 1
            if not _agrees(connection, key, data):
                wrong.append(name)
    return count, wrong


def _agrees(connection: Connection, key: int, data: str) -> bool:
    sql = "SELECT after FROM ledger WHERE character = ? AND after != '{}' ORDER BY id"
    replayed: dict[str, Any] = {}
    try:
        for (after,) in connection.execute(sql, (key,)):
            replayed |= json.loads(after)
        sheet = characters.parse(data)
        return _recorded(characters.parse(json.dumps(replayed))) == _recorded(sheet)
    except ValueError:  # unreadable is no agreement
        return False


def _recorded(character: Character) -> dict[str, Any]:
    return {field: value for field, value in character if field not in UNRECORDED}


def _characters(connection: Connection, where: str, key: int) -> Iterator[Character]:
    for (data,) in connection.execute(f"SELECT data FROM characters WHERE {where}", (key,)):
        yield characters.parse(data)


def _entries(connection: Connection, where: str, key: int) -> Iterator[Entry]:
    sql = f"SELECT * FROM ledger WHERE events != '[]' AND ({where}) ORDER BY session, id"
    for row in connection.execute(sql, (key,)):
        yield ledger.parse(row)
