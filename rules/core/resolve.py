"""The order of every action: check it, settle what is owed, then try it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from rules.basics.refusals import Forbidden, Mistake
from rules.core.actions import Action, Feed, FollowUp, Restore, Undo, Wake
from rules.core.changes import tracker_shifts
from rules.core.character import Character
from rules.core.play import Dice, Play, Scene
from rules.editions import EDITIONS
from rules.table import clock

Step = Play[Character]


def resolve(action: Action, character: Character, scene: Scene, dice: Dice) -> Iterator[Step]:
    """Each step in turn, the action last. Steps that come before a refusal stand."""
    if not _start(action, character, scene, dice).is_behind_the_screen:
        for step in settle(action, character, scene, dice):
            character = step.character
            yield step
    step = _attempt(action, character, scene, dice)
    yield step
    if step.is_behind_the_screen and (shifts := tracker_shifts(character, step.character)):
        record = Play(step.character, scene, dice, secret=character.player)
        record.note("Changed in secret by a Storyteller", shifts=shifts)
        yield record


def settle(action: Action, character: Character, scene: Scene, dice: Dice) -> Iterator[Step]:
    """What must be paid before this action: an owed check, and then tonight's waking."""
    edition = EDITIONS[character.edition]
    dues: list[Callable[[Step], None]] = []
    if not isinstance(action, FollowUp) and (owed := edition.owed(character)):
        dues.append(owed)
    if action.acts and character.owes_waking(scene.chronicle.night) and not character.unconscious:
        dues.append(lambda play: edition.rule_for(Wake())(play, Wake()))
    if dues:
        with suppress(Forbidden):  # a typing mistake must cost nothing
            rehearse(action, character, scene)
    for due in dues:
        step = Play(character, scene, dice, _secret(action, scene))
        due(step)
        _tidy(step)
        character = step.character
        yield step


def rehearse(action: Action, character: Character, scene: Scene) -> Character:
    """Raise whatever would refuse this action, without touching the real dice."""
    return _attempt(action, character, scene, lambda: 6).character


def _start(action: Action, character: Character, scene: Scene, dice: Dice) -> Step:
    play = Play(character, scene, dice, _secret(action, scene))
    play.action = action
    return play


def _attempt(action: Action, character: Character, scene: Scene, dice: Dice) -> Step:
    rule = EDITIONS[character.edition].rule_for(action)
    if character.retired and not isinstance(action, Restore | Undo):
        raise Mistake(f"{character.name} is retired. `/character restore` brings them back.")
    if action.EDITS_SHEET and scene.chronicle.locked_sheets and not scene.storyteller:
        raise Mistake("Sheets are locked in this chronicle. Ask a Storyteller to do that.")

    play = _start(action, character, scene, dice)
    if (turn := character.turn_at(scene.now)) is not character.turn:
        play.change(turn=turn)
    if action.CLOSES_ROLL and not play.is_behind_the_screen:
        play.character = play.character.closed()
    if action.acts:
        # Someone else can feed a character who is only unconscious.
        if character.torpor or not isinstance(action, Feed):
            clock.require_able(character)
        unseen = play.is_behind_the_screen or (action.secret and character.is_npc)
        if not unseen:  # or the boards would name them
            play.character = clock.enter_scene(play.character, scene)
    play.pass_over()
    rule(play, action)

    after = play.character
    lifted = character.torpor > after.torpor or character.final_death > after.final_death
    if lifted and not scene.storyteller:
        raise Mistake("Only a Storyteller lifts torpor or Final Death.")
    _tidy(play)
    return play


def _tidy(step: Step) -> None:
    character = step.character
    if character.scene is None and character.is_gripped:  # it needs a scene to end with
        seen = character.has_played and not character.is_npc
        step.change(scene=step.scene.channel, has_played=seen)
    if character.hushed or step.secret is not None:
        secret, old = step.secret is not None, step.before.conditions()
        now = character.conditions()
        step.change(hushed=[c for c in now if c in character.hushed or (secret and c not in old)])


def _secret(action: Action, scene: Scene) -> int | None:
    return scene.user if action.secret else None
