"""The Blood Potency table, as the Companion corrects it."""

from typing import Literal, NamedTuple


class Potency(NamedTuple):
    surge_dice: int
    mends: int
    power_bonus: int
    rerolls_up_to: int  # the highest level of power whose Rouse Check is rerolled
    bane: int
    animal_blood: Literal["full", "half", "none"]  # and bagged blood
    less_per_human: int
    lowest_hunger: int  # without a kill


POTENCY = (
    Potency(1, 1, 0, 0, 0, "full", 0, 1),  # Blood Potency 0
    Potency(2, 1, 0, 1, 2, "full", 0, 1),  # 1
    Potency(2, 2, 1, 1, 2, "half", 0, 1),  # 2
    Potency(3, 2, 1, 2, 3, "none", 0, 1),  # 3
    Potency(3, 3, 2, 2, 3, "none", 1, 1),  # 4
    Potency(4, 3, 2, 3, 4, "none", 1, 2),  # 5
    Potency(4, 3, 3, 3, 4, "none", 2, 2),  # 6
    Potency(5, 3, 3, 4, 5, "none", 2, 2),  # 7
    Potency(5, 4, 4, 4, 5, "none", 2, 3),  # 8
    Potency(6, 4, 4, 5, 6, "none", 2, 3),  # 9
    Potency(6, 5, 5, 5, 6, "none", 3, 3),  # 10
)

# The lowest and highest Blood Potency of each generation. Thinner blood has none.
BY_GENERATION = {
    13: (1, 3),
    12: (1, 3),
    11: (1, 4),
    10: (1, 4),
    9: (2, 5),
    8: (2, 6),
    7: (3, 7),
    6: (3, 8),
    5: (4, 9),
    4: (5, 10),
}


def highest_potency(generation: int) -> int:
    return BY_GENERATION.get(max(generation, 4), (0, 0))[1]
