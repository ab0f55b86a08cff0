"""Healing with blood, and the house rule that heals aggravated damage with a day's rest."""

from rules.model.actions import Mend
from rules.model.events import fact
from rules.model.play import Play
from rules.text.language import phrase, say
from rules.text.refusals import Forbidden, Mistake, TurnFull
from rules.v20.blood_pool import (
    cost_of_waking,
    require_a_pool,
    require_able_to_spend,
    require_enough_blood,
    spend,
    spread_over_turns,
)
from rules.v20.character import V20Character
from rules.v20.house_rules import AGGRAVATED_REST, BOOK_HEALING

REST_COSTS = 5  # blood points, for one aggravated level


def mend(play: Play[V20Character], action: Mend) -> None:
    """Heal bashing and then lethal damage, at a blood point and a turn for each level.

    Aggravated damage heals only by a house rule. Ruling: asked for more levels than there are, it
    mends those that there are.
    """
    character, state = play.character, play.character.state
    if play.plays_by(AGGRAVATED_REST) and (action.cancel or action.damage == "aggravated"):
        _plan_rest(play, action)
        return
    if action.cancel or action.damage == "superficial":
        raise Mistake(say("That option belongs to V5. Use `/mend` without it."))
    require_a_pool(character)
    by_the_book = play.plays_by(BOOK_HEALING)
    if not by_the_book:
        require_able_to_spend(character)
    if action.damage == "aggravated" or not (state.bashing or state.lethal):
        raise _nothing_to_mend(play)
    levels = min(action.levels, state.bashing + state.lethal)
    require_enough_blood(character, levels)
    in_last_turn = spread_over_turns(play, levels, character.vitae.per_turn if by_the_book else 1)
    _require_the_turn(play)

    several_a_turn = (
        play.character.now.turn.count("mend") or min(levels, character.vitae.per_turn) > 1
    )
    if by_the_book and (character.is_incapacitated or several_a_turn):
        play.cite(BOOK_HEALING)
    play.use_turn("mend")
    bashing = min(levels, state.bashing)
    play.change(bashing=state.bashing - bashing, lethal=state.lethal - (levels - bashing))
    if levels == 1:
        mended = fact("mended", harm="bashing" if bashing else "lethal")
    else:
        mended = fact("mended_levels", count=levels)
    spend(play, levels, mended, in_last_turn=in_last_turn)


def require_not_mending(character: V20Character) -> None:
    """Refuse an action in a turn that the character has spent mending."""
    if character.now.turn.count("mend"):
        raise TurnFull(say("{name} is mending, which takes the whole turn.", name=character.name))


def finish_overnight_mend(play: Play[V20Character]) -> None:
    """Heal one aggravated level for five blood, if a rest was booked on an earlier night.

    The blood does not count toward the turn's limit. The booking is used up even if it fails.
    """
    character, state = play.character, play.character.state
    if not 0 < character.standing.rests_after < play.scene.chronicle.night:
        return
    play.change(rests_after=0)
    if state.torpor or not (play.plays_by(AGGRAVATED_REST) and state.aggravated):
        return
    play.cite(AGGRAVATED_REST)
    if state.blood < REST_COSTS:
        play.note("rest_unpaid", blood=REST_COSTS)
        return
    play.change(aggravated=state.aggravated - 1)
    spend(play, REST_COSTS, fact("rested"), in_tally=False)


def _nothing_to_mend(play: Play[V20Character]) -> Forbidden:
    if play.plays_by(AGGRAVATED_REST):
        reason = say(
            "Blood mends bashing and lethal damage at once. Aggravated damage takes a day's rest: "
            "choose `aggravated` as the `damage`."
        )
    else:
        reason = say(
            "Blood mends only bashing and lethal damage. When the Storyteller says that an "
            "aggravated level has healed, use `/character set aggravated-1`."
        )
    return Forbidden(reason, title=say("Nothing to mend"))


def _require_the_turn(play: Play[V20Character]) -> None:
    """Refuse to mend in a turn that has had an action, an extra action or another mend.

    The house rule for healing by the book allows the second mend.
    """
    character, turn = play.character, play.character.now.turn
    if turn.count("action") or turn.count("extra_action"):
        reason = phrase("Mending takes a whole turn, and {name} has acted in this one.")
        raise TurnFull(say(reason, name=character.name))
    if not play.plays_by(BOOK_HEALING):
        require_not_mending(character)


def _plan_rest(play: Play[V20Character], action: Mend) -> None:
    """Book or cancel a day's rest, which heals one aggravated level at the next waking.

    Ruling: the player books the rest, so that no waking takes five points unasked.
    """
    character = play.character
    if action.cancel:
        if not character.standing.rests_after:
            raise Mistake(
                say(
                    "{name} has no day of rest booked, so there is nothing to cancel.",
                    name=character.name,
                )
            )
        play.change(rests_after=0)
        play.note("rest_cancelled")
        return
    if not (character.is_vampire and character.state.aggravated):
        reason = say("Only a vampire with aggravated damage heals by a day's rest.")
        raise Forbidden(reason, title=say("Nothing to mend"))
    if action.levels > 1:
        raise Mistake(say("A day's rest heals one level. Leave `levels` out."))
    play.change(rests_after=character.standing.rests_after or play.scene.chronicle.night)
    play.cite(AGGRAVATED_REST)
    blood, cost = character.state.blood, cost_of_waking(play) + REST_COSTS
    if blood < cost:
        play.explain("rest_needs_more", cost=cost, blood=blood)
    elif blood == cost:
        play.explain("rest_empties_the_pool", cost=cost)
    else:
        play.explain("rest_leaves", cost=cost, left=blood - cost)
    play.note("rest_booked", blood=REST_COSTS)
