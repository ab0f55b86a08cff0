"""What the passing of turns, scenes and nights does to one character.

Everything here is a ruling.
"""

from math import ceil

from rules.model.actions import Action, Wake
from rules.model.character import Character
from rules.model.chronicle import DAY, Span
from rules.model.edition import Edition
from rules.model.events import Audience
from rules.model.play import C, Play, Scene
from rules.model.sheet import ConflictPlace, Turn
from rules.text.language import name_of, phrase, say
from rules.text.refusals import Forbidden, Mistake

MOST_PLACES = 100  # how many places one NPC is remembered in
# It is worded here because a refusal shows it too.
NEXT_NIGHT = phrase("Next night: <t:{moment}:f> (<t:{moment}:R>).")


class Appear(Action):
    """A post puts a character in a scene, though it is not an action and joins no conflict."""

    ID, CLOSES_ROLL = "appear", False
    wakes: bool = False

    @property
    def acts(self) -> bool:
        return self.wakes


class EndTurn(Action):
    """One character's own turn ends."""

    ID, CLOSES_ROLL, MOVES_CLOCK = "end_turn", False, True


class PassTime(Action):
    """A turn, a scene, a night or a session has ended.

    For a night, the chronicle is in the new night already.
    """

    ID, CLOSES_ROLL, MOVES_CLOCK, WHILE_RETIRED = "pass_time", False, True, True
    span: Span
    into: int | None = None  # the night that begins, where a character keeps their own


def enter_scene(character: C, scene: Scene) -> C:
    """Return a character who has acted here, and so is in this scene and any conflict in it."""
    if character.now.scene != scene.channel or character.now.unseen:
        character = character.but(scene=scene.channel, unseen=False)
    if not character.standing.has_played:
        character = character.but(has_played=True)
    character = seen_here(character, scene)
    place = character.standing.conflict
    if scene.in_conflict and (place is None or (place.unseen and place.channel == scene.channel)):
        character = character.but(conflict=ConflictPlace(channel=scene.channel))
    return character


def seen_here(character: C, scene: Scene) -> C:
    """Return an NPC with this place added to those where it has been seen."""
    seen_in = character.now.seen_in
    if not character.is_npc or scene.place in seen_in:
        return character
    return character.but(seen_in=(*seen_in, scene.place)[-MOST_PLACES:])


def enter_unseen(character: C, scene: Scene) -> C:
    """Return a character who has acted here in secret.

    They are bound by any conflict's turns, but stay wherever the table last saw them.
    """
    if character.now.scene is None or character.now.unseen:
        character = character.but(scene=scene.channel, unseen=True)
    if scene.in_conflict and character.standing.conflict is None:
        character = character.but(conflict=ConflictPlace(channel=scene.channel, unseen=True))
    return character.but(has_played=True)


def fights_in(character: Character, channel: int) -> bool:
    """Say whether a character is in this channel's conflict, seen or not."""
    place = character.standing.conflict
    return place is not None and place.channel == channel


def is_seen_fighting(character: Character, channel: int) -> bool:
    place = character.standing.conflict
    return place is not None and place.channel == channel and not place.unseen


def appear(play: Play[Character], _: Appear) -> None:
    """Record that a character has posted here.

    A player's character moves to this scene only if dawn does not end the chronicle's scenes, so
    that each scene has its own night.
    """
    play.character = seen_here(play.character, play.scene)
    if not (play.character.is_npc or play.scene.chronicle.dawn_ends_scenes):
        play.change(scene=play.scene.channel, unseen=False)


def end_turn(play: Play[Character], _: EndTurn) -> None:
    in_conflict = play.character.standing.conflict or play.scene.in_conflict
    if in_conflict and not play.scene.storyteller:
        reason = say("In a conflict, only a Storyteller can move to the next turn.")
        raise Forbidden(reason, title=say("Not this turn"))
    play.change(turn=Turn())
    play.note("own_turn_ended", Audience.TABLE_UNLESS_NPC)


def pass_time(edition: Edition[C], play: Play[C], action: PassTime) -> None:
    """End a span of time for one character.

    A scene ends its turn, and a night its scene. A session ends none of them.
    """
    if action.span == "turn":
        _end_this_channels_turn(play)
    elif action.span == "scene":
        _end_this_channels_scene(edition, play)
    elif action.span == "night":
        _end_the_night(edition, play, action.into)
    else:
        edition.expire(play, "session")
    play.note(f"{action.span}_ends")


def fades_at_dawn(character: Character) -> bool:
    """Say whether a character has an effect that a new night may end."""
    return character.state.blush or character.needs_a_scene


def is_held_back(character: Character, scene: Scene) -> bool:
    """Say whether an unfinished scene holds a character in a night that others have left."""
    chronicle = scene.chronicle
    is_behind = character.now.night < scene.chronicle.night
    in_a_scene = character.now.scene is not None or character.standing.conflict is not None
    return is_behind and in_a_scene and not chronicle.dawn_ends_scenes


