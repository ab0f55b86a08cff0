"""The database as a file: claiming it, checking it and bringing it up to date."""

import os
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

APPLICATION_ID = int.from_bytes(b"NLDG")
MIGRATIONS = [
    file.read_text("utf-8")
    for file in sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    if file.name.endswith(".sql")
]


class Unusable(Exception):
    """Something that the host has to put right. The message says how."""


def claim(path: Path) -> BaseFileLock:
    """Only one process may write. The system drops the lock if that process dies."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        lock = FileLock(f"{path.resolve()}.lock", thread_local=False)
        lock.acquire(blocking=False)
    except Timeout:
        raise Unusable(
            f"Another Nightledger is using {path}.\n"
            "Stop that one first, or give this one its own DATABASE_PATH."
        ) from None
    except OSError as error:
        raise Unusable(
            f"Cannot write to {path.parent}: {error.strerror}.\n"
            "Set DATABASE_PATH to a file in a folder that you own."
        ) from None
    return lock


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def version_of(path: Path) -> int:
    """The file's format version, if it is ours and sound. Reading it changes nothing."""
    if not os.access(path, os.R_OK):
        raise Unusable(f"{path} cannot be read.\nRun Nightledger as the user who owns it.")
    try:
        with read_only(path) as connection:
            ((version,),) = connection.execute("PRAGMA user_version")
            ((application,),) = connection.execute("PRAGMA application_id")
            ((tables,),) = connection.execute("SELECT count(*) FROM sqlite_master")
            ((verdict,),) = connection.execute("PRAGMA quick_check(1)")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(
            f"{path} is damaged, or is not a database ({verdict.splitlines()[-1]}).\n"
            "It has not been changed. `nightledger restore` lists the backups to go back to."
        )
    if tables and application != APPLICATION_ID:
        raise Unusable(
            f"{path} is another program's database.\n"
            "It has not been changed. Set DATABASE_PATH to a file of Nightledger's own."
        )
    if version > len(MIGRATIONS):
        raise Unusable(
            f"{path} was written by a newer Nightledger (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}).\nIt has not been changed. Upgrade Nightledger to open it."
        )
    return int(version)


def migrate(path: Path, version: int) -> None:
    """Each migration and its new version number are one transaction."""
    if not version:
        path.touch(mode=0o600)  # it holds secret rolls
    with closing(sqlite3.connect(path)) as connection:
        for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
            connection.executescript(
                f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {number}; COMMIT;"
            )
