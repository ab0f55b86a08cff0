"""How long a city's heavy work keeps another command waiting."""

import asyncio
import sqlite3
import time
from contextlib import closing

from bench import seed
from tests.wire.world import World

SIZE = (300, 2000, 200_000)  # players, NPCs and ledger entries
EXPORTERS = 3
OTHER_SERVER = "1"
SECONDS_BETWEEN_ROLLS = 0.02


async def measure(folder, size=SIZE):
    async with World(folder) as world:
        rows = await _measure_city(world, *size)
    return [("Meanwhile", "It takes", "The slowest roll"), *rows]


async def _measure_city(world, players, npcs, entries):
    teller, inez, exporters = await _build_city(world, players, npcs, entries)
    bystander = await _bystander(world)

    async def run(member, command, **options):
        exchange = await member.send(2, member.command(command, options))
        return seed.checked(await exchange.answered)  # for longer than `Member.wait` would

    async def hear(words, exchange):
        """Wait for the real answer, which is a second message if the first was slow."""
        await world.until(lambda: words in seed.checked(exchange).text.lower())

    async def ask(words, member, command, **options):
        await hear(words, await run(member, command, **options))

    async def confirm(words, member, command, button):
        await hear(words, await member.send_press(await run(member, command), button))

    async def export(members, command):
        """Return a remark if the file was too large to send, which is found out by writing it."""
        sent = [await member.send(2, member.command(command, {})) for member in members]
        exchanges = await asyncio.gather(*(exchange.answered for exchange in sent))
        if all("too large for Discord" in exchange.text for exchange in exchanges):
            return "too large to send"
        for exchange in exchanges:
            seed.checked(exchange)
        return None

    async def end_idle_scenes():
        world.days_ahead = 2
        await world.until(lambda: _has_swept(world))

    async def back_up():
        assert await (await world.launch("backup")).wait() == 0

    jobs = {
        "Nothing": lambda: asyncio.sleep(1),
        "Ending an idle scene for each player": end_idle_scenes,
        "`/stats` of the chronicle": lambda: ask("rolls", teller, "stats", about="chronicle"),
        "`/stats` of activity": lambda: ask("active", teller, "stats", about="activity"),
        "`/xp award`": lambda: ask("xp", teller, "xp award", amount=1),
        "`/next session`, with XP": lambda: ask("recap", teller, "next session", xp=1),
        "Changing the kind of clock": lambda: ask(
            "clock", teller, "chronicle clock", nights="storyteller"
        ),
        "`/chronicle export`": lambda: export([teller], "chronicle export"),
        f"`/chronicle export`, by {EXPORTERS} at once": lambda: export(
            exporters, "chronicle export"
        ),
        "`/privacy export`": lambda: export([inez], "privacy export"),
        "`nightledger backup`": back_up,
        "`/privacy delete`": lambda: confirm("deleted", inez, "privacy delete", "forget-me"),
        "`/chronicle delete`": lambda: confirm(
            "is gone", teller, "chronicle delete", "delete-chronicle"
        ),
    }
    return [(name, *await _roll_during(bystander, start())) for name, start in jobs.items()]


async def _build_city(world, players, npcs, entries):
    """Return the Storyteller, a player who made a tenth of the entries, and more Storytellers."""
    await world.start()
    teller, inez, _ = await seed.set_up(world)
    seed.checked(await teller("chronicle clock", nights="personal"))
    exporters = [world.member(20 + number, channel=0) for number in range(EXPORTERS)]
    for member in exporters:
        seed.checked(await teller("chronicle storyteller", user=member))
    await world.stop()
    seed.grow(world.database, 1, players, entries, npcs)
    with closing(sqlite3.connect(world.database)) as connection, connection:
        connection.execute("UPDATE ledger SET user = ? WHERE id % 10 = 0", (inez.user["id"],))
        connection.execute(
            "UPDATE chronicles SET data = json_set(data, '$.calendar.next_sweep', ?)",
            (int(time.time()) + seed.DAY,),
        )
    await world.start()
    return teller, inez, exporters


def _has_swept(world):
    """Say whether the clock has ended every idle scene. It posts nothing in an idle thread."""
    sql = (
        "SELECT max(json_extract(data, '$.calendar.next_sweep')) > ?"
        " AND NOT EXISTS (SELECT 1 FROM records WHERE sort = 'bulletin') FROM chronicles"
    )
    with closing(sqlite3.connect(world.database)) as connection:
        return connection.execute(sql, (time.time() + 2 * seed.DAY,)).fetchone()[0]


async def _bystander(world):
    await world.join(OTHER_SERVER)
    member = world.member(30, server=OTHER_SERVER)
    seed.checked(await member("chronicle create", name="Elsewhere", edition="v5"))
    seed.checked(await member("character create", name="Inez", traits=seed.TRAITS))
    return member


async def _roll_during(bystander, job):
    """Roll until the job is done, and return its time and that of the slowest roll."""
    began = time.perf_counter()
    task = asyncio.ensure_future(job)
    slowest = 0
    while not task.done():
        exchange = seed.checked(await bystander("roll", pool="dex + athletics"))
        slowest = max(slowest, exchange.seconds)
        await asyncio.wait([task], timeout=SECONDS_BETWEEN_ROLLS)
    took = f"{time.perf_counter() - began:.2f} s"
    if remark := await task:
        took += f", {remark}"
    return took, f"{slowest * 1000:,.0f} ms"
