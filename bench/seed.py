"""Growing a database by copying the rows that real commands wrote."""

import json
import sqlite3
from contextlib import closing

PER_SERVER = 10


def grow(path, chronicles, characters_each, entries_each):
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
        sheets = []
        for home in homes:
            for number in range(characters_each - 2 * (home in played)):
                key = 10**6 + len(sheets)
                own = {"id": key, "player": key, "name": f"Kindred {number}", "scene": number + 1}
                sheets.append(
                    (key, home, key, own["name"], json.dumps(models.get(home, models[v5]) | own))
                )
        connection.executemany("INSERT INTO characters VALUES (?, ?, ?, ?, 0, ?)", sheets)

        # One lap of everyone at a time, so that a character's entries lie scattered as in life.
        connection.executemany(
            "INSERT INTO ledger VALUES (NULL, ?, ?, ?, ?, ?, 1, 0, ?, 'Someone', ?, ?, ?, NULL, NULL, ?, '{}', ?)",
            (
                (
                    key,
                    lap,
                    home,
                    -lap,
                    key,
                    key,
                    *(("record", 1, 1, events, "{}") if lap else ("created", 0, 0, "[]", data)),
                )
                for lap in range(entries_each)
                for key, home, _, _, data in sheets
            ),
        )
