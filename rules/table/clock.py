"""Turns, scenes and nights, as they touch one character. All of this is rulings."""

from rules.basics.language import say
from rules.basics.refusals import Forbidden
from rules.core.actions import Action
from rules.core.character import Character
from rules.core.chronicle import Span
from rules.core.edition import Edition
from rules.core.events import Audience
from rules.core.play import C, Play, Scene
from rules.core.standing import Place, Turn


def enter_scene(character: C, scene: Scene) -> C:
    """A character is in the scene where they last acted, and bound by its conflict."""
    if character.now.scene != scene.channel or character.now.unseen:
        character = character.but(scene=scene.channel, unseen=False)
    if not character.standing.has_played:
        character = character.but(has_played=True)
    if scene.in_conflict and character.standing.conflict is None:
        character = character.but(conflict=Place(channel=scene.channel))
    return character


def fights_in(character: Character, channel: int) -> bool:
    place = character.standing.conflict
    return place is not None and place.channel == channel


class EndTurn(Action):
    """One character's own turn ends."""

    ID, CLOSES_ROLL, MOVES_CLOCK = "end_turn", False, True


def end_turn(play: Play[Character], _: EndTurn) -> None:
    in_conflict = play.character.standing.conflict or play.scene.in_conflict
    if in_conflict and not play.scene.storyteller:
        reason = say("In a conflict only a Storyteller moves the turn.")
        raise Forbidden(reason, title=say("Not this turn"))
    play.change(turn=Turn())
    play.note("own_turn_ended", Audience.TABLE_UNLESS_NPC)


class PassTime(Action):
    """The clock has moved. For a night or a session, the chronicle is in the new night already."""

    ID, CLOSES_ROLL, MOVES_CLOCK, WHILE_RETIRED = "pass_time", False, True, True
    span: Span


def pass_time(edition: Edition[C], play: Play[C], action: PassTime) -> None:
    """Each span ends the shorter ones inside it."""
    if action.span == "turn":
        _end_this_channels_turn(play)
    elif action.span == "scene":
        _end_this_channels_scene(edition, play)
    elif action.span == "night":
        _end_the_night(edition, play)
    else:
        edition.expire(play, "session")
        _end_the_night(edition, play)
    play.note(f"{action.span}_ends")


def _end_this_channels_turn(play: Play[C]) -> None:
    character = play.character
    if character.standing.conflict is None or fights_in(character, play.scene.channel):
        play.change(turn=Turn())


def _end_this_channels_scene(edition: Edition[C], play: Play[C]) -> None:
    _end_this_channels_turn(play)
    if fights_in(play.character, play.scene.channel):
        play.change(conflict=None)
    if play.character.now.scene == play.scene.channel:
        _leave_scene(edition, play)


def _end_the_night(edition: Edition[C], play: Play[C]) -> None:
    """A conflict carries on through the dawn, and so does its scene.

    An idle character is brought here only when next read, so this may stand for several nights.
    """
    character, chronicle = play.character, play.scene.chronicle
    play.change(night=chronicle.night)
    edition.expire(play, "night")
    if character.standing.conflict:
        return
    play.character = play.character.with_roll_closed().but(turn=Turn())
    scene = character.now.scene
    if scene is None or chronicle.scene_began(scene) > character.now.night:
        _leave_scene(edition, play)


def _leave_scene(edition: Edition[C], play: Play[C]) -> None:
    play.change(frenzy="", scene=None, unseen=False)
    edition.expire(play, "scene")


def fades_at_dawn(character: Character) -> bool:
    """Whether a new night may end something of theirs."""
    return character.state.blush or character.needs_a_scene


def rise(play: Play[C]) -> None:
    """Count tonight's waking, of which there is one."""
    character, night = play.character, play.scene.chronicle.night
    require_able(character)
    if character.standing.woke_on >= night:
        reason = say(
            "{name} has already woken tonight. A Storyteller starts the next night with "
            "`/next night`.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("Already awake"))
    play.change(woke_on=night)


def require_able(character: Character) -> None:
    if character.state.torpor:
        reason = say(
            "{name} is in torpor, and cannot act until a Storyteller lifts it with "
            "`/character set torpor=no`.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("In torpor"))
    if character.state.unconscious:
        reason = say(
            "{name} is unconscious, and can do nothing until that ends: "
            "`/character set unconscious=no`.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("Unconscious"))