def time_before(action: Action, character: Character, scene: Scene) -> list[tuple[PassTime, Scene]]:
    """Return the spans that end for a character before this action, each with its scene."""
    passing = []
    if night := _night_begun_by(action, character, scene):
        passing.append((PassTime(span="night", into=night, secret=action.secret), scene))
    place = character.standing.conflict
    has_slept = night or character.now.slept_on_conflict
    if has_slept and place and action.acts and place.channel != scene.channel:
        # A conflict binds in other channels only for the night, so going elsewhere leaves it.
        there = scene._replace(channel=place.channel)
        passing.insert(0, (PassTime(span="scene", secret=action.secret), there))
    return passing


def count_waking(play: Play[C]) -> None:
    """Record that a character has woken tonight, or refuse if they already have."""
    character = play.character
    night = play.scene.chronicle.night
    require_able(character)
    calendar = play.scene.chronicle.calendar
    if character.standing.woke_on >= night and calendar.next_night:
        reason = say("{name} has already woken tonight.", name=character.name)
        when = say(NEXT_NIGHT, moment=calendar.next_night.moment)
        raise Mistake(reason, when, title=say("Already awake"))
    if character.standing.woke_on >= night:
        reason = say(
            "{name} has already woken tonight. A Storyteller starts the next night with "
            "`/next night`.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("Already awake"))
    play.change(woke_on=night)
    if calendar.nights == "personal":
        play.change(rose_at=play.scene.now)


def require_able(character: Character) -> None:
    """Refuse for a character who is destroyed, in torpor, staked or unconscious."""
    if character.state.final_death:
        reason = say("{name} has met Final Death, and can do nothing.", name=character.name)
        raise Forbidden(reason, title=name_of("final_death"))
    if character.state.torpor:
        reason = say(
            "{name} is in torpor, and cannot act until a Storyteller ends it with `/character set "
            "torpor=no`.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("In torpor"))
    if character.state.staked:
        reason = say(
            "{name} is staked, and can do nothing until a Storyteller removes the stake with "
            "`/character set staked=no`.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("Staked"))
    if character.state.unconscious:
        reason = say(
            "{name} is unconscious, and can do nothing. When they come round, use `/character set "
            "unconscious=no`.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("Unconscious"))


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


def _end_the_night(edition: Edition[C], play: Play[C], into: int | None = None) -> None:
    """Move a character into the new night. A conflict carries on, and so does its scene.

    An idle character is brought here only when next read, so this may stand for several nights.
    """
    character = play.character
    chronicle = play.scene.chronicle
    play.change(night=into or chronicle.night)
    edition.expire(play, "night")
    if character.standing.conflict:
        play.change(slept_on_conflict=True)
        return
    play.character = play.character.with_roll_closed().but(turn=Turn())
    scene = character.now.scene
    if into or scene is None or chronicle.scene_began(scene) > character.now.night:
        _leave_scene(edition, play)


def _leave_scene(edition: Edition[C], play: Play[C]) -> None:
    play.change(frenzy="", scene=None, unseen=False)
    edition.expire(play, "scene")


def _night_begun_by(action: Action, character: Character, scene: Scene) -> int | None:
    """Return the night that this action moves a character into, or None if they stay.

    A character who goes on where they last acted stays in that night. Missed nights are skipped.
    """
    chronicle = scene.chronicle
    if chronicle.dawn_ends_scenes:
        return None
    wakes = isinstance(action, Wake)
    if character.now.night < chronicle.night:
        goes_on = scene.channel == character.now.scene or fights_in(character, scene.channel)
        return chronicle.night if wakes or (action.acts and not goes_on) else None
    if wakes and chronicle.calendar.nights == "personal" and _has_had_tonight(character):
        _require_rested(character, scene)
        return character.now.night + 1
    return None


def _has_had_tonight(character: Character) -> bool:
    """Say whether a character has woken tonight, or has played if it is their first night."""
    standing = character.standing
    night = character.now.night
    return standing.woke_on >= night or (standing.first_night >= night and standing.has_played)


def _require_rested(character: Character, scene: Scene) -> None:
    """Refuse to begin a character's next night too soon after their last.

    A Storyteller may wake an NPC, or someone else's character, at any time.
    """
    rose_at = character.now.rose_at
    if rose_at is None or (scene.storyteller and character.player != scene.user):
        return
    if (moment := rose_at + scene.chronicle.calendar.days * DAY) > scene.now:
        reason = say("{name} cannot wake again yet.", name=character.name)
        raise Mistake(reason, say(NEXT_NIGHT, moment=ceil(moment)), title=say("Too soon"))


def remark_on_next_night(play: Play[C]) -> None:
    """Tell a player's character who wakes when their next night is, if a clock decides that."""
    calendar = play.scene.chronicle.calendar
    if play.character.is_npc:
        return
    if calendar.next_night:
        play.remark("next_night_at", moment=calendar.next_night.moment)
    elif calendar.nights == "personal":
        play.remark("next_night_at", moment=ceil(play.scene.now + calendar.days * DAY))
