"""What a transaction sees, and what a failure takes with it."""

import asyncio
import sqlite3
import threading
from contextlib import asynccontextmanager
from functools import partial

import pytest

from bot.store import characters, chronicles, shredder
from bot.store.transactions import Closed, NotSaved, Transactions


@pytest.fixture
async def inez(v5):
    await v5.player.create()
    ((v5.chronicle,),) = v5.sql("SELECT id FROM chronicles")
    v5.database = v5.env.bot.database
    return v5


def linking(game, channel, then=None):
    """Run a transaction that links a channel, and then runs the query `then` if there is one."""

    async def work(tx):
        chronicles.link(tx, channel, game.chronicle)
        return await tx.read(then) if then else None

    return game.database.run(work)


def linked(game):
    return {channel for (channel,) in game.sql("SELECT channel FROM links WHERE channel < 99")}


async def test_a_command_reads_its_own_writes_and_a_failure_rolls_them_back(inez):
    before, sheet = inez.everything(), inez.sheet()

    async def names(tx):
        return [each.name for each in await characters.summaries(tx, inez.chronicle)]

    async def work(tx):
        characters.save(tx, inez.chronicle, sheet, sheet.but(name="Ada"))
        assert await names(tx) == ["Ada"]
        raise LookupError

    with pytest.raises(LookupError):
        await inez.database.run(work)
    assert await inez.database.run(names) == ["Inez"]
    assert inez.everything() == before


@pytest.mark.parametrize("bug", ["SELECT nonsense", "INSERT INTO links VALUES (2, NULL)"])
async def test_one_commands_bug_fails_no_other_and_is_not_blamed_on_the_disk(inez, bug):
    commands = linking(inez, 1), linking(inez, 2, bug), linking(inez, 3)
    first, failed, last = await asyncio.gather(*commands, return_exceptions=True)
    assert (first, last) == (None, None)
    assert isinstance(failed, sqlite3.Error)
    assert linked(inez) == {1, 3}


async def test_commands_that_arrive_together_share_a_commit_though_one_has_left(inez):
    statements = []
    await inez.database.connection.set_trace_callback(statements.append)
    commands = [asyncio.create_task(linking(inez, channel)) for channel in range(1, 11)]
    await asyncio.sleep(0)
    commands[4].cancel()
    await asyncio.wait(commands)
    assert linked(inez) >= set(range(1, 11)) - {5}
    assert statements.count("COMMIT") == 1


async def test_a_full_disk_loses_nothing_that_was_announced(inez):
    async def fill(tx):
        tx.write("INSERT INTO prompts VALUES (1, ?, 1, zeroblob(1000000))", inez.chronicle)

    await inez.database.connection.execute_fetchall("PRAGMA max_page_count = 1")
    commands = linking(inez, 1), inez.database.run(fill), linking(inez, 3)
    first, full, last = await asyncio.gather(*commands, return_exceptions=True)
    assert isinstance(full, NotSaved)
    assert (1 in linked(inez)) == (first is None)
    assert last is None
    assert 3 in linked(inez)


async def test_other_commands_run_while_one_waits_without_the_lock(inez):
    async def work(tx):
        await tx.unlocked(partial(linking, inez, 1))
        return await tx.read("SELECT channel FROM links WHERE channel = 1")

    assert await inez.database.run(work) == [(1,)]


async def test_a_sessions_end_counts_what_was_played_while_it_read_the_ledger(inez, monkeypatch):
    await inez.player("rouse", dice=[8])
    read_apart, (_, rouse) = inez.database.read_apart, inez.player.command_payload("rouse")

    async def interrupted(sql, *values):
        rows = await read_apart(sql, *values)
        if "counts NOT NULL" in sql:  # the last of the totals
            inez.env.backend.emit("INTERACTION_CREATE", rouse)
            while len(inez.dice.rolled) < 2:  # noqa: ASYNC110
                await asyncio.sleep(0)
        return rows

    monkeypatch.setattr(inez.database, "read_apart", interrupted)
    assert "Rouse Checks: 2" in await inez.teller("next session", dice=[8])


async def test_a_change_of_order_alone_is_saved(inez):
    for name in ("punch", "shoot", "punch"):
        await inez.player("macro save", name=name, pool="dex + brawl")
    assert list(inez.sheet().macros) == ["shoot", "punch"]


async def turns_of_the_loop(count):
    for _ in range(count):
        await asyncio.sleep(0)


@asynccontextmanager
async def stalled(database):
    """Keep the connection's thread busy, so that whatever is handed to it has to wait."""
    gate = threading.Event()
    busy = asyncio.ensure_future(database.connection._execute(gate.wait))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        gate.set()
        await busy


async def test_a_command_cancelled_as_it_begins_to_write_fails_no_other(inez):
    async with stalled(inez.database):
        cancelled = asyncio.create_task(linking(inez, 1))
        after = asyncio.create_task(linking(inez, 2))
        await turns_of_the_loop(5)
        cancelled.cancel()
        await turns_of_the_loop(5)
    await after
    assert linked(inez) == {2}


async def test_a_command_cancelled_as_it_rolls_back_leaves_nothing_and_fails_no_other(inez):
    has_written, may_fail = asyncio.Event(), asyncio.Event()

    async def fail(tx):
        chronicles.link(tx, 1, inez.chronicle)
        await tx.read("SELECT 1")
        has_written.set()
        await may_fail.wait()
        raise LookupError

    cancelled = asyncio.create_task(inez.database.run(fail))
    await has_written.wait()
    after = asyncio.create_task(linking(inez, 2))
    async with stalled(inez.database):
        may_fail.set()
        await turns_of_the_loop(5)
        cancelled.cancel()
        await turns_of_the_loop(5)
    await after
    assert linked(inez) == {2}


async def test_a_cancelled_deletion_keeps_its_turn_until_the_connection_is_free(inez):
    async with stalled(inez.database):
        cancelled = asyncio.create_task(shredder._rebuild(inez.database))
        await turns_of_the_loop(5)
        cancelled.cancel()
        await turns_of_the_loop(5)
        assert inez.database.lock.locked()
    await linking(inez, 1)
    assert linked(inez) == {1}


async def test_a_command_that_has_released_the_lock_when_the_bot_stops_gets_an_error(inez):
    async def work(tx):
        await tx.unlocked(inez.database.close)
        chronicles.link(tx, 1, inez.chronicle)

    with pytest.raises(Closed):
        await inez.database.run(work)
    assert linked(inez) == set()


async def test_a_failed_start_leaves_no_thread_to_keep_the_process_alive(tmp_path):
    (tmp_path / "bad.db").write_text("This is not a database. " * 100)
    database = Transactions(tmp_path / "bad.db")
    before = set(threading.enumerate())
    with pytest.raises(sqlite3.DatabaseError):
        await database.connect()
    for thread in set(threading.enumerate()) - before:
        thread.join(2)
    assert set(threading.enumerate()) <= before
