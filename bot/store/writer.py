"""The one connection that writes. Writes that are accepted together share a commit."""

import asyncio
import sqlite3
import threading
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.store import files

Row = Sequence[Any]

BUSY_MILLISECONDS = 5000
# Laps of the event loop in which commands that have already arrived can join a commit. An idle
# loop runs them in microseconds, and a busy one does better with few large commits.
LAPS_TO_GATHER = 30
# aiohttp sends nothing until the lap is over, so a long one would hold back its first replies.
WOKEN_IN_A_LAP = 16
# A commit that fails in one of these ways was never written whole.
_STOPPED_SHORT = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE)

# Python runs one thread at a time, and SQLite's must queue again after each row that it writes.
# So a thread with much to compute waits for this between its pieces.
at_rest = threading.Event()
at_rest.set()


class NotSaved(Exception):
    """The disk refused, and nothing of the command was kept."""


class MaybeSaved(NotSaved):
    """The disk failed part of the way, and a restart may find the command done after all."""


class Write(NamedTuple):
    sql: str
    values: Row
    keeps_place: bool


class Batch:
    """The writes of one commit, and how it went."""

    def __init__(self) -> None:
        self.unsent: list[Write] = []
        self.failure: NotSaved | None = None
        self.is_over = False
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def saved(self) -> None:
        if not self.is_over:
            self._waiting.append(asyncio.get_running_loop().create_future())
            await self._waiting[-1]
        if self.failure:
            raise type(self.failure)(*self.failure.args)

    def end(self) -> None:
        """Its commands hear of it in the order they came, a few in each lap of the event loop."""
        self.is_over = True
        for _ in range(min(WOKEN_IN_A_LAP, len(self._waiting))):
            waiter = self._waiting.popleft()
            if not waiter.cancelled():
                waiter.set_result(None)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self.end)


class Writer:
    def __init__(self, on_failure: Callable[[NotSaved], None]) -> None:
        self._on_failure = on_failure
        self._connection: aiosqlite.Connection | None = None
        # Dropping a cursor resets its statement, even while SQLite's thread is running that again.
        self._cursor: aiosqlite.Cursor
        self._turn = asyncio.Lock()
        self._gathering: Batch | None = None
        self._latest: Batch | None = None  # gathering, or else being committed
        self._committer: asyncio.Task[None] | None = None

    async def open(self, path: Path) -> None:
        self._connection = await aiosqlite.connect(path)
        self._cursor = await self._connection.cursor()
        await self._connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            "PRAGMA fullfsync = ON;"  # on macOS a plain fsync stops at the drive's cache
            "PRAGMA cache_size = -1024;"  # KiB: room for the pages of one busy commit
            f"PRAGMA busy_timeout = {BUSY_MILLISECONDS};"
            "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216;"
        )

    async def close(self) -> None:
        async with self._turn:
            await self._commit()
            connection, self._connection = self._connection, None
            if connection is not None:
                await connection.close()

    def accept(self, writes: list[Write]) -> None:
        if self._gathering is None:
            self._gathering = self._latest = Batch()
        self._gathering.unsent += writes
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._keep_committing())

    def saved(self) -> Awaitable[None]:
        """Ends once all that has been accepted by now is on disk."""
        batch = self._latest
        return batch.saved() if batch and not batch.is_over else _nothing_to_save()

    async def give_way(self) -> None:
        """Return once those who have arrived have had the event loop, and then the connection."""
        await _let_others_gather()
        async with self._turn:
            pass

    async def read(self, sql: str, values: Row) -> list[Row]:
        """Sees all that has been accepted."""
        async with self._working():
            try:
                if self._gathering:
                    await self._send(self._gathering)
                return list(await self._open_connection.execute_fetchall(sql, values))
            except Exception as error:  # SQLite may have dropped the writes that it was sent
                await self._fail(NotSaved(str(error)))
                raise NotSaved(str(error)) from error

    async def read_as_if(self, writes: list[Write], sql: str, values: Row) -> list[Row]:
        """Also sees these writes, which are then taken back."""
        async with self.alone() as connection:
            try:
                await _execute(self._cursor, writes)
                return list(await connection.execute_fetchall(sql, values))
            except sqlite3.Error as error:
                raise NotSaved(str(error)) from error

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[aiosqlite.Connection]:
        """The connection, with nothing of anyone else's in it. What is not committed is undone."""
        async with self._working():
            await self._commit()
            try:
                yield self._open_connection
            finally:
                await self._roll_back()

    @asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        async with self._turn:
            at_rest.clear()
            try:
                yield
            finally:
                at_rest.set()

    async def _keep_committing(self) -> None:
        while self._gathering:
            await _let_others_gather()
            async with self._working():
                await self._commit()

    async def _commit(self) -> None:
        batch, self._gathering = self._gathering, None
        if batch is None:
            return
        try:
            await self._send(batch)
            await self._sync()
        except Exception as error:  # whatever it was, these commands must hear of it
            await self._roll_back()
            batch.failure = NotSaved(str(error))
            if isinstance(error, MaybeSaved) and not await self._overwrite_failed_commit():
                batch.failure = error
            await self._fail(NotSaved(str(error)))
        batch.end()

    async def _send(self, batch: Batch) -> None:
        writes, batch.unsent = batch.unsent, []
        await _execute(self._cursor, writes)

    async def _sync(self) -> None:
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

    async def _fail(self, failure: NotSaved) -> None:
        """Whatever was accepted since may rest on the writes that are lost, so it goes too."""
        await self._roll_back()
        batch, self._gathering = self._gathering, None
        if batch:
            batch.failure = failure
            batch.end()
        self._on_failure(failure)

    async def _roll_back(self) -> None:
        with suppress(sqlite3.Error):
            await self._open_connection.rollback()

    @property
    def _open_connection(self) -> aiosqlite.Connection:
        if self._connection is None:
            raise sqlite3.ProgrammingError("the database is closed")
        return self._connection


async def _let_others_gather() -> None:
    for _ in range(LAPS_TO_GATHER):
        await asyncio.sleep(0)


async def _nothing_to_save() -> None:
    pass


async def _execute(cursor: aiosqlite.Cursor, writes: Iterable[Write]) -> None:
    groups: list[dict[str, list[Row]]] = [{}]  # in order; the statements within one commute
    for sql, values, keeps_place in writes:
        if keeps_place:
            groups += [{sql: [values]}, {}]
        else:
            groups[-1].setdefault(sql, []).append(values)
    for group in groups:
        for sql, rows in group.items():
            await cursor.executemany(sql, rows)
