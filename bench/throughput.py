"""A trait roll from 32 users at once, against the floor, in interleaved rounds."""

import asyncio
import statistics
import time

import psutil

from tests.wire import kills
from tests.wire.world import CHANNELS, World

USERS, ROUNDS, PER_ROUND = 32, 25, 2000
SERVERS = 2500


async def burst(world, count):
    """Commands a second, and the bot's CPU milliseconds and Discord calls for each."""
    process, tickets = psutil.Process(world.bot.pid), iter(range(count))

    async def user(seat):
        for _ in tickets:
            exchange = await seat("roll", pool="dex + athletics")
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


async def measure(folder, rounds=ROUNDS):
    (folder / "floor").mkdir()
    async with World(folder / "floor", "bench.floor:main") as floor, World(folder) as ours:
        both = (floor, ours)
        for world in both:
            await world.start()
        await asyncio.sleep(3)
        at_rest = [memory(world) for world in both]
        await kills.set_up(ours, USERS)
        for world in both:
            await burst(world, PER_ROUND)
        results, stages = [], {"at rest": at_rest}
        for done in range(1, rounds + 1):
            results.append([await burst(world, PER_ROUND) for world in both])
            if done in (rounds // 5, rounds):
                stages[f"after {done * PER_ROUND:,} commands"] = [memory(world) for world in both]
        for world in both:
            await join_servers(world)
        stages[f"in {SERVERS:,} servers of {CHANNELS} channels"] = [memory(world) for world in both]

    rows = [("", "Floor", "Nightledger", "Ratio")]
    names = ("Commands a second", "CPU ms a command", "Discord calls a command")
    for at, name in enumerate(names):
        theirs, own = ([result[side][at] for result in results] for side in (0, 1))
        ratios = sorted(mine / other for mine, other in zip(own, theirs, strict=True))
        spread = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
        rows.append((name, statistics.median(theirs), statistics.median(own), spread))
    return rows + [(f"MiB {when}", a, b, b / a) for when, (a, b) in stages.items()]
