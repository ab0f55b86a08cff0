"""Copies of the database, taken while it is in use, and putting one back."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.store.files import Unusable, claim, read_only, version_of

EVERY = timedelta(days=1)
KEPT_FOR = timedelta(days=14)
_ROTATED = ("daily", "before-upgrade")  # a host's own backups are never deleted


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def listing(database: Path) -> list[Path]:
    """Newest first."""
    found = folder_of(database).glob("*.db")
    ours = (path for path in found if path.name.startswith(f"{database.stem}.2"))
    return sorted(ours, key=lambda path: path.stat().st_mtime, reverse=True)


def age_of(backup: Path) -> timedelta:
    return datetime.now(UTC) - datetime.fromtimestamp(backup.stat().st_mtime, UTC)


def take(database: Path, reason: str) -> Path:
    backup = folder_of(database) / f"{database.stem}.{_stamp()}.{reason}.db"
    _copy(database, backup)
    return backup


def keep_current(database: Path) -> None:
    """Take today's backup if it is due. Old ones go only once a fresh one stands."""
    daily = [path for path in listing(database) if path.name.endswith(".daily.db")]
    if not daily or age_of(daily[0]) >= EVERY:
        take(database, "daily")
    for path in listing(database):
        if path.suffixes[-2][1:] in _ROTATED and age_of(path) > KEPT_FOR:
            path.unlink()
    for path in folder_of(database).glob("*.partial"):  # left by a kill in mid-copy
        if age_of(path) > EVERY:
            path.unlink()


def vet(database: Path) -> int:
    """Its format version, or 0 if it is yet to be made. An emptied file is not a new one."""
    version = version_of(database) if database.exists() else 0
    if database.exists() and not version and listing(database):
        raise Unusable(
            f"{database} is empty, though it has backups.\n"
            "`nightledger restore` lists them. To start afresh instead, delete the empty file."
        )
    return version


def restore(database: Path, backup: Path) -> Path | None:
    """Returns where the file that was replaced now lies."""
    if not backup.is_file():
        raise Unusable(f"There is no file {backup}.\n`nightledger restore` lists the backups.")
    lock = claim(database)
    try:
        if not version_of(backup):
            raise Unusable(f"{backup} is empty.\n`nightledger restore` lists the backups.")
        incoming = database.with_name(f"{database.name}.incoming")
        _copy(backup, incoming)
        replaced = database.with_name(f"{database.stem}.{_stamp()}.replaced.db")
        # After a crash the newest writes are in the WAL, so it travels with its database.
        for ending in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{ending}")).exists():
                part.rename(f"{replaced}{ending}")
        incoming.rename(database)
    finally:
        lock.release()
    return replaced if replaced.exists() else None


def _copy(source: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    partial = target.with_name(f"{source.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(exist_ok=True, mode=0o700)
        partial.touch(mode=0o600)
        with read_only(source) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(
            f"Could not copy {source}: {error}.\nCheck the disk and the folder."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _stamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S-%f")[:-3]
