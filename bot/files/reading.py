"""From an uploaded file to a sheet. Its content says what it is, never its name."""

import json
from typing import Any

from bot.files import exports, foundry_v5, foundry_v20, own, progeny
from bot.files.node import Node
from rules.basics.refusals import Mistake
from rules.core.actions import Import

MOST_VALUES = 50_000
LARGEST, LARGEST_EXPORT = 2, 10  # MB; the second counts a ledger, which is not read
UPLOAD = (
    "Upload Progeny's JSON download, a Foundry actor's Export Data file, or a file from "
    "`/character export`."
)
_NOT_JSON = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or an Office file, not the JSON inside one",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"/character": "a list of Inconnu commands",
}


def read(data: bytes, name: str = "", *, npc: bool = False) -> Import:
    """`name` picks the character out of a file that holds several."""
    sheets, ledger, _ = data.partition(exports.LEDGER_BEGINS)
    require_size(len(sheets), LARGEST)
    file = Node(_decoded(sheets + b"]}" if ledger else data))
    if own.recognises(file):
        return own.read(file, name)
    if foundry_v5.is_spc(file) and not npc:
        raise Mistake(
            "That Foundry actor is a Storyteller's character. A Storyteller can bring it in "
            "with `/npc import`."
        )
    for adapter in (progeny, foundry_v20, foundry_v5):
        if adapter.recognises(file):
            action: Import = adapter.read(file)
            return action
    if file["splat"] and file["traits"]:
        raise Mistake(
            "That is Progeny's download for Inconnu, which lacks Hunger, clan and damage. In "
            "Progeny, choose the plain JSON download (`progeny_<name>.json`) instead."
        )
    raise Mistake(f"That is JSON, but not a Vampire character that I know. {UPLOAD}")


def require_size(size: int, megabytes: int) -> None:
    if size > megabytes * 2**20:
        raise Mistake(f"That file is over {megabytes} MB, and no character's sheet is. {UPLOAD}")


def _decoded(data: bytes) -> Any:
    # Each value follows one of these marks, and counting them is far cheaper than parsing.
    if sum(map(data.count, b",[{")) > MOST_VALUES:
        raise Mistake(f"That file has over {MOST_VALUES:,} values, as no sheet has. {UPLOAD}")
    try:
        # Converting digits is quadratic, and twenty are already out of every range.
        return json.loads(data, parse_int=lambda digits: int(digits[:20]))
    except RecursionError:
        raise Mistake(f"That file is nested far deeper than any sheet. {UPLOAD}") from None
    except ValueError as error:
        raise Mistake(f"That file is {_what_is_wrong(data, error)}. {UPLOAD}") from None


def _what_is_wrong(data: bytes, error: ValueError) -> str:
    if kind := next((kind for start, kind in _NOT_JSON.items() if data.startswith(start)), None):
        return kind
    if not isinstance(error, json.JSONDecodeError):
        return "not saved as UTF-8" if isinstance(error, UnicodeError) else "not valid JSON"
    text = error.doc.strip()
    if not text:
        return "empty"
    if not text.startswith(("{", "[")):
        return "not JSON"
    ended_early = error.pos >= len(error.doc.rstrip()) or not text.endswith(("}", "]"))
    return "cut off before its end" if ended_early else f"broken JSON, at line {error.lineno}"
