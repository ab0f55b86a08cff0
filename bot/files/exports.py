"""Nightledger's own files. `docs/files.md` describes them."""

import json
import threading
import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from discord import File

from bot.store import archive, writer
from bot.store.ledger import Entry
from rules.basics.refusals import Mistake
from rules.basics.text import fold
from rules.core.audience import Reader, as_seen
from rules.core.character import Character
from rules.core.chronicle import Chronicle

FORMAT = "nightledger"
VERSION = 1
LEDGER_BEGINS = b'\n],\n"ledger": ['

ROWS_AT_ONCE = 25
SECONDS_BETWEEN_PIECES = 0.0002

Json = dict[str, Any]

_turn = threading.Lock()


def character_file(character: Character) -> File:
    content = {"format": FORMAT, "version": VERSION, "characters": [_sheet(character)]}
    text = json.dumps(content, ensure_ascii=False, indent=2)
    return File(BytesIO(text.encode()), f"{_file_name(character.name)}.json")


def chronicle_file(database: Path, chronicle: Chronicle, most_bytes: int) -> File:
    records = archive.of_chronicle(database, chronicle.id)
    rows = (_placed(r) if isinstance(r, Character) else _entry(r) for r in records)
    about = {"chronicle": chronicle.model_dump(mode="json")}
    return _large_file(_file_name(chronicle.name), about, rows, most_bytes)


def user_file(database: Path, user: int, runs: list[Chronicle], most_bytes: int) -> File:
    """What they did to other people's characters is listed, without those characters' state."""

    def rows() -> Iterable[Json]:
        theirs = set()
        for record in archive.of_user(database, user):
            if isinstance(record, Character):
                theirs.add(record.id)
                yield _placed(record)
            elif record.character in theirs:
                seen = [as_seen(event, Reader(), of_npc=False) for event in record.events]
                yield _entry(record._replace(events=seen, part=0))
            else:
                titles = [{"title": event.title} for event in record.events]
                yield _entry(record._replace(part=0)) | {
                    "events": titles,
                    "before": {},
                    "after": {},
                }

    about = {"user": user, "storyteller_of": [chronicle.name for chronicle in runs]}
    return _large_file("nightledger-data", about, rows(), most_bytes)


def _sheet(character: Character) -> Json:
    return character.model_dump(mode="json", include=set(character.portable_fields()))


def _placed(character: Character) -> Json:
    return character.model_dump(mode="json", exclude={"last_roll"})


def _entry(entry: Entry) -> Json:
    return entry._asdict() | {
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(),
        "acted": bool(entry.acted),
        "rolled": bool(entry.rolled),
        "events": [
            event.model_dump(mode="json", exclude_defaults=True) | {"type": event.type}
            for event in entry.events
        ],
        "before": json.loads(entry.before),
        "after": json.loads(entry.after),
    }


def _large_file(name: str, about: Json, rows: Iterable[Json], most_bytes: int) -> File:
    """Written a row at a time: first the characters, then the ledger. Zipped if it has to be."""
    head = json.dumps({"format": FORMAT, "version": VERSION} | about, ensure_ascii=False)
    packed, size = BytesIO(), 0
    with ZipFile(packed, "w", ZIP_DEFLATED) as zipped, zipped.open(f"{name}.json", "w") as out:
        size += out.write(f'{head[:-1]},\n"characters": ['.encode())
        in_ledger, comma = False, ""
        for row in _paced(iter(rows)):
            if "events" in row and not in_ledger:
                size += out.write(LEDGER_BEGINS)
                in_ledger, comma = True, ""
            size += out.write(f"{comma}\n{json.dumps(row, ensure_ascii=False)}".encode())
            comma = ","
            if packed.tell() > most_bytes * 0.95:
                raise Mistake(
                    "That is too large for Discord, even zipped. Ask the host for a backup."
                )
        size += out.write(b"\n]}\n" if in_ledger else b'\n],\n"ledger": []}\n')
    if size > most_bytes:
        packed.seek(0)
        return File(packed, f"{name}.zip")
    return File(BytesIO(ZipFile(packed).read(f"{name}.json")), f"{name}.json")


def _paced(rows: Iterator[Json]) -> Iterator[Json]:
    """Exports take turns, and give way to play: a busy thread slows every other in Python."""
    while True:
        with _turn:
            writer.at_rest.wait()
            piece = list(islice(rows, ROWS_AT_ONCE))
            time.sleep(SECONDS_BETWEEN_PIECES)
        if not piece:
            return
        yield from piece


def _file_name(name: str) -> str:
    return "".join(c for c in fold(name) if c.isascii() and c.isalnum()) or "nightledger"
