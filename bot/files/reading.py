"""Reading a file or a pasted text into a character. Its format is known by content, not by name."""

import json
import re
from typing import Any

from bot.files import (
    bot_messages,
    foundry_v5,
    foundry_v20,
    inconnu,
    obsidian,
    own,
    pdf_sheets,
    progeny,
    realm_of_darkness,
    stat_blocks,
)
from bot.files.layout import FORMAT, LEDGER_BEGINS
from bot.files.node import Node
from rules.model.chronicle import EditionName
from rules.parsing.sheet_text import TEXT_TOO_LONG
from rules.shared.imports import Import, ServerExport
from rules.text import limits
from rules.text.common_refusals import STORYTELLER_IMPORTS_A_SERVER
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.text.typed import straighten_within

MOST_VALUES, MOST_VALUES_OF_A_SERVER = 50_000, 250_000
LARGEST, LARGEST_EXPORT = 2, 10  # MB; the second is for a PDF, or many characters and a ledger

_UPLOAD = phrase(
    "Upload a character's JSON export, a fillable PDF or a text file, or use the command without a "
    "file and paste the sheet."
)
_UPLOAD_AS_WRITTEN = phrase(
    "Upload a chronicle's export as the bot wrote it, without saving it again, or a file from "
    "`/character export`."
)
_UNREADABLE = {
    b"PK\x03\x04": phrase("That file is a zip or an Office file, not the JSON inside one."),
    b"\x89PNG": phrase("That file is a picture."),
    b"\xff\xd8\xff": phrase("That file is a picture."),
}
_JSON_BEGINS = re.compile(r'\s*+(?:```(?:json)?\s*+)?(?://.*+\s*+)?(?:\{|\[\s*+(?:[\[{"\]\d]|$))')


def read(
    data: bytes,
    edition: EditionName,
    name: str = "",
    *,
    npc: bool = False,
    storyteller: bool = False,
) -> Import | ServerExport:
    """Return what a file holds, or refuse the file with the reason.

    `edition` is the chronicle's, for a text that could be of either. `name` picks the character
    out of one of our own exports.
    """
    if pdf_sheets.recognises(data):
        return pdf_sheets.read(data)
    data = _without_ledger(own.narrow_to(data, name))
    text = _decode(data)
    if not _is_json(text):
        require_size(len(data), LARGEST)
        return _read_text(text, edition)
    parsed = _parse_json(text.rstrip().strip("`").removeprefix("json"))  # Discord's code block
    if inconnu.is_server_export(parsed):
        if not storyteller:  # reading it is slow, so this is not left until afterwards
            raise Mistake(say(STORYTELLER_IMPORTS_A_SERVER))
        return inconnu.read_server(parsed)
    file = Node(parsed)
    if own.recognises(file):
        return own.read(file, name)
    if foundry_v5.is_spc(file) and not npc:
        raise Mistake(
            say("That Foundry actor is an NPC."),
            say("A Storyteller can bring it in with `/npc import`."),
        )
    for adapter in (progeny, foundry_v20, foundry_v5, realm_of_darkness, inconnu):
        if adapter.recognises(file):
            action: Import = adapter.read(file)
            return action
    if file["embeds"]:
        return _read_text(bot_messages.text_of_embeds(file), edition)
    raise Mistake(say("That is JSON, but not a Vampire character that I know."), say(_UPLOAD))


def is_from_another_tool(text: str) -> bool:
    """Say whether a pasted text has a layout that the sheet-text reader does not know."""
    readers = (
        _is_json,
        inconnu.is_list_of_commands,
        obsidian.recognises,
        bot_messages.recognises,
    )
    return any(recognises(text) for recognises in readers)


def require_size(size: int, megabytes: int, way_out: str = _UPLOAD) -> None:
    """Refuse a file of `size` bytes if it is over the limit."""
    if size > megabytes * 2**20:
        too_large = phrase(
            "That file is over {megabytes} MB, which is too large for a character sheet."
        )
        raise Mistake(say(too_large, megabytes=megabytes), say(way_out))


def _without_ledger(data: bytes) -> bytes:
    """Cut the ledger off one of our own exports, so that it need not be parsed."""
    characters, ledger, _ = data.partition(LEDGER_BEGINS)
    return characters + b"]}" if ledger else data


def _is_json(text: str) -> bool:
    return _JSON_BEGINS.match(text.lstrip()[: limits.NOTE_LENGTH]) is not None


def _decode(data: bytes) -> str:
    for start, sentence in _UNREADABLE.items():
        if data.startswith(start):
            raise Mistake(say(sentence), say(_UPLOAD))
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")
    except UnicodeError:
        raise Mistake(say("That file is not saved as UTF-8."), say(_UPLOAD)) from None
    return text


def _read_text(text: str, edition: EditionName) -> Import:
    if not text.strip():
        raise Mistake(say("That file is empty."), say(_UPLOAD))
    straighten_within(text, limits.PASTE_LENGTH, TEXT_TOO_LONG)
    text = "\n".join(line.rstrip() for line in text.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", text)
    if inconnu.is_list_of_commands(text):
        return inconnu.read_commands(text)
    if obsidian.recognises(text):
        return obsidian.read(text)
    if bot_messages.recognises(text):
        return bot_messages.read(text, edition)
    return stat_blocks.read(text, edition)


def _parse_json(text: str) -> Any:
    _require_small_enough(text)
    try:
        # Converting digits is quadratic, and twenty are already out of every range.
        return json.loads(text, parse_int=lambda digits: int(digits[:20]))
    except RecursionError:
        raise Mistake(say("That file is nested far deeper than any sheet."), say(_UPLOAD)) from None
    except json.JSONDecodeError as error:
        raise Mistake(_describe_bad_json(error), say(_UPLOAD)) from None


def _require_small_enough(text: str) -> None:
    way_out = _UPLOAD_AS_WRITTEN if FORMAT in text else _UPLOAD
    is_a_server = text.lstrip().startswith("[") and '"splat"' in text
    require_size(len(text), LARGEST_EXPORT if is_a_server else LARGEST, way_out)
    # Each value follows one of these marks, and counting them is far cheaper than parsing.
    most = MOST_VALUES_OF_A_SERVER if is_a_server else MOST_VALUES
    if sum(map(text.count, ",[{")) > most:
        too_many = phrase("That file has over {most} values, which is too many for a sheet.")
        raise Mistake(say(too_many, most=most), say(way_out))


def _describe_bad_json(error: json.JSONDecodeError) -> str:
    text = error.doc.rstrip()
    if error.pos >= len(text) or not text.endswith(("}", "]")):
        return say("That file is cut off before its end.")
    return say("That file is broken JSON, at line {line}.", line=error.lineno)
