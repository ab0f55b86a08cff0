"""Reading our own exports. They may have been edited, so they are checked like any other file."""

import json
import re
from typing import Any

from pydantic import ValidationError

from bot.files.layout import CHARACTERS_BEGIN, FORMAT, LIST_ENDS, PORTABLE, VERSION, Json
from bot.files.node import Node, SizeBudget
from bot.store.migrations import format_1
from rules.editions import EDITIONS
from rules.model.character import Character
from rules.parsing.merits import merit_names
from rules.parsing.pools import is_one_name
from rules.shared.edit_items import TOO_MANY_TRAITS
from rules.shared.imports import Import
from rules.shared.ratings import sheet_names
from rules.shared.story import is_picture_link, paragraphs
from rules.text import limits
from rules.text.common_refusals import TOO_MANY_SPECIALTIES
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.text.tidying import tidy
from rules.text.typed import require_at_most
from rules.v5 import catalogue
from rules.v5.character import V5Character

# A sheet with the most of everything lies within all of these.
MOST_VALUES = 18_000
MOST_TEXT = 400_000
LONGEST_LIST = 200
DEEPEST = 7

_PROSE = (("story", "description"), ("story", "history"))
_NAME = re.compile(rb'"name": ?"(?:[^"\\]|\\.)*"')
_NAME_COMES_WITHIN = 1000  # bytes of the start of a character's line


def recognises(file: Node) -> bool:
    return file["format"].text == FORMAT


def narrow_to(data: bytes, name: str) -> bytes:
    """Cut every character of a chronicle's export down to its name, except the one called `name`.

    We write one character a line, so the others need never be parsed. A file that is laid out in
    any other way is returned whole.
    """
    head, _, rest = data.partition(CHARACTERS_BEGIN)
    listing, ends, _ = rest.partition(LIST_ENDS)
    lines = listing.strip().split(b",\n", limits.CHARACTERS_PER_CHRONICLE)
    if not ends or len(lines) == 1:
        return data
    narrowed = []
    for line in lines:
        found = _NAME.search(line[:_NAME_COMES_WITHIN])
        if not (found and line.startswith(b"{") and line.endswith(b"}")):
            return data
        stub = b"{%b}" % found[0]
        try:
            narrowed.append(line if _is_called(json.loads(stub), name) else stub)
        except ValueError:
            return data
    return head + CHARACTERS_BEGIN + b",\n".join(narrowed) + b"]}"


def read(file: Node, name: str) -> Import:
    version = file["version"].number or 1
    if version > VERSION:
        raise Mistake(say("A newer Nightledger wrote that file. Ask the bot's host to upgrade."))
    written = _choose_character(file["characters"].value, name)
    edition = Node(written)["edition"].value
    model = next((each.character for each in EDITIONS.values() if each.id == edition), None)
    if model is None:
        raise Mistake(say("The character in that file has no `edition`. Export it again."))
    if version < 2:  # later versions only add fields
        fields = _portable_parts(format_1.character(_tidy_fields(written)))
    else:
        fields = _tidy_fields(_portable_parts(written))
    character = _with_ids(_validate(model, {"name": ""} | fields))
    _require_consistent(character)
    return Import(character=character, source="Nightledger")


def _choose_character(listing: object, name: str) -> Any:
    characters = listing if isinstance(listing, list) else []
    if len(characters) > limits.CHARACTERS_PER_CHRONICLE:
        raise Mistake(
            say("That file holds more characters than a chronicle can. Export one alone.")
        )
    if len(characters) == 1:
        return characters[0]
    for character in reversed(characters):  # a dismissed NPC's name may have been used again
        if _is_called(character, name):
            return character
    if not characters:
        raise Mistake(say("That file holds no character. Export one, and import that file."))
    names = [_name_of(character)[: limits.NAME_LENGTH] for character in characters]
    several = phrase("That file holds {names:and}. Choose one with the `name` option, in full.")
    raise Mistake(say(several, names=names))


def _name_of(character: object) -> str:
    name = character.get("name") if isinstance(character, dict) else None
    return tidy(name[: limits.NOTE_LENGTH]) if isinstance(name, str) else ""


