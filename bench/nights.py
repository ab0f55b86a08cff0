"""`/next night` in a small chronicle and a full one, of whom all but two are idle."""

import statistics
from contextlib import AsyncExitStack

from bench import script, seed
from tests.wire.world import World

ROUNDS = 25
SIZES = (20, 2000)


async def measure(folder, rounds=ROUNDS):
    async with AsyncExitStack() as stack:
        worlds = []
        for size in SIZES:
            (folder / str(size)).mkdir()
            worlds.append(await stack.enter_async_context(World(folder / str(size))))
            await _prepare(worlds[-1], size)
        results = [[await _night(world) for world in worlds] for _ in range(rounds)]
    few, many = zip(*results, strict=True)
    heading = ("", *(f"{size:,} characters, ms" for size in SIZES), "Ratio")
    rows = {"The first night": (few[0], many[0])}
    rows["The median night"] = statistics.median(few), statistics.median(many)
    return [heading, *((name, a, b, b / a) for name, (a, b) in rows.items())]


async def _prepare(world, size):
    await world.start()
    await script.set_up(world)
    await world.table("v5")[1]("roll", pool="dex + athletics")
    await world.stop()
    seed.grow(world.database, 2, size, 1, in_scene=False)
    await world.start()


async def _night(world):
    teller, *players = world.table("v5")
    for seat in players:
        await seat("character set", traits="hunger=1")
        await seat("roll", pool="dex + athletics")
    exchange = await teller("next night")
    assert "Not done" not in exchange.text, exchange.text
    return exchange.seconds * 1000
