"""A real bot process under kills, dropped connections, Discord's errors and disk faults."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from copy import deepcopy
from types import SimpleNamespace

import psutil
import pytest

from tests import said
from tests.wire import kills
from tests.wire.payloads import EPHEMERAL
from tests.wording import Text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and limits")


@pytest.fixture
async def inez(world):
    await world.start()
    await kills.set_up(world, members=1)
    return world.member(0)


def entries(world, exchange):
    with closing(sqlite3.connect(world.database)) as connection:
        sql = "SELECT count(*) FROM ledger WHERE interaction = ?"
        return connection.execute(sql, (exchange.id,)).fetchone()[0]


async def test_no_announced_result_is_lost_to_a_kill(tmp_path):
    counts, losses = await kills.kill_repeatedly(tmp_path, 2)
    assert losses == [] and counts["scheduled sessions"] == 2 * kills.MEMBERS
    assert counts["wounds in fights"] and counts["XP awards"]


async def test_a_keep_that_the_clock_beat_is_not_lost_but_a_blow_with_no_wound_is(world):
    await world.start()
    await kills.set_up_city(inez := world.member(0))
    board = await inez.press(await inez("attack", target="Ivo"), "dodge")
    while "to reroll or keep" not in board.text:
        for command, options in kills.CHANGES[:3]:
            await inez(command, **options)
        board = await inez.press(await inez("attack", target="Ivo"), "dodge")
    as_it_was = SimpleNamespace(messages=deepcopy(board.messages))
    world.days_ahead = 1
    await inez("sheet")  # whose reply tells the bot the date
    await world.until(lambda: kills.posted(world, inez)["Night 2"])

    kept = await inez.press(as_it_was, "attack-keep")
    assert entries(world, kept) == 0 and kills.lost(world, [kept]) == []
    kept.first_text += kills.HIT
    assert kills.lost(world, [kept]) == [kept.text]


async def test_on_sigterm_a_commit_that_outlasts_the_timeout_is_still_reported(world):
    world.entry = "tests.wire.impatient:main"
    await world.start()
    await kills.set_up(world, members=1)
    inez = world.member(0)
    with closing(sqlite3.connect(world.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        exchange = await inez.send(2, inez.command("rouse", {}))
        await asyncio.sleep(0.2)
        world.bot.terminate()
        await asyncio.sleep(0.2)
        assert "restarting" in (await inez("rouse")).text
    assert "Rouse Check" in (await inez.wait(exchange)).text
    assert await world.bot.wait() == 0 and entries(world, exchange) == 1


async def test_events_replayed_after_a_drop_count_once(world, inez):
    before = await inez("rouse")
    world.gateway.replays_too_much = True
    await world.gateway.drop()
    during = await inez("rouse")
    await inez("blush")
    for exchange in (before, during):
        assert (entries(world, exchange), len(exchange.messages), exchange.calls) == (1, 1, 1)


async def test_a_result_arrives_once_whatever_discord_answers(world, inez):
    for fault in ((429, 0), (500, 0), (404, 10062)):
        world.rest.faults.append(fault)
        exchange = await inez("rouse")
        assert "Rouse Check" in exchange.text and not world.rest.faults
        assert entries(world, exchange) == len(exchange.messages) == 1

    # Accepted all the same: discord.py's retry is refused, or else it makes none.
    world.rest.late_faults += [(502, 0), (408, 0)]
    exchanges = [await inez("roll", pool="1") for _ in range(2)]
    await world.stop()
    assert [(len(exchange.messages), exchange.calls) for exchange in exchanges] == [(1, 2)] * 2


async def test_a_full_disk_is_reported_and_play_resumes_when_it_clears(world, inez):
    process = psutil.Process(world.bot.pid)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited[1]))
    refused = await inez("character set", traits="hunger=4")
    assert said.NOTHING_WAS_SAVED in Text(refused.text) and refused.messages[0]["flags"] & EPHEMERAL
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert "Hunger 1 → 2" in (await inez("character set", traits="hunger+1")).text
    assert entries(world, refused) == 0 and kills.lost(world, []) == []


async def test_a_user_has_one_export_at_a_time_and_each_is_deferred(world, inez):
    other = world.member(1)
    with closing(sqlite3.connect(world.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")  # so that they all set off together
        await inez.send(2, inez.command("rouse", {}))
        members = [inez, inez, inez, other]
        sent = [await member.send(2, member.command("privacy export", {})) for member in members]
        await asyncio.sleep(0.2)
    first, *refused, others = [await inez.wait(exchange) for exchange in sent]
    assert all(said.ONE_EXPORT_AT_A_TIME in Text(exchange.text) for exchange in refused)
    for exchange in (first, others):
        assert "Your data" in exchange.text and exchange.calls == 2
        assert [message["flags"] for message in exchange.messages] == [EPHEMERAL]
    await inez("sheet")
    assert "Character exported" in (await inez("character export")).text


async def test_a_slow_commit_defers_and_keeps_each_replys_privacy(world, inez):
    with closing(sqlite3.connect(world.database)) as blocker:
        blocker.execute("BEGIN IMMEDIATE")
        public = await inez.send(2, inez.command("rouse", {}))
        secret = await inez.send(2, inez.command("rouse", {"secret": True}))
        await asyncio.sleep(3.1)
        assert "Rouse" not in public.text + secret.text
    await world.until(lambda: "Rouse" in public.text and "Rouse" in secret.text)
    assert not public.messages[-1]["flags"] & EPHEMERAL
    assert all(message["flags"] & EPHEMERAL for message in secret.messages)
