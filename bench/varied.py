"""Rolls as tables make them: ever different pools, from full sheets with macros, minutes apart."""

import asyncio
import random
import statistics
from contextlib import AsyncExitStack
from itertools import product

from bench.throughput import USERS, burst, ratio, start_bots

ROUNDS, PER_ROUND = 25, 640
SECONDS_APART = 4  # by Discord's clock, so that each user's roll comes in a new turn

ATTRIBUTES = {"str": 3, "dex": 3, "sta": 3, "cha": 2, "man": 2, "int": 2, "wits": 3}
SKILLS = {"athletics": 2, "brawl": 3, "drive": 1, "firearms": 2, "melee": 2, "occult": 1}
OTHERS = {"clan": "brujah", "stealth": 1, "streetwise": 2, "celerity": 2, "potence": 1}
MACROS = {"punch": "str + brawl", "shoot": "dex + firearms"}


async def set_up(world, edition, with_sheets):
    traits = " ".join(f"{key}={value}" for key, value in (ATTRIBUTES | SKILLS | OTHERS).items())
    for seat in map(world.seat, range(USERS)):
        await seat("chronicle create", name=seat.channel["name"], edition=edition)
        if with_sheets:
            await seat("character create", name="Inez", traits=traits)
            for name, pool in MACROS.items():
                await seat("macro save", name=name, pool=pool)


def pools(world, seed, with_sheets):
    """A quarter of a sheet's rolls are of macros."""
    pick = random.Random(seed).choice
    for _ in range(PER_ROUND):
        world.days_ahead += SECONDS_APART / 86400
        traits = f"{pick([*ATTRIBUTES])} + {pick([*SKILLS])}"
        pool = pick([traits, traits, traits, pick([*MACROS])]) if with_sheets else pick("3456789")
        yield pool + pick(["", " + 1", " + 2"]) + pick(["", " vs 3", " vs 4", " vs 5"])


async def measure(folder, rounds=ROUNDS, against=None):
    rows = []
    for edition, with_sheets in product(("v5", "v20"), (True, False)):
        name = f"{edition.upper()} {'sheets' if with_sheets else 'numbers'}"
        async with AsyncExitStack() as stack:
            worlds = await start_bots(stack, folder / name, against)
            await asyncio.sleep(3)
            for bot, world in worlds.items():
                if bot != "Floor":
                    await set_up(world, edition, with_sheets)
            rates = {bot: [] for bot in worlds}
            for seed, (bot, world) in product(range(rounds + 1), worlds.items()):
                rate, *_ = await burst(world, PER_ROUND, pools(world, seed, with_sheets))
                rates[bot].append(rate)
        own, *theirs = (each[1:] for each in rates.values())  # the first round warms up
        rows.append((name, statistics.median(own), *(ratio(own, other) for other in theirs)))
    _, *others = worlds
    return [("", "Commands a second", *(f"Ratio to {bot}" for bot in others)), *rows]
