"""Transactions that share their commits.

Commands run one at a time. Each collects its writes, and hands them over only if it finishes, so
a failure leaves nothing half-written. The writes of all the commands that arrived together then
go to disk in one commit, and none of those commands answers before it.

This process is the only writer, so rows that it has read or written are kept in a small cache. A
usual roll therefore reads nothing from SQLite.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from cachetools import LRUCache
from filelock import BaseFileLock

from bot.store import backups, files

T = TypeVar("T")
Row = Sequence[Any]
Writes = list[dict[str, list[Row]]]  # in order; the statements within one dict commute

CACHED_ROWS = 4096
_FORGOTTEN = object()


class NotSaved(Exception):
    """The disk refused, and nothing of the command was kept."""


class Transaction:
    def __init__(self, database: "Database") -> None:
        self.database = database
        self.writes: list[tuple[str, Row, bool]] = []
        self.cached: dict[Hashable, object] = {}
        self.clears_cache = False

    async def read(self, sql: str, *values: object) -> list[Row]:
        """Sees every earlier command's writes, but not this one's own."""
        return await self.database.read(sql, values)

    async def get(self, key: Hashable, load: Callable[[], Awaitable[T]]) -> T:
        """A value from the cache, where this command's own changes do show."""
        value: Any = self.cached.get(key, _FORGOTTEN)
        if value is _FORGOTTEN:
            value = self.database.cache.get(key, _FORGOTTEN)
        if value is _FORGOTTEN:
            value = self.database.cache[key] = await load()
        found: T = value
        return found

    def put(self, sql: str, *values: object) -> None:
        """Insert or replace one row. Puts are sent together, grouped by statement."""
        self.writes.append((sql, values, False))

    def execute(self, sql: str, *values: object) -> None:
        """Any other write. It keeps its place among the puts."""
        self.writes.append((sql, values, True))

    def remember(self, key: Hashable, value: object) -> None:
        self.cached[key] = value

    def forget(self, key: Hashable) -> None:
        self.cached[key] = _FORGOTTEN


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cache: LRUCache[Hashable, object] = LRUCache(CACHED_ROWS)
        self._claim: BaseFileLock | None = None
        self._connection: aiosqlite.Connection | None = None
        self._lock = asyncio.Lock()
        self._unsent: Writes = [{}]
        self._commit: asyncio.Future[BaseException | None] | None = None
        self._committers: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        if self._connection is not None:
            return
        self._claim = files.claim(self.path)
        try:
            await asyncio.to_thread(self._prepare_file)
            self._connection = await aiosqlite.connect(self.path)
            await self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216;"
            )
        except BaseException:
            await self.close()
            raise

    def _prepare_file(self) -> None:
        version = files.version_of(self.path) if self.path.exists() else 0
        if 0 < version < len(files.MIGRATIONS):
            backups.take(self.path, "before-upgrade")
        try:
            files.migrate(self.path, version)
        except (OSError, sqlite3.Error) as error:
            advice = "It is as it was. Check the disk's free space and the file's permissions."
            raise files.Unusable(f"Could not set up {self.path}: {error}.\n{advice}") from None

    async def close(self) -> None:
        await asyncio.gather(*self._committers, return_exceptions=True)
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()
        if self._claim is not None:
            self._claim.release()

    async def run(self, work: Callable[[Transaction], Awaitable[T]]) -> T:
        """Do one command's work, and return once all that it wrote or saw is on disk."""
        async with self._lock:
            transaction = Transaction(self)
            result = await work(transaction)
            self._accept(transaction)
            commit = self._commit
        if commit is not None and (error := await asyncio.shield(commit)):
            raise NotSaved(str(error)) from error
        return result

    async def read(self, sql: str, values: Row) -> list[Row]:
        await self._send(commit=False)
        return list(await self._open_connection.execute_fetchall(sql, values))

    @property
    def _open_connection(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise NotSaved("the database is closed")
        return self._connection

    def _accept(self, transaction: Transaction) -> None:
        for sql, values, keeps_place in transaction.writes:
            if keeps_place:
                self._unsent += [{sql: [values]}, {}]
            else:
                self._unsent[-1].setdefault(sql, []).append(values)
        for key, value in transaction.cached.items():
            if value is _FORGOTTEN:
                self.cache.pop(key, None)
            else:
                self.cache[key] = value
        if transaction.clears_cache:
            self.cache.clear()
        if transaction.writes and self._commit is None:
            self._commit = asyncio.get_running_loop().create_future()
            committer = asyncio.create_task(self._commit_in_turn())
            self._committers.add(committer)
            committer.add_done_callback(self._committers.discard)

    async def _commit_in_turn(self) -> None:
        """The lock is fair, so every command that is already waiting joins this commit."""
        async with self._lock:
            with suppress(NotSaved):  # each of those commands hears of it
                await self._send(commit=True)

    async def _send(self, *, commit: bool) -> None:
        if self._commit is None:
            return
        writes, self._unsent = self._unsent, [{}]
        try:
            for statements in writes:
                for sql, rows in statements.items():
                    await self._open_connection.executemany(sql, rows)
            if commit:
                await self._open_connection.commit()
                self._finish(None)
        except Exception as error:
            self.cache.clear()
            self._finish(error)
            await self._open_connection.rollback()
            raise NotSaved(str(error)) from error

    def _finish(self, error: BaseException | None) -> None:
        commit, self._commit = self._commit, None
        assert commit is not None
        commit.set_result(error)
