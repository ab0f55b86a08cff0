"""What sheet text can name besides traits."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from rules.core.sheets.parts import MOST_XP


class Setting(NamedTuple):
    id: str  # also the character's field
    sort: Literal["words", "rating", "tracker", "switch"]
    aliases: tuple[str, ...] = ()
    least: int = 0
    most: Callable[[Any], int] = lambda _: 10
    base: Callable[[Any], int] = lambda _: 0  # the field holds only what is added to this
    when_on: object = None  # what `=yes` stores; None if only play can switch it on
    choices: tuple[str, ...] = ()  # the ids that play may put in a switch
    to_spend: str = ""  # what someone who subtracts from this rating surely meant
    left: str = ""  # the tracker that takes the first number of `3/5`


SHARED_SETTINGS = (
    Setting("kind", "words"),
    Setting("pools", "words"),
    Setting("clan", "words"),
    Setting("generation", "rating", ("gen",), least=1, most=lambda _: 20),
    Setting("humanity", "tracker", ("hu", "hm")),
    Setting(
        "xp_earned",
        "tracker",
        ("experience", "experience points"),
        most=lambda character: MOST_XP - character.state.xp_spent,
        base=lambda character: -character.state.xp_spent,
    ),
    Setting("torpor", "switch", when_on=True),
    Setting("unconscious", "switch", when_on=True),
    Setting("final_death", "switch", ("dead",), when_on=True),
    Setting(
        "frenzy",
        "switch",
        when_on="fury",
        choices=("fury", "hunger_frenzy", "terror", "rotschreck"),
    ),
    Setting("blush", "switch", ("blush of life",), when_on=True),
)
