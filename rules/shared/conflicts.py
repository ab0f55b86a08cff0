"""Taking part in a conflict. Each edition has its own way to order one."""

from rules.model.actions import Action
from rules.model.character import Character
from rules.model.events import Audience
from rules.model.gear import Gear
from rules.model.play import Play, Scene
from rules.model.sheet import Defence, Turn
from rules.shared.clock import fights_in, require_able
from rules.text.language import say
from rules.text.refusals import Mistake


class LeaveConflict(Action):
    ID, CLOSES_ROLL, MOVES_CLOCK = "leave_conflict", False, True


class Engage(Action):
    """A character attacks, defends or does both, which counts against the conflict's turn."""

    ID, ACTS = "engage", True
    weapon: Gear | None = None  # to attack with
    defends: bool = False


class OrderDefence(Action):
    """A Storyteller says how an NPC defends from now on. None means with its best pool."""

    ID, CLOSES_ROLL = "order_defence", False
    defence: Defence | None


class KeepDice(Action):
    """A player says whether their dice always stand in a fight, so that nobody waits for them."""

    ID, CLOSES_ROLL = "keep_dice", False
    always: bool


def require_free_to_join(character: Character, scene: Scene) -> None:
    """Refuse a character who cannot act, or whom a player would take from another conflict."""
    require_able(character)
    elsewhere = character.standing.conflict and not fights_in(character, scene.channel)
    if elsewhere and not scene.storyteller:
        raise Mistake(
            say(
                "{name} is already in another conflict. A Storyteller can take them out with "
                "`/conflict leave`.",
                name=character.name,
            )
        )


def leave(play: Play[Character], _: LeaveConflict) -> None:
    if play.character.standing.conflict is None:
        raise Mistake(say("{name} is not in a conflict.", name=play.character.name))
    play.change(conflict=None, turn=Turn())
    play.note("left_conflict")


def engage(play: Play[Character], action: Engage) -> None:
    conflict = play.scene.chronicle.conflict_in(play.scene.channel)
    if action.weapon:
        play.change(wielding=(conflict or 0, action.weapon))
    if conflict and action.weapon:
        play.use_turn("attack")
    if conflict and action.defends:
        play.use_turn("defence")


def has_an_attack_left(character: Character) -> bool:
    """Say whether a character can still attack this turn.

    A turn holds one attack, and one more for each extra action or unused part of a split pool.
    """
    turn = character.now.turn
    return turn.count("shares_taken") < turn.count("shares") or turn.actions_taken < turn.actions


def keep_dice(play: Play[Character], action: KeepDice) -> None:
    play.change(keeps_dice=action.always)
    play.note("always_keeps" if action.always else "asked_to_keep", Audience.OWNER)


def order_defence(play: Play[Character], action: OrderDefence) -> None:
    if not play.character.is_npc:
        raise Mistake(
            say(
                "{name} is not an NPC, so their player chooses each defence.",
                name=play.character.name,
            )
        )
    play.change(defence=action.defence)
    play.note("defence_ordered", Audience.STORYTELLERS, defence=action.defence or "best_pool")
