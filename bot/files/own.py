"""Reading our own exports. They may have been edited, so they are checked like any other file."""

from typing import Any

from pydantic import ValidationError

from bot.files.exports import FORMAT, VERSION
from bot.files.node import Allowance, Node
from rules.basics import limits
from rules.basics.language import listed, quoted
from rules.basics.refusals import Mistake
from rules.basics.text import require_at_most
from rules.basics.tidying import tidy
from rules.core.actions import Import
from rules.core.character import Character
from rules.editions import EDITIONS
from rules.reading.pool_text import is_one_name
from rules.sheet.editing import sheet_names
from rules.sheet.upkeep import is_picture_link, paragraphs

# The fullest sheet that play can make lies within all of these.
MOST_VALUES, MOST_TEXT, LONGEST_LIST, DEEPEST = 12_000, 400_000, 200, 6


def recognises(file: Node) -> bool:
    return file["format"].text == FORMAT


def read(file: Node, name: str) -> Import:
    if (file["version"].number or 0) > VERSION:
        raise Mistake("A newer Nightledger wrote that file. Ask the bot's host to upgrade.")
    data = _chosen(file["characters"].value, name)
    shape = next((e.character for key, e in EDITIONS.items() if key == data["edition"].text), None)
    if shape is None:
        raise Mistake("The character in that file has no `edition`. Export it again.")
    fields = _tidied({key: data[key].value for key in shape.portable_fields()})
    try:
        sheet = shape.model_validate({k: v for k, v in fields.items() if v is not None})
    except ValidationError as invalid:
        problem = invalid.errors(include_url=False, include_input=False)[0]
        where = ".".join(map(str, problem["loc"]))
        why = problem["msg"].replace("Input", "it")
        raise Mistake(f"{quoted(where)} in that file is wrong: {why}. Export it again.") from None
    _require_sound(sheet)
    return Import(sheet=sheet, source="Nightledger")


def _chosen(listing: object, name: str) -> Node:
    characters = listing if isinstance(listing, list) else []
    if len(characters) > limits.CHARACTERS_PER_CHRONICLE:
        raise Mistake("That file holds more characters than a chronicle can. Export one alone.")
    if len(characters) == 1:
        return Node(characters[0])
    names = [Node(character)["name"].text for character in characters]
    for held, character in zip(names, characters, strict=True):
        if name and held.casefold() == name.casefold():
            return Node(character)
    holds = listed(held[: limits.NAME_LENGTH] for held in names) or "no character"
    raise Mistake(f"That file holds {holds}. Choose one with the `name` option, in full.")


def _tidied(fields: dict[str, Any]) -> Any:
    """Each text as it would have been kept, had it been typed."""
    values, text = Allowance(MOST_VALUES, "values"), Allowance(MOST_TEXT, "characters of text")

    def walk(value: Any, path: tuple[str, ...]) -> Any:
        if isinstance(value, str):
            text.spend(len(value))
            if path == ("story", "portrait"):
                return value.strip()
            return paragraphs(value) if path == ("story", "description") else tidy(value)
        if not isinstance(value, dict | list):
            return value
        if len(path) > DEEPEST:
            raise Mistake(f"{quoted(path[0])} in that file is nested too deep. Export it again.")
        values.spend(len(value))
        if len(value) > LONGEST_LIST:
            raise Mistake(
                f"{quoted(path[0])} in that file has over {LONGEST_LIST} entries. Export it again."
            )
        if isinstance(value, list):
            return [walk(inner, (*path, "")) for inner in value]
        text.spend(sum(map(len, value)))
        return {tidy(key): walk(inner, (*path, key)) for key, inner in value.items()}

    return walk(fields, ())


def _require_sound(sheet: Character) -> None:
    require_at_most(sheet.custom_traits, limits.CUSTOM_TRAITS, "custom traits")
    specialties = [name for held in sheet.specialties.values() for name in held]
    require_at_most(specialties, limits.SPECIALTIES, "specialties")
    blank = type(sheet).model_validate({})
    taken = sheet_names(blank)
    for name in (*sheet.custom_traits, *sheet.macros):
        if not is_one_name(name) or taken.exact(name) or blank.ROLLABLE.exact(name):
            raise Mistake(f"{quoted(name)} in that file cannot name a custom trait or a macro.")
    if sheet.xp < 0:
        raise Mistake("That file has more `xp_spent` than `xp_earned`. Correct one of them.")
    if sheet.story.portrait and not is_picture_link(sheet.story.portrait):
        raise Mistake("The portrait in that file is not a link to a picture. Remove it.")
