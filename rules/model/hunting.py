"""A hunt in either edition: one roll, and on a win one drink."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic, NamedTuple

from pydantic import Field

from rules.model.actions import Action, Feed, Roll
from rules.model.base import Model
from rules.model.character import Character
from rules.model.events import Fact, Note, Rolled
from rules.model.modifiers import Hook, Modifier, Modifiers
from rules.model.play import C, Dice
from rules.model.pool import Part
from rules.text.catalogues import Aliased, Catalogue
from rules.text.glossary import aliases_in
from rules.text.language import name_of, phrase, say
from rules.text.names import Names
from rules.text.refusals import Mistake


class Ground(Aliased):
    """A hunting ground, with its difficulty in each edition."""

    v5: int = Field(ge=1, le=10)
    v20: int = Field(ge=2, le=10)


_GROUNDS = Catalogue(Ground, "rules", "grounds")
GROUND_NAMES = Names.of_ids([row.id for row in _GROUNDS], aliases_in(_GROUNDS))
CHASSE = "chasse"  # the ground of a V5 coterie that has dots in it


class Plan(Model):
    """What the hunter has said so far."""

    character: int
    roll: Roll
    ground: str = ""
    way: str = ""  # a predator type, for this hunt


class Drink(Model):
    """One of the things that a hunter may do with their catch."""

    feed: Feed
    label: Fact
    costs: tuple[Fact, ...] = ()
    harms: bool = False
    kills: bool = False  # then it asks before it is taken


class Toll(Model):
    """What a feeding may have cost, which only the table can know."""

    id: str
    effect: str
    amount: int


class Meal(NamedTuple):
    """All that follows from a feeding."""

    actions: list[Action]
    tolls: list[Toll]
    remarks: list[Fact]


class Hunting(ABC, Generic[C]):
    """An edition's way of finding prey, and of feeding on it."""

    grounds: ClassVar[Mapping[str, int]]  # the difficulty of each
    kill_warning: ClassVar[str]  # what a hunter is told before draining a victim

    def grounds_for(self, character: C) -> Mapping[str, int]:
        """Return the difficulty of each ground where this character can hunt."""
        return self.grounds

    def ways(self, character: C, plan: Plan) -> list[str]:
        """Return the ways of hunting to choose from, if the pool is not yet known."""
        return []

    @abstractmethod
    def roll(self, character: C, plan: Plan) -> Roll:
        """Return the hunting roll, with no difficulty if nothing has given one."""

    @abstractmethod
    def catch(self, character: C, plan: Plan, d10: Dice) -> Note:
        """Roll what a won hunt finds."""

    def temptation(self, character: C) -> Action | None:
        """Return the test that the catch forces on the hunter, if there is one."""
        return None

    @abstractmethod
    def drinks(self, character: C, plan: Plan, found: Note) -> list[Drink]:
        """Return the drinks that suit this hunter, gentlest first."""

    @abstractmethod
    def meal(self, character: C, action: Feed) -> Meal:
        """Return all that follows from a feeding."""

    @abstractmethod
    def pay(self, toll: Toll) -> Action:
        """Return the action that pays what a feeding turned out to cost."""


class Appetites:
    """The rows of `feeding_modifiers.csv`. Their `when` is an effect, a colon and a word."""

    def __init__(self, rows: Iterable[Modifier]) -> None:
        self._rows = Modifiers(rows)

    def known(self, character: Character, effect: str, words: Iterable[str]) -> list[Part]:
        """Return the modifiers of this effect that count by themselves."""
        return self._rows.parts(character, Hook.FEEDING, [f"{effect}:{word}" for word in words])

    def asked(self, character: Character, effect: str, words: Iterable[str]) -> list[Toll]:
        """Return the costs of this effect that only the table knows to be due."""
        parts = self._rows.offered(character, Hook.FEEDING, [f"{effect}:{word}" for word in words])
        return [Toll(id=key, effect=effect, amount=amount) for key, amount in parts]


def grounds_of(edition: str) -> dict[str, int]:
    return {row.id: row.v5 if edition == "v5" else row.v20 for row in _GROUNDS}


def grounds_known_to(character: Character | None) -> Names:
    """Return the names of the grounds, with Chasse if the character's coterie has it."""
    has_chasse = character is not None and character.shared_dots(CHASSE)
    return GROUND_NAMES.plus([CHASSE]) if has_chasse else GROUND_NAMES


def ground_called(typed: str, hunter: Character) -> str:
    unknown = phrase("There is no hunting ground called {typed:quoted}.")
    way_out = phrase("Try {grounds:or}, or give a `difficulty`.")
    grounds = [name_of(row.id) for row in _GROUNDS]
    return typed and grounds_known_to(hunter).find(typed, unknown, way_out, grounds=grounds)


def adds_to_the_pool(roll: Roll) -> bool:
    """Return whether the hunter's usual pool is rolled, as it is with `+2` or no pool."""
    return not roll.pool or roll.pool.lstrip().startswith(("+", "-"))


def require_no_amount_in_source(action: Feed) -> None:
    """Refuse a source like `3` or `3 rats`, whose number was probably meant as the amount."""
    found = re.fullmatch(r"\+?(\d{1,3})(\s+\D.*)?", action.source)
    if found and not (action.amount and found[2]):
        reason = phrase(
            "Did you mean `/feed amount: {number}`? The `source` is whom or what you feed on, and "
            "the `amount` is how much."
        )
        raise Mistake(say(reason, number=int(found[1])))


def wins(result: Rolled | None) -> bool:
    """Return whether a hunt was won.

    A roll with a margin must meet its difficulty. Any other needs one success.
    """
    if result is None:
        return False
    return result.successes > 0 if result.margin is None else result.margin >= 0
