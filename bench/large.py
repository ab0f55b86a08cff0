"""How long ordinary interactions and a host's commands take, as the database grows."""

import statistics
import time
from collections import defaultdict

from bench import seed
from bot.store import backups
from tests.wire.payloads import GUILD_ID
from tests.wire.world import World

# Chronicles, players in each, ledger entries in all, and NPCs in each.
SIZES = {
    "A table": (1, 20, 1000, 0),
    "A city": (1, 300, 200_000, 2000),
    "Many servers": (500, 200, 1_000_000, 0),
}


async def measure(folder, rounds, sizes=SIZES):
    columns = []
    for name, size in sizes.items():
        (folder / name).mkdir()
        async with World(folder / name) as world:
            columns.append(await _measure_one(world, size, rounds))
    return [("", *sizes), *((row, *(each[row] for each in columns)) for row in columns[0])]


async def _measure_one(world, size, rounds):
    await world.start()
    members = await seed.set_up(world)
    await world.stop()
    seed.grow(world.database, *size)
    cells = {"The file": f"{world.database.stat().st_size / 1e6:,.1f} MB"}
    start_up = await world.start()

    times = defaultdict(list)
    for _ in range(rounds):
        async for name, exchange in _play(*members):
            times[name].append(seed.checked(exchange).seconds * 1000)
    cells |= {name: f"{statistics.median(each):.0f} ms" for name, each in times.items()}

    cells["Start-up"] = f"{start_up:.1f} s"

    async def time_command(*arguments, named=1):
        began = time.perf_counter()
        process = await world.launch(*arguments)
        assert await process.wait() == 0, world.output
        name = " ".join(arguments[:named])
        cells[f"`nightledger {name}`"] = f"{time.perf_counter() - began:.1f} s"

    await time_command("backup")
    await time_command("check")
    await world.stop()
    await time_command("restore", backups.listing(world.database)[0].name)
    await time_command("forget", "user", members[1].user["id"], "--yes", named=2)
    await time_command("forget", "server", GUILD_ID, "--yes", named=2)
    return cells


async def _play(teller, inez, ivo):
    """Play one round of ordinary interactions, and yield each with its name."""
    yield "`/roll`", await inez("roll", pool="dex + athletics")
    yield "Suggesting a pool", await inez.suggest("roll", "pool", "dex + ath")
    yield "Suggesting a name", await teller.suggest("sheet", "character", "kin")
    yield "`/sheet`", await inez("sheet")
    attack = await inez("attack", target="Ivo")
    yield "`/attack`", attack
    yield "A defence's button", await ivo.press(attack, "dodge")
    yield "`/next night`", await teller("next night")
    for player in (inez, ivo):
        seed.checked(await player("wake"))
        yield "`/character set`", await player("character set", traits="hunger=1 sh=0 ah=0")
    yield "`/ledger`", await inez("ledger")
    yield "`/ledger` of everyone's XP", await teller("ledger", everyone=True, only="xp")
    yield "`/stats` of a character", await inez("stats")
    yield "`/xp log`", await inez("xp log")
    yield "`/coterie`", await teller("coterie")
    yield "A Storyteller's `/character list`", await teller("character list")
