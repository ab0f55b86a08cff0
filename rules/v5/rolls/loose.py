"""What needs no character: plain numbers, and a victim's Resonance."""

from rules.core.actions import Action, FollowUp, Roll
from rules.core.edition import Loose
from rules.core.events import fact
from rules.core.play import Dice
from rules.v5.blood import resonance
from rules.v5.dice.open_roll import OpenRoll, require_on_offer
from rules.v5.rolls.declared import declare_numbers
from rules.v5.rolls.roll import require_enough_to_win, result_of


def play_loose(action: Action, moment: int, d10: Dice) -> Loose | None:
    if isinstance(action, resonance.Resonance):
        return Loose(resonance.taste(d10))
    if not isinstance(action, Roll):
        return None
    declared = declare_numbers(action)
    require_enough_to_win(declared, action)
    result = result_of(declared, action, d10)
    return _kept(OpenRoll(id=moment, result=result, rerollable=declared.rerollable))


def follow_loose(action: FollowUp, kept: str, d10: Dice) -> Loose:
    roll = require_on_offer(OpenRoll.model_validate_json(kept) if kept else None, action)
    result = roll.rerolled(action, d10).but(workings=(fact("mark_your_own_willpower"),))
    return _kept(roll.but(result=result, rerollable=False))


def _kept(roll: OpenRoll) -> Loose:
    return Loose(roll.result, roll.offers(), roll.model_dump_json(exclude_defaults=True))
