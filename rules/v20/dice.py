"""Reading V20 dice."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.basics.text import counted

USUAL_DIFFICULTY = 6
DIFFICULTIES = range(2, 11)


class Count(NamedTuple):
    successes: int
    botch: bool


def worth(die: int, difficulty: int, specialty: bool) -> int:
    """A 1 takes a success away, and a specialty's 10 is worth two."""
    if die == 1:
        return -1
    return 2 if specialty and die == 10 else int(die >= difficulty)


def settle(net: int, any_hit: bool, willpower: bool) -> Count:
    """A botch is a 1 with no die reaching the difficulty. No 1 cancels Willpower's success."""
    return Count(max(0, net) + willpower, botch=net < 0 and not any_hit and not willpower)


def count(
    dice: Sequence[int], difficulty: int, *, specialty: bool = False, willpower: bool = False
) -> Count:
    worths = [worth(die, difficulty, specialty) for die in dice]
    return settle(sum(worths), any(w > 0 for w in worths), willpower)


def cancelled(dice: Sequence[int], difficulty: int) -> tuple[str, ...]:
    """The line that says so, if any 1 had a success to take away."""
    ones = dice.count(1)
    if not ones or max(dice) < difficulty:
        return ()
    return (f"{counted(ones, 'die shows', 'dice show')} 1, and each 1 cancels a success.",)
