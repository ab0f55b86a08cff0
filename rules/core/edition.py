"""What an edition has to supply. Shared code asks here, never which edition it is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, NamedTuple

from rules.basics.refusals import Mistake
from rules.core import actions as do
from rules.core.actions import Action, Blow, Harm, Roll, Stance
from rules.core.chronicle import Chronicle, HouseRule, Span
from rules.core.play import C, Play
from rules.core.pool import Pool
from rules.sheet import editing, experience, macros, undo, upkeep
from rules.sheet.experience import Price
from rules.table import clock

Rule = Callable[[Play[Any], Any], None]


class Odds(NamedTuple):
    """The chances of one way of making a roll."""

    heading: str
    chances: dict[str, float]


class Topic(NamedTuple):
    """An answer for `/rules`."""

    lines: Sequence[str]
    table: Sequence[Sequence[object]] = ()


@dataclass(frozen=True)
class Edition(Generic[C]):
    title: str
    character: type[C]
    rules: Mapping[type[Action], Rule]
    instead: Mapping[type[Action], str]  # what to use in place of the other edition's commands
    house_rules: Mapping[HouseRule, str]
    modes: Mapping[str, Sequence[str]]  # what Strict and Casual mean

    owed: Callable[[C], Callable[[Play[C]], None] | None]  # to settle before anything else
    expire: Callable[[Play[C], Span], None]
    vet: Callable[[Roll, C], Pool]  # a roll's pool, if the roll makes sense
    price: Callable[[C, str, int], Price | None]
    odds: Callable[[Roll, C, Chronicle], list[Odds]]
    topics: Callable[[Chronicle], dict[str, Topic]]
    # What autocomplete offers for options that only the edition understands.
    vocabulary: Mapping[str, Callable[[C], Iterable[str]]]
    conflict_order: str
    stances: Mapping[Stance, str]  # to join a conflict with; none where initiative is rolled

    harms: Sequence[Harm]
    blow: Callable[[C, Roll, int, Harm | None], Blow]  # of one side of a contest
    # The margin that a tied contest gives: to both if both attack, else to the challenger.
    tie: tuple[int, int] | None

    def rule_for(self, action: Action) -> Rule:
        rule = self._every_rule.get(type(action))
        if rule is None:
            raise Mistake(f"This chronicle plays {self.title}. {self.instead[type(action)]}")
        return rule

    @cached_property
    def _every_rule(self) -> dict[type[Action], Rule]:
        return {
            do.Create: editing.create,
            do.Edit: editing.edit,
            do.Import: upkeep.take_in,
            do.WriteStory: upkeep.write_story,
            do.Rename: upkeep.rename,
            do.Retire: partial(upkeep.retire, expire=self.expire),
            do.Restore: upkeep.restore,
            do.Transfer: upkeep.transfer,
            do.Undo: undo.undo,
            do.SaveMacro: partial(macros.save, vet=self.vet),
            do.DeleteMacro: macros.delete,
            do.AwardXp: experience.award,
            do.SpendXp: partial(experience.spend, price_of=self.price),
            do.EndTurn: clock.end_turn,
            do.LeaveConflict: clock.leave_conflict,
            do.PassTime: partial(clock.pass_time, expire=self.expire),
            **self.rules,
        }
