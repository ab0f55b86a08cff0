"""Several actions in one turn: a pool split between them, or Celerity's whole ones."""

from typing import NamedTuple

from rules.basics.language import phrase, say
from rules.basics.refusals import Forbidden, TurnFull
from rules.core.actions import Held
from rules.core.play import Play
from rules.core.pool import Pool
from rules.core.sheets.standing import Turn
from rules.v20.sheet.character import V20Character


class Share(NamedTuple):
    """One action of a split pool."""

    number: int
    plan: tuple[int, ...]  # the dice set aside for each action
    dice: int


def share_of(turn: Turn, pool: Pool, size: int, held: Held | None) -> Share | None:
    """What a roll of that size gets, if it splits its pool or follows a roll that did.

    The smallest pool is the one to share out. Ruling: a later pool that proves smaller than the
    dice shared out keeps its proportion, and at least one die.
    """
    if pool.extra_action or size < 1:
        return None
    if held:
        return _share(held.number, held.plan, size) if held.plan else None
    if (taken := turn.count("shares_taken")) < len(turn.plan):
        return _share(taken + 1, turn.plan, size)
    if not pool.split:
        return None
    plan = _planned(pool.split, size)
    return Share(1, plan, plan[0])


def _share(number: int, plan: tuple[int, ...], size: int) -> Share:
    whole = sum(plan)
    return Share(number, plan, max(1, plan[number - 1] * min(size, whole) // whole))


def _planned(split: tuple[int, ...], size: int) -> tuple[int, ...]:
    """Ruling: in an even split, the first actions get the odd dice."""
    if sum(split) > size:
        reason = phrase("That split takes {needed} dice, and the pool has {size}.")
        raise Forbidden(say(reason, needed=sum(split), size=size), title=say("No dice"))
    if len(split) > 1:
        return split
    each, odd = divmod(size, split[0])
    return (each + 1,) * odd + (each,) * (split[0] - odd)


def take_share(play: Play[V20Character], pool: Pool, share: Share) -> None:
    """The actions are declared together, with the first."""
    character, plan = play.character, share.plan
    if share.number == 1:
        if character.now.turn.count("action"):
            reason = phrase("A pool is split at the turn's first action, and {name} has acted.")
            raise TurnFull(say(reason, name=character.name))
        play.use_turn("shares", len(plan))
        for place, dice in enumerate(plan):
            play.use_turn(f"share_{place}", dice)
    elif pool.split not in ((), plan, (len(plan),)):
        reason = phrase("{name} has split this turn another way. Leave `split` out.")
        raise TurnFull(say(reason, name=character.name))
    play.use_turn("shares_taken")


def take_extra_action(play: Play[V20Character]) -> None:
    """One that Celerity has bought. It has its whole pool, and leaves a split's shares alone."""
    character, turn = play.character, play.character.now.turn
    if turn.count("extra_actions_taken") >= turn.count("extra_action"):
        reason = phrase("{name} has no extra action left this turn. `/blood celerity` buys one.")
        raise Forbidden(say(reason, name=character.name), title=say("No extra action"))
    play.use_turn("extra_actions_taken")
    play.explain("celerity_action")
