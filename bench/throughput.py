"""A trait roll from 32 users at once, against the floor, in interleaved rounds."""

import asyncio
import statistics
import time
from contextlib import AsyncExitStack
from itertools import repeat

import psutil

from tests.wire import kills
from tests.wire.world import CHANNELS, World

USERS, ROUNDS, PER_ROUND = 32, 25, 2000
SERVERS = 2500


async def burst(world, count, pools=None):
    """Commands a second, and the bot's CPU milliseconds and Discord calls for each."""
    process, pools = psutil.Process(world.bot.pid), pools or repeat("dex + athletics", count)

    async def user(seat):
        for pool in pools:
            exchange = await seat("roll", pool=pool)
            assert "Not done" not in exchange.messages[0]["embeds"][0]["title"]

    cpu, calls, began = sum(process.cpu_times()[:2]), world.rest.calls, time.perf_counter()
    await asyncio.gather(*(user(world.seat(number)) for number in range(USERS)))
    seconds = time.perf_counter() - began
    world.rest.exchanges.clear()
    cpu = (sum(process.cpu_times()[:2]) - cpu) * 1000
    return count / seconds, cpu / count, (world.rest.calls - calls) / count


async def join_servers(world):
    for number in range(1, SERVERS):
        await world.join(str(number))
    await burst(world, USERS)  # answered only once all of those have been read


def memory(world):
    return psutil.Process(world.bot.pid).memory_info().rss / 2**20


async def start_bots(stack, folder, against):
    """`against` is another checkout, which runs on this one's Python and packages."""
    bots = {"Nightledger": {}, "Floor": {"entry": "bench.floor:main"}}
    if against:
        bots[against.name] = {"PYTHONPATH": str(against)}
    worlds = {}
    for number, (name, how) in enumerate(bots.items()):
        (folder / str(number)).mkdir(parents=True)
        worlds[name] = await stack.enter_async_context(World(folder / str(number), **how))
        await worlds[name].start()
    return worlds


async def measure(folder, rounds=ROUNDS, against=None):
    async with AsyncExitStack() as stack:
        bots = await start_bots(stack, folder, against)
        worlds = bots.values()
        await asyncio.sleep(3)
        results, stages = [], {"at rest": [memory(world) for world in worlds]}
        for name, world in bots.items():
            if name != "Floor":
                await kills.set_up(world, USERS)
            await burst(world, PER_ROUND)
        for done in range(1, rounds + 1):
            results.append([await burst(world, PER_ROUND) for world in worlds])
            if done in (rounds // 5, rounds):
                stages[f"after {done * PER_ROUND:,} commands"] = [memory(each) for each in worlds]
        for world in worlds:
            await join_servers(world)
        stages[f"in {SERVERS:,} servers of {CHANNELS} channels"] = [memory(each) for each in worlds]

    _, *others = bots
    rows = [("", *bots, *(f"Ratio to {name}" for name in others))]
    names = ("Commands a second", "CPU ms a command", "Discord calls a command")
    for at, name in enumerate(names):
        own, *theirs = ([result[side][at] for result in results] for side in range(len(bots)))
        medians = map(statistics.median, (own, *theirs))
        rows.append((name, *medians, *(ratio(own, other) for other in theirs)))
    for when, (own, *theirs) in stages.items():
        rows.append((f"MiB {when}", own, *theirs, *(own / other for other in theirs)))
    return rows


def ratio(own, theirs):
    """The median of the rounds' own ratios, and their range."""
    ratios = sorted(mine / other for mine, other in zip(own, theirs, strict=True))
    return f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
