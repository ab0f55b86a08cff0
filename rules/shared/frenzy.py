"""What provokes a frenzy. Both editions know the same three kinds."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, get_args

from pydantic import Field

from rules.model.actions import Frenzy
from rules.model.character import Character
from rules.model.modifiers import FrenzyKind
from rules.text.catalogues import Named
from rules.text.language import phrase, say
from rules.text.names import Names
from rules.text.refusals import Forbidden

KINDS: tuple[str, ...] = get_args(FrenzyKind)
_ALIASES = {"Rötschreck": "terror", "fear": "terror", "frenzy": "fury", "rage": "fury"}


class Trigger(NamedTuple):
    """A provocation, with the kind of frenzy that it causes and the difficulty of resisting."""

    kind: str
    difficulty: int
    cause: str = ""


class TriggerRow(Named):
    """A row of an edition's `triggers.csv`. An urge is a V20 clan's weakness."""

    kind: FrenzyKind | Literal["urge"]
    difficulty: int = Field(ge=1, le=10)


def triggers_in(rows: Iterable[TriggerRow]) -> dict[str, Trigger]:
    return {row.id: Trigger(row.kind, row.difficulty, row.id) for row in rows}


def read_trigger(action: Frenzy, triggers: Mapping[str, Trigger], usual: int) -> Trigger:
    """Return the trigger that a frenzy test names, or refuse an unknown one.

    A kind of frenzy has the `usual` difficulty, and a listed trigger has its own. A difficulty that
    was typed replaces either.
    """
    key = Names.of_ids([*KINDS, *triggers], _ALIASES).find(
        action.kind or "fury",
        phrase("There is no kind of frenzy called {typed:quoted}."),
        phrase("Try fury, hunger or terror."),
    )
    trigger = triggers.get(key, Trigger(key, usual))
    return trigger._replace(difficulty=action.difficulty or trigger.difficulty)


def require_a_beast(character: Character) -> None:
    """Refuse a character who is not a vampire."""
    if not character.is_vampire:
        reason = say(
            "{name} is a {kind:name}, and does not frenzy.",
            name=character.name,
            kind=character.sheet.kind,
        )
        raise Forbidden(reason, title=say("Not a vampire"))


def require_able_to_resist(character: Character) -> None:
    """Refuse a character who is not a vampire, or who is in frenzy already."""
    require_a_beast(character)
    if character.state.frenzy:
        reason = say(
            "{name} is already in frenzy, so it is too late to resist. It ends with the scene.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("In frenzy"))
