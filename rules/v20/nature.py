"""Willpower for living up to one's Nature."""

from pydantic import Field

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import Action
from rules.core.events import Audience
from rules.core.play import Play
from rules.v20.sheet.character import V20Character

MOST_REGAINED = 3


class FulfilNature(Action):
    ID, EDITS_SHEET = "nature", True
    points: int = Field(default=1, ge=1, le=MOST_REGAINED)


def fulfil(play: Play[V20Character], action: FulfilNature) -> None:
    """Never above the rating. The Nature itself is not named, since others see only a Demeanor."""
    character = play.character
    left, most = character.state.willpower_left, character.sheet.willpower
    if left >= most:
        raise Mistake(say("{name}'s Willpower is full.", name=character.name))
    play.change(willpower_left=min(most, left + action.points))
    play.note("true_to_nature", Audience.TABLE_UNLESS_NPC)
