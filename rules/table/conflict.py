"""Entering and leaving a conflict. Each edition has its own way to order one."""

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import Action
from rules.core.character import Character
from rules.core.parts import Turn
from rules.core.play import Play, Scene
from rules.table.clock import fights_in, require_able


def require_free_to_join(character: Character, scene: Scene) -> None:
    require_able(character)
    elsewhere = character.standing.conflict and not fights_in(character, scene.channel)
    if elsewhere and not scene.storyteller:
        raise Mistake(
            say(
                "{name} is in another conflict, until a Storyteller ends that.", name=character.name
            )
        )


class LeaveConflict(Action):
    ID, CLOSES_ROLL, MOVES_CLOCK = "leave_conflict", False, True


def leave(play: Play[Character], _: LeaveConflict) -> None:
    if play.character.standing.conflict is None:
        raise Mistake(say("{name} is not in a conflict.", name=play.character.name))
    play.change(conflict=None, turn=Turn())
    play.note("left_conflict")
