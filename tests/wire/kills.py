"""Kill the bot under load, again and again: `uv run python -m tests.wire.kills 100`.

Each member has a chronicle that rolls and fights. A day passes just before each kill, so the clock
is ending a session and a night in all of them.
"""

import asyncio
import random
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from tempfile import TemporaryDirectory

from bot.store import archive, files, ledger
from rules.model.events import Note, Wound
from tests.wire.world import World

MEMBERS = 8
RESTED = "hunger=0 superficial=0 aggravated=0"
CHANGES = (
    ("next turn", {}),
    ("character set", {"traits": RESTED, "character": "Ivo"}),
    ("character set", {"traits": RESTED}),
    ("roll", {"pool": "dex+athletics+surge"}),
    ("rouse", {"forced": True, "count": 2}),
    ("damage", {"amount": 1, "kind": "superficial"}),
)
HIT = "Ivo takes"


async def set_up(world, members=MEMBERS):
    for member in map(world.member, range(members)):
        await member("chronicle create", name=member.channel["name"], edition="v5")
        await member("character create", name="Inez", traits="dex=3 athletics=2 sta=5")


async def set_up_city(member):
    await member("chronicle create", name=member.channel["name"], edition="v5")
    await member("character create", name="Ivo", traits="sta=5")
    await member("character create", name="Inez", traits="str=3 brawl=3 dex=3 athletics=2 sta=5")
    at = f"{datetime.now(UTC):%H:%M}"  # so that none falls due unless a day is skipped
    await member("chronicle clock", nights="scheduled", at=at, session_days=1, session_xp=1)


async def play_until_killed(member, exchanges):
    async def answer_to(sending):
        exchanges.append(exchange := await sending)
        return await member.wait(exchange)

    with suppress(ConnectionError):
        while True:
            board = await answer_to(member.send(2, member.command("attack", {"target": "Ivo"})))
            board = await answer_to(member.send_press(board, "dodge"))
            if "to reroll or keep" in board.text:
                await answer_to(member.send_press(board, "attack-keep"))
            for command, options in CHANGES:
                await answer_to(member.send(2, member.command(command, options)))


def entries_in(world):
    files.version_of(world.database)
    with files.read_only(world.database) as connection:
        return [ledger.parse(row) for row in connection.execute("SELECT * FROM ledger ORDER BY id")]


def attack_kept_by(exchange):
    """Return the id of the attack on which Keep was pressed, or 0 for any other interaction."""
    name, *values = exchange.event["data"].get("custom_id", "").split(":")
    return int(values[0]) if name == "attack-keep" else 0


def lost(world, exchanges):
    """Return the results that a player saw but the ledger lacks, and any sheet at odds with it."""
    saved, following = defaultdict(list), defaultdict(list)
    for entry in entries_in(world):
        saved[entry.interaction] += entry.events
        following[entry.follows] += entry.events

    def is_saved(exchange):
        events = saved.get(exchange.id)
        if events is None and (attack := attack_kept_by(exchange)) in saved:
            # A night's end keeps all dice, so a Keep just behind it only shows the clock's work.
            events = following[attack]
        if events is None:
            return False
        return sum(isinstance(event, Wound) for event in events) >= exchange.first_text.count(HIT)

    _, wrong_sheets = archive.disagreements(world.database)
    return [each.text for each in exchanges if each.messages and not is_saved(each)] + wrong_sheets


def notes(entries, key):
    return [
        (entry, event)
        for entry in entries
        for event in entry.events
        if isinstance(event, Note) and event.id == key
    ]


def posted(world, member):
    """Count the titles of the clock's posts in that member's channel."""
    posts = world.rest.bulletins.items()
    here = (post for (channel, _), post in posts if channel == member.channel["id"])
    return Counter(embed["title"] for post in here for embed in post["embeds"])


def not_exactly_once(world, member, entries):
    """Yield whatever the clock skipped or repeated in one chronicle's ledger or posts."""
    entries = [each for each in entries if each.channel == int(member.channel["id"])]
    days = range(1, world.days_ahead + 1)
    played = {(each.session, each.character) for each in entries if each.acted}
    titles = posted(world, member)
    for what, done, due in (
        (
            "nights",
            [note.values["night"] for _, note in notes(entries, "night_began")],
            [day + 1 for day in days],
        ),
        ("sessions", [entry.session for entry, _ in notes(entries, "session_recap")], list(days)),
        (
            "XP",
            sorted((entry.session, entry.character) for entry, _ in notes(entries, "xp_awarded")),
            sorted(each for each in played if each[0] in days),
        ),
        (
            "posts",
            [(titles[f"Night {day + 1}"], titles[f"Session {day}: recap"]) for day in days],
            [(1, 1) for _ in days],
        ),
    ):
        if done != due:
            yield f"{member.channel['name']}, {what}: {done}, not {due}"


async def kill_repeatedly(folder, times):
    """Kill and restart the bot, and return counts of what happened and a list of the losses."""
    exchanges, losses, counts, pause = [], [], Counter(), random.Random(1)
    async with World(folder) as world:
        members = [world.member(n) for n in range(MEMBERS)]
        await world.start()
        await asyncio.gather(*map(set_up_city, members))
        for day in range(1, times + 1):
            before = len(exchanges)
            playing = [
                asyncio.create_task(play_until_killed(member, exchanges)) for member in members
            ]
            await world.until(lambda n=before: any(HIT in each.text for each in exchanges[n:]))
            await asyncio.sleep(pause.uniform(0, 0.25))
            world.days_ahead = day
            await asyncio.sleep(pause.uniform(0, 0.25))
            await world.stop(kill=True)
            for task in playing:
                task.cancel()
            ended = await asyncio.gather(*playing, return_exceptions=True)
            losses += [repr(error) for error in ended if isinstance(error, Exception)]
            losses += lost(world, exchanges)

            night = f"Night {day + 1}"
            not_begun = day * MEMBERS - len(notes(entries_in(world), "night_began"))
            unposted = sum(not posted(world, member)[night] for member in members)
            counts["nights that a kill left to begin"] += not_begun
            counts["nights that a kill left to post"] += unposted - not_begun
            await world.start()
            await world.until(
                lambda night=night: all(posted(world, member)[night] for member in members)
            )
    entries = entries_in(world)
    losses += lost(world, exchanges)
    losses += [fault for member in members for fault in not_exactly_once(world, member, entries)]
    counts["results announced"] = sum(bool(each.messages) for each in exchanges)
    counts["wounds in fights"] = sum(each.first_text.count(HIT) for each in exchanges)
    counts["scheduled nights"] = len(notes(entries, "night_began"))
    counts["scheduled sessions"] = len(notes(entries, "session_recap"))
    counts["XP awards"] = len(notes(entries, "xp_awarded"))
    return counts, losses


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        counts, losses = asyncio.run(kill_repeatedly(scratch, int(sys.argv[1])))
    print(f"{sys.argv[1]} kills", *(f"{count} {what}" for what, count in counts.items()), sep="\n")
    print(f"{len(losses)} lost, repeated or at odds", *losses, sep="\n")
    sys.exit(bool(losses))
