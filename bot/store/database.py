"""Transactions that share their commits.

Commands run one at a time. Each collects its writes, and hands them over only if it finishes, so
a failure leaves nothing half-written. The writes of all the commands that arrived together then
go to disk in one commit, and none of those commands answers before it.

This process is the only writer, so rows that it has read or written are kept in a small cache. A
usual roll therefore reads nothing from SQLite.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite
from cachetools import LRUCache
from filelock import BaseFileLock

from bot.store import backups, files

T = TypeVar("T")
Row = Sequence[Any]
Writes = list[dict[str, list[Row]]]  # in order; the statements within one dict commute

CACHED_ROWS = 4096
MOST_SHARING = 32  # commands in one commit
MOST_BYTES_REBUILT = 16_000_000  # every server waits meanwhile
BUSY_MILLISECONDS = 5000
SECONDS_BETWEEN_BREATHS = 0.005
SECONDS_BETWEEN_WIPES = 1.0  # while a reader is in the way
_FORGOTTEN = object()
# A commit that fails in one of these ways was never written whole.
_STOPPED_SHORT = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)


class NotSaved(Exception):
    """The disk refused, and nothing of the command was kept."""


class MaybeSaved(NotSaved):
    """The disk failed in mid-commit. The command is undone for now, but a crash may revive it."""


class Transaction:
    def __init__(self, database: "Database") -> None:
        self.database = database
        self.writes: list[tuple[str, Row, bool]] = []
        self.cached: dict[Hashable, object] = {}
        self.clears_cache = False
        self.erases = False  # what it deletes must also leave the files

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


class Job(NamedTuple):
    work: Callable[[Transaction], Awaitable[object]]
    done: asyncio.Future[Any]


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cache: LRUCache[Hashable, object] = LRUCache(CACHED_ROWS)
        self._claim: BaseFileLock | None = None
        self._connection: aiosqlite.Connection | None = None
        self._waiting: list[Job] = []
        self._worker: asyncio.Task[None] | None = None
        self._unsent: Writes = [{}]
        self._last_breath = 0.0
        self._erased = self._wipe_owed = False
        self._next_wipe: asyncio.Task[None] | None = None

    async def open(self) -> None:
        if self._connection is not None:
            return
        self._claim = files.claim(self.path)
        try:
            await asyncio.to_thread(self._prepare_file)
            self._connection = await aiosqlite.connect(self.path)
            await self._connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                "PRAGMA fullfsync = ON;"  # on macOS a plain fsync stops at the drive's cache
                f"PRAGMA busy_timeout = {BUSY_MILLISECONDS};"
                "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216;"
            )
        except BaseException:
            await self.close()
            raise

    def _prepare_file(self) -> None:
        version = backups.vet(self.path)
        if 0 < version < len(files.MIGRATIONS):
            backups.take(self.path, "before-upgrade")
        try:
            files.migrate(self.path, version)
        except (OSError, sqlite3.Error) as error:
            advice = "It is as it was. Check the disk's free space and the file's permissions."
            raise files.Unusable(f"Could not set up {self.path}: {error}.\n{advice}") from None

    async def close(self) -> None:
        if self._worker is not None:
            await asyncio.wait([self._worker])
        if self._next_wipe is not None:
            self._next_wipe.cancel()  # closing empties the WAL too
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()
        if self._claim is not None:
            self._claim.release()

    async def run(self, work: Callable[[Transaction], Awaitable[T]], lane: int = 0) -> T:
        """Do one command's work, and return once all that it wrote or saw is on disk."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(Job(work, done))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work_through())
        return await done

    async def read(self, sql: str, values: Row) -> list[Row]:
        try:
            await self._send()
            return list(await self._open_connection.execute_fetchall(sql, values))
        except Exception as error:
            raise NotSaved(str(error)) from error

    async def _work_through(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting[:MOST_SHARING], self._waiting[MOST_SHARING:]
            try:
                results = await self._commit_together(jobs)
            except Exception as error:  # whatever it was, these commands must hear of it
                await self._start_afresh()
                failure = NotSaved
                if isinstance(error, MaybeSaved) and not await self._overwrite_failed_commit():
                    failure = MaybeSaved
                results = [failure(str(error)) for _ in jobs]
            if self._erased:
                self._erased, self._wipe_owed = False, True
                await self._rebuild()
            if self._wipe_owed:
                await self._wipe()
            for job, result in zip(jobs, results, strict=True):
                if job.done.cancelled():
                    continue
                if isinstance(result, Exception):
                    job.done.set_exception(result)
                else:
                    job.done.set_result(result)

    async def _commit_together(self, jobs: list[Job]) -> list[object]:
        results: list[object] = []
        for job in jobs:
            transaction = Transaction(self)
            try:
                results.append(await job.work(transaction))
            except NotSaved:
                raise  # the writes of the commands before it may have gone too
            except Exception as error:
                results.append(error)
            else:
                self._accept(transaction)
            await self.breathe()
        await self._send()
        if self._open_connection.in_transaction:
            await self._commit()
        return results

    async def _commit(self) -> None:
        try:
            await self._open_connection.commit()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode in _STOPPED_SHORT:
                raise
            raise MaybeSaved(str(error)) from error

    async def _overwrite_failed_commit(self) -> bool:
        """It may lie whole in the WAL, where a restart would find it. The next takes its place."""
        try:
            await self._open_connection.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
        except sqlite3.Error:
            return False
        return True

    async def _rebuild(self) -> None:
        """Deleting zeroes a row, but not a copy that was left behind when it changed pages."""
        with suppress(sqlite3.Error):  # with no room for it, the next erasure or sweep does it
            run = self._open_connection.execute_fetchall
            ((size,),) = await run(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            )
            if size <= MOST_BYTES_REBUILT:
                await run("VACUUM")

    async def _wipe(self) -> None:
        """Deleted rows stay in the file and the WAL until a checkpoint writes over them."""
        self._wipe_owed = False
        if not await self._empty_wal():
            if self._next_wipe is not None:
                self._next_wipe.cancel()
            self._next_wipe = asyncio.create_task(self._wipe_later())

    async def _empty_wal(self) -> bool:
        """An export or a backup may be reading, and play must not wait for it."""
        try:
            run = self._open_connection.execute_fetchall
            await run("PRAGMA busy_timeout = 0")
            try:
                ((blocked, _, _),) = await run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                await run(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
        except sqlite3.Error:
            return False
        return not blocked

    async def _wipe_later(self) -> None:
        async def owe_wipe(_: Transaction) -> None:
            self._wipe_owed = True

        await asyncio.sleep(SECONDS_BETWEEN_WIPES)
        with suppress(NotSaved):
            await self.run(owe_wipe)

    async def breathe(self) -> None:
        """Called between pieces of work, so that a long run of them never holds up the gateway."""
        if time.perf_counter() - self._last_breath > SECONDS_BETWEEN_BREATHS:
            await asyncio.sleep(0)
            self._last_breath = time.perf_counter()

    async def _start_afresh(self) -> None:
        self.cache.clear()
        self._unsent = [{}]
        with suppress(sqlite3.Error):
            await self._open_connection.rollback()

    @property
    def _open_connection(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise sqlite3.ProgrammingError("the database is closed")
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
        if transaction.erases:
            self._erased = True

    async def _send(self) -> None:
        writes, self._unsent = self._unsent, [{}]
        for statements in writes:
            for sql, rows in statements.items():
                await self._open_connection.executemany(sql, rows)
