"""Turns, scenes and nights, as they touch one character."""

from collections.abc import Callable

from rules.basics.refusals import Forbidden, Mistake
from rules.core.actions import EndTurn, LeaveConflict, PassTime
from rules.core.character import Character, Place, Turn
from rules.core.chronicle import Span
from rules.core.play import C, Play, Scene

TIME_PASSES = "Time passes"
OUT_OF_CONFLICT = "Out of the conflict"


def enter_scene(character: C, scene: Scene) -> C:
    """A character is in the scene where they last acted, and bound by its conflict."""
    joins = scene.in_conflict and character.conflict is None
    if character.scene == scene.channel and character.has_played and not joins:
        return character
    conflict = Place(channel=scene.channel) if joins else character.conflict
    return character.but(scene=scene.channel, conflict=conflict, has_played=True)


def fights_in(character: Character, channel: int) -> bool:
    return character.conflict is not None and character.conflict.channel == channel


def end_turn(play: Play[Character], _: EndTurn) -> None:
    if (play.character.conflict or play.scene.in_conflict) and not play.scene.storyteller:
        raise Forbidden("In a conflict only a Storyteller moves the turn.", "Not this turn")
    play.change(turn=Turn())
    play.note("Next turn", "A new turn begins, with nothing spent.", private=play.character.is_npc)


def require_free_to_join(character: Character, scene: Scene) -> None:
    require_able(character)
    if character.conflict and not (fights_in(character, scene.channel) or scene.storyteller):
        raise Mistake(f"{character.name} is in another conflict, until a Storyteller ends that.")


def leave_conflict(play: Play[Character], _: LeaveConflict) -> None:
    if play.character.conflict is None:
        raise Mistake(f"{play.character.name} is not in a conflict.")
    play.change(conflict=None, turn=Turn())
    play.note(OUT_OF_CONFLICT)


def pass_time(play: Play[C], action: PassTime, expire: Callable[[Play[C], Span], None]) -> None:
    """End a span and the shorter ones inside it. `expire` ends what the edition adds to each."""
    character, scene, span = play.character, play.scene, action.span
    fights_here = fights_in(character, scene.channel)
    if span in ("turn", "scene"):
        turn_ends = fights_here or character.conflict is None
        scene_ends = span == "scene" and character.scene == scene.channel
    else:  # a conflict carries on through the dawn
        turn_ends = character.conflict is None
        scene_ends = turn_ends and character.scene not in scene.chronicle.conflicts

    if span == "session":
        expire(play, "session")
    if span in ("night", "session"):
        expire(play, "night")
        if character.conflict is None:  # or a reroll would be an action without waking
            play.character = play.character.closed()
    if scene_ends:
        play.change(frenzy="", scene=None)
        expire(play, "scene")
    if turn_ends:
        play.change(turn=Turn(), conflict=character.conflict if span == "turn" else None)
    play.note(TIME_PASSES, f"The {span} ends.")


def rise(play: Play[C]) -> None:
    """Count tonight's waking, of which there is one."""
    character, night = play.character, play.scene.chronicle.night
    require_able(character)
    if character.woke_on >= night:
        raise Forbidden(
            f"{character.name} has already woken tonight. A Storyteller starts the next night "
            "with `/next night`.",
            "Already awake",
        )
    play.change(woke_on=night)


def require_able(character: Character) -> None:
    if character.torpor:
        raise Forbidden(
            f"{character.name} is in torpor, and cannot act until a Storyteller lifts it with "
            "`/character set torpor=no`.",
            "In torpor",
        )
    if character.unconscious:
        raise Forbidden(
            f"{character.name} is unconscious, and can do nothing until that ends: "
            "`/character set unconscious=no`.",
            "Unconscious",
        )
