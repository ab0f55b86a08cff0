"""Growing a large database by copying the rows that real commands wrote."""

import json
import random
import sqlite3
import time
from contextlib import closing
from itertools import product

from rules.model.chronicle import DAY

TRAITS = "str=3 dex=3 sta=5 wits=2 athletics=3 brawl=2 stealth=1 celerity=2"
FAILURES = ("Something went wrong", "Not done", "Nothing was saved")
YEAR = 365 * DAY
BUSY_CHANNELS = 20
FIRST_ID = 10**6

_CHARACTER = """
    INSERT INTO characters (id, chronicle, player, name, data, scene)
    VALUES (?1, ?2, ?3, ?4, ?5, ?3)
"""
_ENTRY = """
    INSERT INTO ledger (interaction, chronicle, character, user, channel, at, follows, events,
                        counts, kind, acted, rolled, after, session, who, before)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?11, ?11, ?12, 1, 'Someone', '{}')
"""


def checked(exchange):
    """Return an exchange unless the bot refused or failed, which must not be timed as work."""
    assert not any(title in exchange.text for title in FAILURES), exchange.text
    return exchange


async def set_up(world, edition="v5"):
    """Make a chronicle with rolls to copy, and return its Storyteller and two players."""
    teller, inez, ivo = (world.member(user, channel=0) for user in range(3))
    checked(await teller("chronicle create", name="The City", edition=edition))
    checked(await inez("character create", name="Inez", traits=TRAITS))
    checked(await ivo("character create", name="Ivo", traits=TRAITS))
    checked(await teller("npc create", name="Extra", traits=TRAITS))
    for pool in product(("str", "dex", "wits"), ("athletics", "brawl", "stealth"), "123"):
        for difficulty in ("", " vs 2", " vs 4"):
            checked(await inez("roll", pool=" + ".join(pool) + difficulty))
    return teller, inez, ivo


def grow(path, chronicles, players_each, entries, npcs_each=0):
    """Add copies of the first chronicle, of Ivo and the NPC, and of Inez's rolls over a year.

    Each copy of Ivo has a player of his own, and is in a scene of his own that has gone idle.
    """
    with closing(sqlite3.connect(path)) as connection, connection:
        ((first, settings),) = connection.execute("SELECT id, data FROM chronicles")
        models = dict(connection.execute("SELECT name, data FROM characters"))
        rolls = connection.execute("SELECT events, counts FROM ledger WHERE rolled").fetchall()
        for key in range(1, chronicles):
            data = json.loads(settings) | {"id": key, "server": key, "storytellers": [key]}
            connection.execute(
                "INSERT INTO chronicles VALUES (?1, ?1, ?2)", (key, json.dumps(data))
            )

        sheets = []
        for chronicle, number in product(
            (first, *range(1, chronicles)), range(players_each + npcs_each)
        ):
            key = FIRST_ID + len(sheets)
            if number < players_each:
                own = {"player": key, "name": f"Kindred {number}", "now": {"scene": key}}
                sheet = json.loads(models["Ivo"]) | own
            else:
                own = {"name": f"Extra {number}", "now": {"seen_in": [1 + number % BUSY_CHANNELS]}}
                sheet = json.loads(models["Extra"]) | own
            data = json.dumps(sheet | {"id": key})
            sheets.append((key, chronicle, sheet.get("player"), sheet["name"], data))
        connection.executemany(_CHARACTER, sheets)
        connection.executemany(_ENTRY, _entries(sheets, entries, rolls))


def _entries(sheets, count, rolls):
    """Yield an entry for each character in turn, so that one's entries lie scattered as in play.

    The first makes the character. Of the rest, one in ten answers the roll before it, as a reroll
    does.
    """
    began = time.time() - YEAR
    pick = random.Random(1).choice
    for number in range(count):
        lap, place = divmod(number, len(sheets))
        key, chronicle, _, _, data = sheets[place]
        at = int(began + YEAR * number / count)
        follows = number - len(sheets) if lap % 10 == 9 else None
        what = (*pick(rolls), "record", True, "{}") if lap else ("[]", None, "created", False, data)
        yield number, chronicle, key, key, 1 + number % BUSY_CHANNELS, at, follows, *what
