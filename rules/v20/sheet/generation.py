"""What generation sets: the pool, the turn's limit and the highest rating."""

from typing import NamedTuple


class Generation(NamedTuple):
    pool: int
    per_turn: int
    trait_maximum: int


GENERATIONS = {
    15: Generation(10, 1, 5),
    14: Generation(10, 1, 5),
    13: Generation(10, 1, 5),
    12: Generation(11, 1, 5),
    11: Generation(12, 1, 5),
    10: Generation(13, 1, 5),
    9: Generation(14, 2, 5),
    8: Generation(15, 3, 5),
    7: Generation(20, 4, 6),
    6: Generation(30, 6, 7),
    5: Generation(40, 8, 8),
    4: Generation(50, 10, 9),
}
PLAYABLE = range(8, 14)
USUAL = 13

GHOUL = Generation(10, 1, 5)
MORTAL = Generation(0, 0, 5)
