"""Growing a database by copying the rows that real commands wrote."""

import json
import sqlite3
from contextlib import closing

PER_SERVER = 10
_CHARACTER = """
    INSERT INTO characters (id, chronicle, player, name, data, scene) VALUES (?, ?, ?, ?, ?, ?)
"""
_ENTRY = """
    INSERT INTO ledger (interaction, chronicle, session, character, user, events, kind, acted,
                        rolled, after, channel, at, who, before)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0, 'Someone', '{}')
"""


def grow(path, chronicles, characters_each, entries_each, *, in_scene=True):
    """Bring every chronicle to `characters_each`, among this many chronicles in all."""
    with closing(sqlite3.connect(path)) as connection, connection:
        ((v5, settings),) = connection.execute(
            "SELECT id, data FROM chronicles ORDER BY id LIMIT 1"
        )
        played = [key for (key,) in connection.execute("SELECT id FROM chronicles")]
        for key in range(1, chronicles - len(played) + 1):
            server = key // PER_SERVER
            data = json.dumps(
                json.loads(settings) | {"id": key, "server": server, "storytellers": [key]}
            )
            connection.execute("INSERT INTO chronicles VALUES (?, ?, ?)", (key, server, data))

        sql = "SELECT chronicle, data FROM characters WHERE name = 'Ivo'"
        models = {chronicle: json.loads(data) for chronicle, data in connection.execute(sql)}
        sql = "SELECT events FROM ledger WHERE chronicle = ? AND rolled AND acted LIMIT 1"
        ((events,),) = connection.execute(sql, (v5,))
        homes = [key for (key,) in connection.execute("SELECT id FROM chronicles")]
        sheets, scene = [], 1 if in_scene else None
        for home in homes:
            for number in range(characters_each - 2 * (home in played)):
                key = 10**6 + len(sheets)
                model, name = models.get(home, models[v5]), f"Kindred {number}"
                own = {"id": key, "player": key, "name": name, "now": {"scene": scene}}
                sheets.append((key, home, key, name, json.dumps(model | own)))
        connection.executemany(_CHARACTER, [(*sheet, scene) for sheet in sheets])
        connection.executemany(_ENTRY, _entries(sheets, entries_each, events))


def _entries(sheets, laps, events):
    """One lap of everyone at a time, so that a character's entries lie scattered as in life."""
    for lap in range(laps):
        for key, home, player, _, data in sheets:
            what = (events, "record", 1, 1, "{}") if lap else ("[]", "created", 0, 0, data)
            yield key, home, -lap, key, player, *what
