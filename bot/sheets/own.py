"""Reading our own exports. They may have been edited, so they are checked like any other file."""

from typing import Any

from pydantic import ValidationError

from bot.sheets.exports import FORMAT, VERSION
from bot.sheets.node import Node
from rules import limits
from rules.actions import Import
from rules.character import Character
from rules.editing import sheet_names
from rules.editions import EDITIONS
from rules.names import Names
from rules.pool_text import is_one_name
from rules.refusals import Mistake
from rules.text import listed, quoted, require_at_most, tidy
from rules.upkeep import is_picture_link


def recognises(file: Node) -> bool:
    return file["format"].text == FORMAT


def read(file: Node, name: str) -> Import:
    if (file["version"].number or 0) > VERSION:
        raise Mistake("A newer Nightledger wrote that file. Ask the bot's host to upgrade.")
    data = _chosen({each["name"].text: each for each in file["characters"]}, name)
    shape = next((e.character for key, e in EDITIONS.items() if key == data["edition"].text), None)
    if shape is None:
        raise Mistake("The character in that file has no `edition`. Export it again.")
    fields = {key: _tidied(node) for key, node in data.items() if key in shape.portable_fields()}
    try:
        sheet = shape.model_validate({k: v for k, v in fields.items() if v is not None})
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        why = problem["msg"].replace("Input", "it")
        raise Mistake(f"{quoted(where)} in that file is wrong: {why}. Export it again.") from None
    _require_sound(sheet)
    return Import(sheet=sheet, source="Nightledger")


def _chosen(characters: dict[str, Node], name: str) -> Node:
    if len(characters) == 1:
        return next(iter(characters.values()))
    if not name or not characters:
        holds = listed(characters) or "no character"
        raise Mistake(f"That file holds {holds[:500]}. Choose one with the `name` option.")
    return characters[Names(characters).find(name, "character in that file")]


def _tidied(node: Node) -> Any:
    if isinstance(node.value, dict):
        return {key: _tidied(inner) for key, inner in node.items()}
    if isinstance(node.value, list):
        return [_tidied(inner) for inner in node]
    return tidy(node.value) if isinstance(node.value, str) else node.value


def _require_sound(sheet: Character) -> None:
    require_at_most(sheet.custom_traits, limits.CUSTOM_TRAITS, "custom traits")
    specialties = [name for held in sheet.specialties.values() for name in held]
    require_at_most(specialties, limits.SPECIALTIES, "specialties")
    blank = type(sheet).model_validate({})
    for name in (*sheet.custom_traits, *sheet.macros):
        if not is_one_name(name) or sheet_names(blank).exact(name) or blank.ROLLABLE.exact(name):
            raise Mistake(f"{quoted(name)} in that file cannot name a custom trait or a macro.")
    if sheet.xp < 0:
        raise Mistake("That file has more `xp_spent` than `xp_earned`. Correct one of them.")
    if sheet.story.portrait and not is_picture_link(sheet.story.portrait):
        raise Mistake("The portrait in that file is not a link to a picture. Remove it.")
