"""Mending: Superficial damage at once, and Aggravated damage overnight."""

from rules.model.actions import Mend
from rules.model.play import Play
from rules.shared.clock import require_able
from rules.text.language import phrase, say
from rules.text.refusals import Forbidden, Mistake
from rules.v5 import merits
from rules.v5.character import V5Character
from rules.v5.rouse import (
    Cost,
    require_free_to_rouse,
    require_room_in_turn,
    require_vampire,
    rouse,
)
from rules.v5.sheet import MAX_HUNGER

MEND = "mend"
AGGRAVATED_CHECKS = 3


def mend(play: Play[V5Character], action: Mend) -> None:
    """Mend Superficial damage now, or book or cancel a mend of Aggravated damage."""
    if action.levels > 1:
        raise Mistake(say("In V5 Blood Potency says how much a mend heals. Leave `levels` out."))
    if action.cancel:
        _cancel(play)
    elif action.damage == "aggravated":
        _book(play)
    elif action.damage in (None, "superficial"):
        _mend_superficial(play)
    else:
        reason = phrase("V5 has no {harm} damage. Mend `superficial` or `aggravated`.")
        raise Mistake(say(reason, harm=action.damage))


def finish_overnight_mend(play: Play[V5Character]) -> None:
    """Roll three checks on a later night's waking, to heal one level and the oldest injury.

    Rulings: they are rolled even at Hunger 5, and the booking is used up either way.
    """
    booked_on = play.character.standing.mend_booked_on
    if booked_on is None or booked_on >= play.scene.chronicle.night:
        return
    play.change(mend_booked_on=None)
    if not play.character.health.aggravated:
        play.note("mend_not_needed")
    elif rouse(play, Cost("aggravated_mend", checks=AGGRAVATED_CHECKS, spend="aggravated mend")):
        character = play.character
        play.change(**character.health.healed(aggravated=1).fields)
        play.change(injuries=character.state.injuries[1:])
        play.note("deep_wound_closes")
    else:
        play.note("wound_stays_open")


def _mend_superficial(play: Play[V5Character]) -> None:
    """Heal Superficial Health by Blood Potency.

    Strict rolls one Rouse Check, and the wounds heal whether it passes or fails. Casual rolls none.
    """
    character = play.character
    merits.mortal_frailty(character)
    require_free_to_rouse(character)
    if not character.health.superficial:
        reason = say("{name} has no Superficial damage to Health.", name=character.name)
        hint = (
            say("`/mend damage: aggravated` mends one Aggravated level overnight.")
            if character.health.aggravated
            else ""
        )
        raise Forbidden(
            reason, hint, *_how_willpower_heals(character), title=say("Nothing to mend")
        )
    mendable = character.health.superficial - character.state.unmendable
    if mendable <= 0:
        reason = say("Wounds that a power made Superficial cannot be mended in this scene.")
        raise Forbidden(reason, title=say("Nothing to mend"))
    require_room_in_turn(character, MEND)

    play.use_turn(MEND)
    if play.scene.chronicle.strict:
        rouse(play, Cost("mending"))
    mended = min(character.blood.mends, mendable)
    play.change(**character.health.healed(superficial=mended).fields)
    potency, most = character.sheet.potency, character.blood.mends
    if mended < most:
        play.explain("potency_could_mend_more", potency=potency, amount=mended, most=most)
    else:
        play.explain("potency_mends", potency=potency, amount=mended)
    play.note("wounds_close")


def _book(play: Play[V5Character]) -> None:
    """Book an Aggravated mend, which is paid for on waking. Ruling: one level a night."""
    character = play.character
    require_able(character)
    require_vampire(character)
    merits.mortal_frailty(character)
    if not character.health.aggravated:
        reason = say("{name} has no Aggravated damage to Health.", name=character.name)
        raise Forbidden(reason, *_how_willpower_heals(character), title=say("Nothing to mend"))
    if character.standing.mend_booked_on:
        reason = say(
            "A mend is already booked, and only one Aggravated level heals each night. `/mend "
            "cancel: True` calls it off."
        )
        raise Forbidden(reason, title=say("Already booked"))
    play.change(mend_booked_on=play.scene.chronicle.night)
    play.skip_changes()
    checks = AGGRAVATED_CHECKS + (1 if play.scene.chronicle.strict else 0)  # and one to wake
    if character.state.hunger + checks > MAX_HUNGER:
        play.explain("mend_may_overflow", hunger=character.state.hunger)
    play.note("mend_booked")


def _how_willpower_heals(character: V5Character) -> list[str]:
    """Return advice for someone whose damage is to Willpower, which no mend touches."""
    advice = []
    if character.willpower.superficial:
        advice.append(say("Superficial Willpower comes back by itself between sessions."))
    if character.willpower.aggravated:
        reason = phrase(
            "Aggravated Willpower heals when a Storyteller rewards an Ambition at the end of a "
            "session. If they allow it at another time, use `/character set aw-1`."
        )
        advice.append(say(reason))
    return [say("Blood does not mend Willpower."), *advice] if advice else []


def _cancel(play: Play[V5Character]) -> None:
    """Cancel a booked mend. Ruling: a booking can be called off."""
    if not play.character.standing.mend_booked_on:
        raise Mistake(say("No mend is booked. `/mend damage: aggravated` books one."))
    play.change(mend_booked_on=None)
    play.skip_changes()
    play.note("mend_cancelled")
