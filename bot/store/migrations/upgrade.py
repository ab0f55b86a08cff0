"""Bringing a database up to today's format.

A migration is a numbered SQL file in this folder, and may have a step in Python that follows it.
"""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from bot.store import files, rows
from bot.store.migrations.format_1 import tables
from rules.model.events import Event, Note


def _count_old_entries(connection: sqlite3.Connection) -> None:
    """Work out what each ledger entry adds to statistics and to its character's XP log."""
    for key, stored in connection.execute("SELECT id, events FROM ledger ORDER BY id"):
        old = rows.read_events(stored)
        events = [_with_xp_by_id(event) for event in old]
        if events != old:
            sql = "UPDATE ledger SET events = ? WHERE id = ?"
            connection.execute(sql, (rows.write_events(events), key))
        if counts := rows.write_counts(events):
            connection.execute("UPDATE ledger SET counts = ? WHERE id = ?", (counts, key))


def _with_xp_by_id(event: Event) -> Event:
    """Turn format 1's award or purchase, which format 2 kept as text, into today's note."""
    if not (isinstance(event, Note) and event.id == "recorded"):
        return event
    moved = re.fullmatch(r"(\d+) XP (awarded|taken back|spent)", str(event.values["title"]))
    if moved is None:
        return event
    return event.but(id=f"xp_{moved[2].replace(' ', '_')}", values={"xp": int(moved[1])})


_STEPS_IN_PYTHON: dict[int, Callable[[sqlite3.Connection], None]] = {
    2: tables.convert,
    3: _count_old_entries,
}


def upgrade(path: Path, version: int) -> None:
    """Create the database or migrate it from `version`. A failure leaves the file as it was."""
    try:
        _migrate(path, version)
    except (OSError, sqlite3.Error) as error:
        advice = "It is as it was. Check the disk's free space and the file's permissions."
        raise files.Unusable(f"Could not set up {path}: {error}.\n{advice}") from None
    except (LookupError, TypeError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise files.Unusable(
            f"Could not upgrade {path}, as a row in it is damaged ({cause}).\n"
            "It is as it was. `nightledger restore` lists the backups to go back to."
        ) from None


def _migrate(path: Path, version: int) -> None:
    """Apply every migration that is due, and set the version, in one transaction."""
    if not version:
        path.touch(mode=0o600)  # it holds secret rolls
    with closing(sqlite3.connect(path)) as connection:
        # After a kill, a read-only look at the file can recover a WAL, but not a rollback journal.
        connection.executescript("PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL;")
        if version == len(files.MIGRATIONS):
            return
        connection.execute("BEGIN")
        for number, script in enumerate(files.MIGRATIONS[version:], start=version + 1):
            for statement in _statements(script):
                connection.execute(statement)
            if number in _STEPS_IN_PYTHON:
                _STEPS_IN_PYTHON[number](connection)
        _fill_search_columns(connection)
        connection.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(files.MIGRATIONS)}")
        connection.commit()


def _statements(script: str) -> Iterator[str]:
    """Yield a script's statements one at a time, since `executescript` would commit first."""
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _fill_search_columns(connection: sqlite3.Connection) -> None:
    """Set every character's search columns, which also proves that each sheet can be read.

    They are worked out by today's rules, so no migration sets them.
    """
    for key, data in connection.execute("SELECT id, data FROM characters ORDER BY id"):
        connection.execute(rows.SET_SEARCH, (*rows.Search.of(rows.read_character(data)), key))
