"""What V20 adds to each part of a character."""

from typing import Annotated, NamedTuple

from pydantic import Field

from rules.core.parts import Dots, Name, Sheet, State
from rules.core.standing import Standing

# Each level of damage, with the dice that it costs.
HEALTH_LEVELS = (
    ("bruised", 0),
    ("hurt", 1),
    ("injured", 1),
    ("wounded", 2),
    ("mauled", 2),
    ("crippled", 5),
    ("incapacitated", 0),
)
HEALTH = len(HEALTH_LEVELS)
Levels = Annotated[int, Field(ge=0, le=HEALTH)]


def health_level(wounds: int) -> tuple[str, int]:
    return HEALTH_LEVELS[min(wounds, HEALTH) - 1] if wounds else ("", 0)


class V20Sheet(Sheet):
    path: Name = ""  # in place of Humanity, whose field holds its rating
    willpower: int = Field(default=5, ge=1, le=10)


class V20State(State):
    willpower_left: Dots = 5
    blood: int = Field(default=0, ge=0, le=50)
    bashing: Levels = 0
    lethal: Levels = 0
    aggravated: Levels = 0


class Struggle(NamedTuple):
    """A frenzy that is being held off."""

    kind: str
    successes: int
    difficulty: int


class V20Standing(Standing):
    boosts: dict[Name, Dots] = Field(default_factory=dict)  # for this scene
    resisting: Struggle | None = None
    rests_after: int = 0  # the night on which a day's rest was booked
