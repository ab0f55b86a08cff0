"""Stains, degeneration and Remorse."""

from pydantic import Field

from rules.model.actions import Action, Remorse
from rules.model.events import Audience, Rolled
from rules.model.modifiers import Hook
from rules.model.play import Play
from rules.model.pool import total
from rules.text.language import say
from rules.text.refusals import Forbidden
from rules.v5.character import V5Character
from rules.v5.dice import Hand


class Stain(Action):
    ID = "stain"
    count: int = Field(default=1, ge=1)


def stain(play: Play[V5Character], action: Stain) -> None:
    take_stains(play, action.count)


def take_stains(play: Play[V5Character], count: int) -> None:
    """Add Stains. Each Stain that finds no free box deals an Aggravated Willpower."""
    character, stains = play.character, play.character.state.stains
    free_boxes = max(0, 10 - character.sheet.humanity - stains)
    play.change(stains=min(10, stains + count))
    if count > free_boxes:
        play.change(**character.willpower.marked("aggravated", count - free_boxes).fields)
        play.explain("no_room_for_stains", count=count - free_boxes)
    play.note("stained", count=count, deeds={"stains": count})


def remorse(play: Play[V5Character], _: Remorse) -> None:
    """Test Remorse now, or refuse if there are no Stains."""
    if not play.character.state.stains:
        reason = say(
            "{name} has no Stains, so there is no Remorse test to make.", name=play.character.name
        )
        raise Forbidden(reason, title=say("Nothing to regret"))
    test_remorse(play, Audience.TABLE)


def test_remorse(play: Play[V5Character], audience: Audience) -> None:
    """Roll a die for each box that has neither Humanity nor a Stain, and at least one.

    With no success Humanity falls by 1. The Stains clear either way.
    """
    character, humanity = play.character, play.character.sheet.humanity
    parts = [("free_boxes", 10 - humanity), ("stains", -character.state.stains)]
    parts += character.modifiers(Hook.POOL, ("remorse",))
    dice = play.roll(max(1, total(parts)))
    successes = Hand.of(dice).successes
    play.change(stains=0, humanity=humanity if successes else max(0, humanity - 1))
    if not play.character.sheet.humanity:
        play.remark("lost_to_the_beast")
    play.tell(
        Rolled(
            test="remorse",
            parts=tuple(parts),
            dice=dice,
            successes=successes,
            outcome="kept" if successes else "fell",
            audience=audience,
        )
    )
