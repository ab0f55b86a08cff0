"""Reading V5 dice: successes, criticals, and what Hunger makes of them."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

SUCCEEDS_ON = 6


class Outcome(StrEnum):
    CRITICAL = "critical"
    MESSY = "messy"
    WIN = "win"
    FAILURE = "failure"
    TOTAL_FAILURE = "total_failure"
    BESTIAL = "bestial"

    @property
    def wins(self) -> bool:
        return self in (Outcome.CRITICAL, Outcome.MESSY, Outcome.WIN)


class Hand(NamedTuple):
    """All that matters about some dice."""

    hits: int = 0
    tens: int = 0
    hungry_ten: bool = False
    hungry_one: bool = False

    @classmethod
    def of(cls, dice: Sequence[int], hunger_dice: Sequence[int] = ()) -> "Hand":
        every = [*dice, *hunger_dice]
        hits = len([die for die in every if die >= SUCCEEDS_ON])
        return cls(hits, every.count(10), 10 in hunger_dice, 1 in hunger_dice)

    @property
    def successes(self) -> int:
        """Each pair of 10s is worth two more."""
        return self.hits + self.tens // 2 * 2

    @property
    def if_won(self) -> Outcome:
        if self.tens < 2:
            return Outcome.WIN
        return Outcome.MESSY if self.hungry_ten else Outcome.CRITICAL

    @property
    def if_lost(self) -> Outcome:
        if self.hungry_one:
            return Outcome.BESTIAL
        return Outcome.FAILURE if self.hits else Outcome.TOTAL_FAILURE

    def against(self, difficulty: int) -> Outcome:
        return self.if_won if self.successes >= difficulty else self.if_lost

    def outcomes(self, difficulty: int | None) -> tuple[Outcome, ...]:
        """One outcome, or two where only a difficulty that nobody has named could decide."""
        if difficulty or not self.hits:
            return (self.against(difficulty or 1),)
        return self.if_won, self.if_lost


def reading(
    dice: tuple[int, ...], hunger_dice: tuple[int, ...], difficulty: int | None
) -> dict[str, object]:
    """The fields of a `Rolled` that the dice decide."""
    hand = Hand.of(dice, hunger_dice)
    outcome = if_won = if_lost = ""
    match hand.outcomes(difficulty):
        case (won, lost):
            if_won = "" if won is Outcome.WIN else won.value
            if_lost = "" if lost is Outcome.FAILURE else lost.value
        case (only,):
            outcome = only.value
    return {
        "dice": dice,
        "hunger_dice": hunger_dice,
        "successes": hand.successes,
        "margin": hand.successes - difficulty if difficulty else None,
        "outcome": outcome,
        "if_won": if_won,
        "if_lost": if_lost,
    }
