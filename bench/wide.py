"""Every interface: on a small database, on a very large one and for an elder, in turn."""

import asyncio
import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from math import nan

from bench import script, seed
from tests.wire.world import Seat, World

ROUNDS = 15
# Chronicles, characters in each, and entries of each character.
SIZES = {"small": (2, 20, 10), "large": (500, 200, 10), "elder": (2, 20, 10)}
NOT_PLAYED = ("Something went wrong", "Not done", "Nothing was saved")


class TimedWorld(World):
    def __init__(self, folder):
        folder.mkdir()
        super().__init__(folder, SLOW_CALLBACKS=str(folder / "slow.txt"))
        self.times, self.calls, self.held = defaultdict(list), defaultdict(int), defaultdict(float)
        (folder / "slow.txt").touch()
        self.slow = (folder / "slow.txt").open()

    def seat(self, user, channel=None):
        plain = super().seat(user, channel)
        return TimedSeat(self, plain.user, plain.channel)

    def record(self, name, seconds, calls=0):
        self.times[name].append(seconds * 1000)
        self.calls[name] = max(self.calls[name], calls)
        self.held[name] = max(self.held[name], *map(float, self.slow.readlines()), 0)


class TimedSeat(Seat):
    async def wait(self, exchange):
        await super().wait(exchange)
        name, expected = _name(exchange.event), "Fix it" in str(exchange.messages)
        assert expected or not any(title in exchange.text for title in NOT_PLAYED), (
            name,
            exchange.text,
        )
        await asyncio.sleep(0.004)  # for any follow-up, and so that steps do not overlap
        self.world.record(name, exchange.seconds, exchange.calls)
        return exchange


def _name(event):
    data = event["data"]
    if "custom_id" in data:
        return f"{'form' if event['type'] == 5 else 'button'} {data['custom_id'].split(':')[0]}"
    words, options = [data["name"]], data["options"]
    if options and options[0]["type"] == 1:
        words, options = [*words, options[0]["name"]], options[0]["options"]
    if event["type"] == 4:
        return f"autocomplete /{' '.join(words)} {options[0]['name']}"
    return f"/{' '.join(words)}"


async def measure(folder, rounds=ROUNDS):
    worlds = {size: TimedWorld(folder / size) for size in SIZES}
    async with AsyncExitStack() as stack:
        for size, world in worlds.items():
            await stack.enter_async_context(world)
            await prepare(world, *SIZES[size])
        await script.make_elders(worlds["elder"])
        worlds["elder"].times.clear()
        for number in range(rounds):
            for world in worlds.values():
                await script.play(world, number)
        for world in worlds.values():
            await _command_line(world)

    small, large, _ = worlds.values()
    rows = []
    for name in small.times.keys() & large.times.keys():
        medians = [statistics.median(world.times[name] or [nan]) for world in worlds.values()]
        held = max(world.held[name] for world in worlds.values())
        rows.append((name, *medians, held, large.calls[name]))
    heading = ("", "Small ms", "Large ms", "Elder ms", "Loop held ms", "Calls")
    return [heading, *sorted(rows, key=lambda row: -max(row[1:4]))]


async def prepare(world, *size):
    await world.start()
    await script.set_up(world)
    await world.table("v5")[1]("roll", pool="dex + athletics")
    await world.stop()
    seed.grow(world.database, *size)
    for backup in world.folder.glob("backups/*"):
        backup.unlink()
    world.times.clear()
    world.held.clear()
    world.slow.read()
    seconds = await world.start()
    world.slow.read()  # nobody is connected yet
    world.record("start-up", seconds)
    began = time.perf_counter()
    await world.until(lambda: list(world.folder.glob("backups/*.db")))
    world.record("daily backup, while online", time.perf_counter() - began)
    print(f"{world.folder.name}: {world.database.stat().st_size / 1e6:.0f} MB")


async def _command_line(world):
    async def timed(command, *arguments):
        began = time.perf_counter()
        process = await world.launch(command, *arguments, SLOW_CALLBACKS="")
        assert await process.wait() == 0, world.output
        world.record(f"nightledger {command}", time.perf_counter() - began)

    await timed("backup")
    await timed("check")
    await world.stop()
    await timed("restore", str(next(world.folder.glob("backups/*.manual.db"))))
