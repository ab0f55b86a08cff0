"""What provokes a frenzy. Both editions know the same three kinds."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.basics.names import Names
from rules.basics.refusals import Forbidden
from rules.core.actions import Frenzy
from rules.core.character import Character

KINDS = ("Fury", "Hunger", "Terror")
_ALIASES = {"Rötschreck": "Terror", "fear": "Terror", "frenzy": "Fury", "rage": "Fury"}


class Trigger(NamedTuple):
    kind: str
    difficulty: int
    cause: str = ""


def read_trigger(
    action: Frenzy, character: Character, triggers: Mapping[str, Trigger], usual: int
) -> Trigger:
    """A kind of frenzy at the usual difficulty, or a listed trigger at its own."""
    names = Names([*KINDS, *triggers], _ALIASES)
    name = names.find(action.kind or "Fury", "kind of frenzy", "Try fury, hunger or terror.")
    if not character.is_vampire:
        raise Forbidden(f"{character.name} is a {character.kind}, with no Beast.", "Not a vampire")
    require_calm(character)
    kind, difficulty, _ = triggers.get(name, Trigger(name.lower(), usual))
    return Trigger(kind, action.difficulty or difficulty, name if name in triggers else "")


def require_calm(character: Character) -> None:
    if character.frenzy:
        raise Forbidden(
            f"{character.name} is in frenzy already, with nothing left to resist. It ends with "
            "the scene.",
            "In frenzy",
        )
