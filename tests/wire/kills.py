"""Kill the bot under load, again and again: `uv run python -m tests.wire.kills 100`."""

import asyncio
import random
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory

from bot.store import archive, files
from tests.wire.world import World

SEATS = 8
CHANGES = (
    ("roll", {"pool": "dex+athletics+surge"}),
    ("rouse", {"forced": True, "count": 2}),
    ("character set", {"traits": "hunger=0 superficial=0 aggravated=0"}),
    ("damage", {"amount": 1, "kind": "superficial"}),
    ("next turn", {}),
)


async def set_up(world, seats=SEATS):
    for seat in map(world.seat, range(seats)):
        await seat("chronicle create", name=seat.channel["name"], edition="v5")
        await seat("character create", name="Inez", traits="dex=3 athletics=2 sta=5")


async def keep_playing(seat, announced):
    with suppress(ConnectionError):
        while True:
            for command, options in CHANGES:
                announced.append(await seat.send(2, seat.command(command, options)))
                await seat.wait(announced[-1])


def lost(world, exchanges):
    """The results that a player saw and the ledger lacks, and the sheets that are off."""
    files.version_of(world.database)
    with files.read_only(world.database) as connection:
        kept = {key for (key,) in connection.execute("SELECT interaction FROM ledger")}
        answered = {key for (key,) in connection.execute("SELECT interaction FROM answered")}

    def is_kept(exchange):
        refused = "Not this turn" in exchange.text  # a kill came before its `/next turn`
        return exchange.id in answered and (refused or exchange.id in kept)

    seen = (each for each in exchanges if each.messages and "did not count" not in each.text)
    _, wrong_sheets = archive.disagreements(world.database)
    return [each.text for each in seen if not is_kept(each)] + wrong_sheets


async def kill_repeatedly(folder, times):
    """Returns how many results were announced, and what was lost."""
    exchanges, losses, pause = [], [], random.Random(1)
    async with World(folder) as world:
        for round_ in range(times):
            await world.start()
            if not round_:
                await set_up(world)
            playing = [
                asyncio.create_task(keep_playing(world.seat(n), exchanges)) for n in range(SEATS)
            ]
            await asyncio.sleep(pause.uniform(0.1, 0.5))
            await world.stop(kill=True)
            for task in playing:
                task.cancel()
            await asyncio.gather(*playing, return_exceptions=True)
            losses += lost(world, exchanges)
    return sum(bool(each.messages) for each in exchanges), losses


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        count, losses = asyncio.run(kill_repeatedly(scratch, int(sys.argv[1])))
    print(
        f"{sys.argv[1]} kills, {count} results announced, {len(losses)} lost or at odds",
        *losses,
        sep="\n",
    )
    sys.exit(bool(losses))
