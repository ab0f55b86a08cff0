"""Writing our own export files, which `docs/files.md` describes."""

import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from discord import File
from pydantic_core import to_json

from bot.files.layout import (
    CHARACTERS_BEGIN,
    FORMAT,
    LEDGER_BEGINS,
    LIST_ENDS,
    PORTABLE,
    RECORDS_BEGIN,
    VERSION,
    Json,
)
from bot.store import archive
from bot.store.archive import ExportedRecord, ExportItem
from bot.store.ledger import Entry
from rules.model.audience import Reader, Whose, seen_by
from rules.model.base import Model
from rules.model.character import Character
from rules.model.chronicle import Chronicle
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.text.typed import fold

_HEAD = {"format": FORMAT, "version": VERSION}


def character_file(character: Character) -> File:
    """Return one character as a file that `/character import` reads."""
    whole = _character_json(character)
    written = {part: whole[part] for part in PORTABLE}
    text = json.dumps(_HEAD | {"characters": [written]}, ensure_ascii=False, indent=2)
    return File(BytesIO(text.encode()), f"{_file_name(character.name)}.json")


def chronicle_file(database: Path, chronicle: Chronicle, most_bytes: int) -> File:
    """Return a chronicle's characters and whole ledger as a file. Call this in a thread."""
    about = {"chronicle": chronicle.model_dump(mode="json")}
    items = archive.of_chronicle(database, chronicle.id)
    return _large_file(_file_name(chronicle.name), _lines(about, items), most_bytes)


def user_file(database: Path, user: int, chronicles_run: list[Chronicle], most_bytes: int) -> File:
    """Return all that is stored about a user, and that they may see. Call this in a thread."""
    about = {"user": user, "storyteller_of": [chronicle.name for chronicle in chronicles_run]}
    items = _visible_items(user, archive.of_user(database, user), archive.players(database, user))
    return _large_file("nightledger-data", _lines(about, items), most_bytes)


def _visible_items(
    user: int, items: Iterable[ExportItem], players: dict[int, int | None]
) -> Iterator[ExportItem]:
    """Yield the items with each ledger entry cut down to what the user may see.

    The entries are numbered afresh, since gaps would reveal how many are hidden.
    """
    numbers: dict[int | None, int] = {}
    for item in items:
        if not isinstance(item, Entry):
            yield item
        elif entry := _visible_entry(item, user, players):
            numbers[entry.id] = len(numbers) + 1
            yield entry._replace(id=numbers[entry.id], undoes=numbers.get(entry.undoes))


def _visible_entry(entry: Entry, user: int, players: dict[int, int | None]) -> Entry | None:
    """Return the part of an entry that the user may see, or None if that is nothing."""
    player = entry.user if entry.character is None else players.get(entry.character)
    whose = Whose(player, npc=player is None, secret=entry.secret)
    seen = (seen_by(Reader(user), event, whose) for event in entry.events)
    events = [event for event in seen if event]
    if not events:
        return None
    if player == user:
        return entry._replace(events=events)
    return entry._replace(events=events, before={}, after={})


def _lines(about: Json, items: Iterable[ExportItem]) -> Iterator[bytes]:
    """Yield the file an item at a time: the characters, the ledger, and then any records."""
    yield to_json(_HEAD | about).removesuffix(b"}") + CHARACTERS_BEGIN
    in_ledger = in_records = False
    separator = b"\n"
    for item in items:
        if not isinstance(item, Character) and not in_ledger:
            in_ledger = True
            separator = b"\n"
            yield LEDGER_BEGINS
        if isinstance(item, ExportedRecord) and not in_records:
            in_records = True
            separator = b"\n"
            yield RECORDS_BEGIN
        yield separator + to_json(_item_json(item))
        separator = b",\n"
    if not in_ledger:
        yield LEDGER_BEGINS
    yield LIST_ENDS + b"}\n"


def _item_json(item: ExportItem) -> Json:
    if isinstance(item, ExportedRecord):
        return {"sort": item.sort, "chronicle": item.chronicle} | item.content
    return _entry_json(item) if isinstance(item, Entry) else _character_json(item)


def _character_json(character: Character) -> Json:
    """Return a character as JSON. Macros leave out their many default fields."""
    macros = {name: _without_defaults(pool) for name, pool in character.macros.items()}
    return character.model_dump(mode="json", exclude={"now"}) | {"macros": macros}


def _entry_json(entry: Entry) -> Json:
    return entry._asdict() | {
        "at": datetime.fromtimestamp(entry.at, UTC).isoformat(),
        "acted": bool(entry.acted),
        "rolled": bool(entry.rolled),
        "events": [{"type": event.TYPE} | _without_defaults(event) for event in entry.events],
    }


def _without_defaults(model: Model) -> Json:
    return model.model_dump(mode="json", exclude_defaults=True)


def _large_file(name: str, lines: Iterator[bytes], most_bytes: int) -> File:
    """Return the lines as a JSON file, or as a zip if that would be over `most_bytes`.

    They are zipped as they are written, so that a huge ledger is never whole in memory.
    """
    packed = BytesIO()
    size = 0
    with ZipFile(packed, "w", ZIP_DEFLATED) as zipped, zipped.open(f"{name}.json", "w") as out:
        for line in lines:
            size += out.write(line)
            if packed.tell() > most_bytes * 0.95:
                raise Mistake(
                    say(
                        "That is too large for Discord, even zipped. Ask the bot's host for a "
                        "backup."
                    )
                )
    if size > most_bytes:
        packed.seek(0)
        return File(packed, f"{name}.zip")
    return File(BytesIO(ZipFile(packed).read(f"{name}.json")), f"{name}.json")


def _file_name(name: str) -> str:
    return "".join(c for c in fold(name) if c.isascii() and c.isalnum()) or "nightledger"
