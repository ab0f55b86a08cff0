"""What comes after the dice fall: a Willpower reroll, Keep, a Compulsion, or damage."""

from collections import Counter

from rules.basics.refusals import Mistake
from rules.core.actions import FollowUp
from rules.core.play import Play
from rules.v5 import wounds as damage
from rules.v5.beast import compulsion
from rules.v5.blood import surge
from rules.v5.dice.hand import MOST_REROLLED
from rules.v5.dice.last_roll import LastRoll
from rules.v5.rolls.roll import read_dice
from rules.v5.sheet.character import V5Character


def follow_up(play: Play[V5Character], action: FollowUp) -> None:
    last = play.character.last_roll
    is_open = last is not None and last.id == action.roll and last.rerollable
    if action.choice == "keep" and not is_open:
        raise Mistake("That roll stands already, and its Surge check has been rolled.")
    if last is None or last.id != action.roll:
        raise Mistake("That roll is closed, because something else has happened since. Roll anew.")
    kept = action.choice == "keep" and last.rerollable
    if not kept and all(offer.choice != action.choice for offer in last.offers()):
        if last.rerollable and action.choice in ("failures", "crits", "messy"):
            raise Mistake("That reroll could not help these dice. Try another, or Keep.")
        raise Mistake("That has been settled already. A roll is rerolled or kept only once.")

    play.secret = last.secret
    if action.choice == "pick":
        _reroll(play, last, list(action.dice))
    elif action.choice in last.rerolls():
        _reroll(play, last, last.rerolls()[action.choice][1])
    surge.pay(play)

    assert play.character.last_roll is not None
    if action.choice == "compulsion":
        play.change(last_roll=play.character.last_roll.but(may_compel=False))
        compulsion.take_hold(play)
    elif action.choice == "damage":
        play.change(last_roll=play.character.last_roll.but(damage=0))
        damage.wound(play, last.damage, aggravated=False, track="health", workings=[])


def _reroll(play: Play[V5Character], last: LastRoll, places: list[int]) -> None:
    """Up to three normal dice, once, for one Superficial Willpower."""
    first, character = last.result, play.character
    picked = set(places).intersection(range(len(first.dice)))
    if not 0 < len(picked) == len(places) <= MOST_REROLLED:
        raise Mistake(f"Pick one to {MOST_REROLLED} of the dice that are not Hunger dice.")
    dice = tuple(play.d10() if at in picked else die for at, die in enumerate(first.dice))
    workings = list(first.workings)
    if character.is_stand_in:
        workings.append("Mark 1 Superficial Willpower on your own sheet.")
    else:
        play.change(**character.willpower.marked(superficial=1).fields)

    result = first.but(**read_dice(dice, first.hunger_dice, first.difficulty))
    result = result.but(first_dice=first.dice, workings=workings)
    play.change(last_roll=last.but(result=result))
    # The recap has counted the first result already, so it is told the difference.
    deeds = Counter(result.deeds)
    deeds.subtract(first.deeds)
    play.tell(result.but(shifts=play.shifts(), deeds=deeds))
