"""The Blood Pool and the limit on blood per turn. Every point is spent through `spend`."""

from math import ceil

from rules.model.actions import Spend
from rules.model.events import Fact, Note
from rules.model.play import Play
from rules.model.sheet import Turn
from rules.text.language import phrase, say
from rules.text.refusals import Forbidden, TakesTurns, TurnFull
from rules.v20.character import V20Character
from rules.v20.house_rules import NIGHTLY_BLOOD


def spend(
    play: Play[V20Character], points: int, on: Fact, *, in_tally: bool = True, in_last_turn: int = 0
) -> None:
    """Take blood from the pool, count it toward this turn's limit, and report what it was for.

    If the pool or the limit cannot cover it, the whole spend is refused, and its effect with it.
    Without `in_tally` it does not count toward the limit. `in_last_turn` is the points that fall in
    this turn, for a use that has already been spread over turns at a pace of its own.
    """
    character = play.character
    require_enough_blood(character, points)
    if in_tally and points:
        counted = in_last_turn or spread_over_turns(play, points, character.vitae.per_turn)
        _require_room_in_turn(play.character, counted)
        play.use_turn("blood", counted)
    play.change(blood=character.state.blood - points)
    if spent := play.character.now.turn.count("blood"):
        play.explain("blood_this_turn", spent=spent, limit=character.vitae.per_turn)
    play.tell(Note(id=on.id, values=on.values, deeds={"blood_spent": points}))
    collapse_if_drained(play)


def spread_over_turns(play: Play[V20Character], points: int, a_turn: int) -> int:
    """Let the turns pass that a big spend needs, and return the points left for its last turn.

    This is refused in a conflict, and until the player agrees to take several turns.
    """
    action, character = play.action, play.character
    turns = ceil(points / a_turn)
    if turns <= 1:
        return points
    in_conflict = character.standing.conflict or play.scene.in_conflict
    if in_conflict or not (isinstance(action, Spend) and action.over_turns):
        reason = phrase(
            "That takes {points} blood, and {name} can spend only {limit} a turn on it."
        )
        raise TakesTurns(say(reason, points=points, name=character.name, limit=a_turn), turns=turns)
    play.change(turn=Turn())
    play.explain("over_turns", count=turns)
    return points - a_turn * (turns - 1)


def cost_of_waking(play: Play[V20Character]) -> int:
    """Return the blood that rising takes: none, but for a house rule."""
    return 1 if play.character.is_vampire and play.plays_by(NIGHTLY_BLOOD) else 0


def require_a_pool(character: V20Character) -> None:
    """Refuse a mortal, who has no Blood Pool."""
    if not character.vitae.pool:
        reason = say("{name} is a mortal, with no Blood Pool.", name=character.name)
        raise Forbidden(reason, title=say("Not a vampire"))


def require_able_to_spend(character: V20Character) -> None:
    """Refuse a mortal or someone Incapacitated, who can spend no blood.

    Those in torpor or unconscious are refused earlier, because they cannot act at all.
    """
    require_a_pool(character)
    if character.is_incapacitated:
        reason = phrase("{name} is Incapacitated, and cannot spend blood.")
        raise Forbidden(say(reason, name=character.name), title=say("Incapacitated"))


def require_enough_blood(character: V20Character, points: int) -> None:
    """Refuse a spend of more blood than the character has.

    Check this before the turn's limit, whose refusal offers a new turn that would not help.
    """
    name, blood, vitae = character.name, character.state.blood, character.vitae
    if points > vitae.pool:
        reason = phrase(
            "That takes {points} blood, and {name}'s Blood Pool holds only {most} when full."
        )
        raise Forbidden(
            say(reason, points=points, name=name, most=vitae.pool), title=say("Not enough blood")
        )
    if points > blood:
        reason = phrase(
            "That takes {points} blood, and {name} has {blood}. Use `/feed amount: {short}` first."
        )
        raise Forbidden(
            say(reason, points=points, name=name, blood=blood, short=points - blood),
            title=say("Not enough blood"),
        )


def collapse_if_drained(play: Play[V20Character]) -> None:
    """Put a vampire into torpor if they are Incapacitated and have no blood."""
    if play.character.body_has_failed and not play.character.state.torpor:
        fall_into_torpor(play, "drained")


def fall_into_torpor(play: Play[V20Character], why: str) -> None:
    play.change(torpor=True)
    play.remark("only_a_storyteller_lifts")
    play.note(why, deeds={"torpors": 1})


def _require_room_in_turn(character: V20Character, points: int) -> None:
    """Refuse a spend that would pass the generation's limit on blood per turn."""
    spent, limit = character.now.turn.count("blood"), character.vitae.per_turn
    if spent + points > limit:
        reason = phrase(
            "{name} has spent {spent} of {limit} blood this turn, so {points} more would pass the "
            "limit."
        )
        raise TurnFull(say(reason, name=character.name, spent=spent, limit=limit, points=points))
