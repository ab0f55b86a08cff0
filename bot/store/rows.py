"""Converting characters and events to and from the form in which they are stored."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from rules.editions import AnyCharacter
from rules.model.character import Character
from rules.model.events import EVENTS, Audience, Event
from rules.shared.clock import fades_at_dawn
from rules.shared.recap import Count, counts_of

# Most of a ledger is plain rolls, and these names would be a fifth of each.
_SHORT = {
    "parts": "p",
    "dice": "d",
    "hunger_dice": "h",
    "succeeds_on": "on",
    "successes": "s",
    "difficulty": "vs",
    "margin": "m",
    "outcome": "o",
    "workings": "w",
    "remarks": "r",
    "changes": "c",
}
_LONG = {short: field for field, short in _SHORT.items()}


class Search(NamedTuple):
    """The columns that copy parts of a character, so that SQL can search by them."""

    player: int | None
    name: str
    retired: bool
    scene: int | None
    conflict: int | None
    night: int
    unseen: bool
    owes: bool
    fades: bool

    @property
    def summary(self) -> tuple[int | None, str, bool]:
        return self.player, self.name, self.retired

    @classmethod
    def of(cls, character: Character) -> "Search":
        now = character.now
        place = character.standing.conflict
        is_played = not (character.is_npc or character.retired)
        return cls(
            character.player,
            character.name,
            character.retired,
            now.scene,
            place.channel if place else None,
            now.night,
            now.unseen,
            bool(character.debts()),
            is_played and fades_at_dawn(character),
        )


SEARCH_COLUMNS = ", ".join(Search._fields)
SEARCH_BLANKS = ", ".join("?" for _ in Search._fields)
SET_SEARCH = f"UPDATE characters SET ({SEARCH_COLUMNS}) = ({SEARCH_BLANKS}) WHERE id = ?"


def read_character(data: str) -> Character:
    return _any_character().validate_json(data)


def read_events(text: str) -> list[Event]:
    return [
        EVENTS[sort].model_validate({_LONG.get(key, key): value for key, value in fields.items()})
        for sort, fields in from_json(text)
    ]


def write_events(events: Iterable[Event]) -> str:
    return packed((e.TYPE, e.model_dump(mode="json", exclude_defaults=True)) for e in events)


def read_counts(text: str) -> list[Count]:
    return [Count(deeds, Audience(audience), sort) for deeds, audience, sort in from_json(text)]


def write_counts(events: Iterable[Event]) -> str | None:
    """Return what these events add to statistics as JSON, or None if they add nothing."""
    counts = counts_of(events)
    return to_json(counts).decode() if counts else None


def packed(events: Iterable[tuple[str, dict[str, Any]]]) -> str:
    """Return event types and fields as JSON with short keys, like `[["roll",{"d":[3,8]}]]`."""
    pairs = [
        (sort, {_SHORT.get(key, key): value for key, value in fields.items()})
        for sort, fields in events
    ]
    return to_json(pairs).decode()


@cache
def _any_character() -> TypeAdapter[Character]:
    return TypeAdapter(AnyCharacter)
