"""Reading V5 dice: successes, criticals, and what Hunger makes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core.events import Tone

SUCCEEDS_ON = 6
MOST_REROLLED = 3


class Outcome(NamedTuple):
    title: str
    tone: Tone
    wins: bool
    deed: str = ""  # how the recap counts it


CRITICAL = Outcome("Critical win", "great", True, "criticals")
MESSY = Outcome("Messy critical", "blood", True, "messy criticals")
WIN = Outcome("Success", "good", True)
FAILURE = Outcome("Failure", "bad", False)
TOTAL_FAILURE = Outcome("Total failure", "bad", False)
BESTIAL = Outcome("Bestial failure", "dire", False, "bestial failures")


class Hand(NamedTuple):
    """All that matters about some dice."""

    hits: int = 0
    tens: int = 0
    hungry_ten: bool = False
    hungry_one: bool = False

    @classmethod
    def of(cls, dice: Sequence[int], hunger_dice: Sequence[int] = ()) -> "Hand":
        every = [*dice, *hunger_dice]
        hits = sum([die >= SUCCEEDS_ON for die in every])
        return cls(hits, every.count(10), 10 in hunger_dice, 1 in hunger_dice)

    @property
    def successes(self) -> int:
        """Each pair of 10s is worth two more."""
        return self.hits + self.tens // 2 * 2

    @property
    def if_won(self) -> Outcome:
        if self.tens < 2:
            return WIN
        return MESSY if self.hungry_ten else CRITICAL

    @property
    def if_lost(self) -> Outcome:
        if self.hungry_one:
            return BESTIAL
        return FAILURE if self.hits else TOTAL_FAILURE

    def against(self, difficulty: int) -> Outcome:
        return self.if_won if self.successes >= difficulty else self.if_lost

    def outcomes(self, difficulty: int | None) -> tuple[Outcome, ...]:
        """One outcome, or two where only a difficulty that nobody has named could decide."""
        if difficulty or not self.hits:
            return (self.against(difficulty or 1),)
        return self.if_won, self.if_lost


def places_of(dice: Sequence[int], faces: range) -> list[int]:
    """Where the dice with these faces lie, lowest first."""
    return sorted([at for at, die in enumerate(dice) if die in faces], key=dice.__getitem__)


def failures(dice: Sequence[int]) -> list[int]:
    return places_of(dice, range(1, SUCCEEDS_ON))[:MOST_REROLLED]


def for_criticals(dice: Sequence[int]) -> list[int]:
    """Anything but a 10, and failures before successes."""
    return places_of(dice, range(1, 10))[:MOST_REROLLED]


def against_messy(dice: Sequence[int], hunger_dice: Sequence[int]) -> list[int]:
    """The 10s that pair with the one Hunger 10. Two Hunger 10s are past helping."""
    tens = places_of(dice, range(10, 11))
    return tens if hunger_dice.count(10) == 1 and len(tens) <= MOST_REROLLED else []
