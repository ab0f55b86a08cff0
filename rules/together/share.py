"""One character's part in a roll by several."""

from collections.abc import Iterable
from typing import Self

from rules.basics.model import Model
from rules.core.actions import Action, Roll
from rules.core.character import Character
from rules.core.events import Event, Rolled, RouseCheck, fact
from rules.core.offers import Offer
from rules.core.play import Play
from rules.table.recap import DEEDS_BY_OUTCOME


class Share(Model):
    character: int
    roll: Roll | None = None  # None until it is declared
    roll_id: int = 0  # 0 until it is made
    first: tuple[RouseCheck, ...] = ()  # the checks that came before the dice
    result: Rolled | None = None  # None if a power's cost kept the dice from falling

    @property
    def successes(self) -> int:
        return self.result.successes if self.result else 0

    def after(self, events: Iterable[Event]) -> Self:
        """With what came of making the roll, or of answering it."""
        checks: list[RouseCheck] = []
        for event in events:
            if isinstance(event, Rolled) and event.is_action:
                return self.but(result=event, first=self.first if self.result else checks)
            if isinstance(event, RouseCheck):
                checks.append(event)
        return self

    def offers(self, character: Character) -> list[Offer]:
        offers = character.offers(self.roll_id) if self.roll_id else []
        return [offer for offer in offers if not offer.is_wound]

    def is_open(self, character: Character) -> bool:
        """Whether its dice could still change."""
        return any(offer.dice or offer.is_modifier for offer in self.offers(character))

    def has_a_choice(self, character: Character, *, winning: bool) -> bool:
        """Whether anything on offer is worth asking about.

        A gamble is, only to a loser. A penalty is, only while there is a success to lose.
        """
        return self.is_open(character) and any(
            offer.helps or (offer.gamble and not winning) or (offer.hinders and self.successes)
            for offer in self.offers(character)
        )

    def outcome(self, *, won: bool) -> Rolled | None:
        """The result, now that it is known whether it won."""
        if self.result is None:
            return None
        outcome = (self.result.if_won if won else self.result.if_lost) or self.result.outcome
        return self.result.but(outcome=outcome, if_won="", if_lost="")


class Lose(Action):
    """An opposed roll lost. Until now the books took it for whatever it would be if it won."""

    ID, CLOSES_ROLL, WHILE_RETIRED = "lose", False, True
    result: Rolled


def lose(play: Play[Character], action: Lose) -> None:
    result, deeds = action.result, {}
    if hoped_for := DEEDS_BY_OUTCOME.get(result.if_won):
        deeds[hoped_for] = -1
    if feared := DEEDS_BY_OUTCOME.get(result.if_lost):
        deeds[feared] = 1
    outcome = fact(f"action_{result.if_lost or 'failure'}")
    play.note("lost", deeds=deeds, name=result.against, outcome=outcome)