def _is_called(character: object, name: str) -> bool:
    return bool(name) and _name_of(character).casefold() == name.casefold()


def _portable_parts(written: Json) -> Json:
    return {part: written[part] for part in PORTABLE if written.get(part) is not None}


def _tidy_fields(written: Json) -> Any:
    """Tidy every text as if it had been typed into a command, and refuse an oversized character."""
    values = SizeBudget(MOST_VALUES, phrase("That character has over {most} values."))
    text = SizeBudget(MOST_TEXT, phrase("That sheet's text is over {most} characters long."))

    def walk(value: Any, path: tuple[str, ...]) -> Any:
        if isinstance(value, str):
            text.spend(len(value))
            if path == ("story", "portrait"):
                return value.strip()
            return paragraphs(value) if path in _PROSE else tidy(value)
        if not isinstance(value, dict | list):
            return value
        values.spend(len(value))
        _require_small_enough(len(value), path)
        if isinstance(value, list):
            return [walk(inner, (*path, "")) for inner in value]
        text.spend(sum(map(len, value)))
        return {tidy(key): walk(inner, (*path, key)) for key, inner in value.items()}

    return walk(written, ())


def _require_small_enough(entries: int, path: tuple[str, ...]) -> None:
    if len(path) > DEEPEST:
        reason = phrase("{where:quoted} in that file is nested too deep. Export it again.")
    elif entries > LONGEST_LIST:
        reason = phrase("{where:quoted} in that file has over {most} entries. Export it again.")
    else:
        return
    where = ".".join(filter(None, path[:2])) or "characters"
    raise Mistake(say(reason, where=where, most=LONGEST_LIST))


def _validate(model: type[Character], fields: Json) -> Character:
    try:
        return model.model_validate(fields)
    except ValidationError as invalid:
        problem = invalid.errors(include_url=False, include_input=False)[0]
        where = ".".join(map(str, problem["loc"]))
        wrong = say("{where:quoted} in that file is missing or wrong.", where=where)
        raise Mistake(wrong, _limit_in(problem.get("ctx", {})), say("Export it again.")) from None


def _limit_in(context: dict[str, Any]) -> str:
    """Word the limit that a value broke, if any, since pydantic's own messages are in English."""
    if "le" in context:
        return say("It can be {most} at most.", most=context["le"])
    if "ge" in context:
        return say("It must be at least {least}.", least=context["ge"])
    if "max_length" in context:
        return say("Its length can be {most} at most.", most=context["max_length"])
    return ""


def _with_ids(character: Character) -> Character:
    """Replace the names of published clans, merits and powers with their ids.

    Otherwise one that was written into the file by hand would be taken for homebrew.
    """
    clan = character.sheet.clan
    character = character.but(clan=character.CLANS.names.exact(clan) or clan)
    names = merit_names(character.but(merits=()))
    merits = [each.but(id=names.exact(each.id) or each.id) for each in character.sheet.merits]
    character = character.but(merits=merits)
    if not isinstance(character, V5Character):
        return character
    published = catalogue.names()
    powers = [each.but(id=published.exact(each.id) or each.id) for each in character.sheet.powers]
    return character.but(powers=powers)


def _require_consistent(character: Character) -> None:
    """Refuse what the model accepts but no command could have made, such as overspent XP."""
    require_at_most(character.custom_traits, limits.CUSTOM_TRAITS, TOO_MANY_TRAITS)
    specialties = [name for held in character.sheet.specialties.values() for name in held]
    require_at_most(specialties, limits.SPECIALTIES, TOO_MANY_SPECIALTIES)
    taken = sheet_names(type(character).model_validate({"name": ""}))
    for name in (*character.custom_traits, *character.macros):
        if not is_one_name(name) or taken.exact(name) or character.ROLLABLE.exact(name):
            unusable = phrase("{name:quoted} in that file cannot name a custom trait or a macro.")
            raise Mistake(say(unusable, name=name))
    if character.xp < 0:
        raise Mistake(say("That file has more `xp_spent` than `xp_earned`. Correct one of them."))
    if character.story.portrait and not is_picture_link(character.story.portrait):
        raise Mistake(say("The portrait in that file is not a link to a picture. Remove it."))
