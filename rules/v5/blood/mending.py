"""Mending: Superficial damage at once, and Aggravated damage overnight."""

from rules.basics.refusals import Forbidden, Mistake
from rules.core.actions import Mend
from rules.core.play import Play
from rules.table.clock import require_able
from rules.v5.blood.rouse import Cost, require_blood, require_room, require_vampire, rouse
from rules.v5.sheet.character import V5Character

MEND = "mend"
AGGRAVATED_CHECKS = 3


def mend(play: Play[V5Character], action: Mend) -> None:
    if action.cancel:
        _cancel(play)
    elif action.damage == "aggravated":
        _book(play)
    elif action.damage in (None, "superficial"):
        _mend_superficial(play)
    else:
        raise Mistake(f"V5 has no {action.damage} damage. Mend `superficial` or `aggravated`.")


def _mend_superficial(play: Play[V5Character]) -> None:
    """It heals by Blood Potency whether the check passes or fails. Casual rolls no check."""
    character = play.character
    require_blood(play, "mending")
    if not character.health_superficial:
        hint = " `/mend damage: aggravated` books a level." if character.health_aggravated else ""
        raise Forbidden(f"{character.name} has no Superficial damage.{hint}", "Nothing to mend")
    require_room(play, MEND)

    play.use_turn(MEND)
    if play.scene.chronicle.strict:
        rouse(play, Cost("mending"))
    mends = min(character.blood.mends, character.health_superficial)
    play.change(**character.health.healed(superficial=mends).fields)
    why = f"Blood Potency {character.potency} mends {mends} Superficial."
    play.note("Wounds close", workings=(why,), tone="good")


def _book(play: Play[V5Character]) -> None:
    character = play.character
    require_able(character)
    require_vampire(character, "mending")
    if not character.health_aggravated:
        raise Forbidden(f"{character.name} has no Aggravated damage.", "Nothing to mend")
    if character.mend_booked_on:
        reason = "One level heals a night. `/mend cancel: True` calls the booking off."
        raise Forbidden(reason, "Already booked")
    play.change(mend_booked_on=play.scene.chronicle.night)
    when = "One Aggravated level heals at the next night's waking, for three checks."
    play.note("Mend booked", when, shifts=())


def _cancel(play: Play[V5Character]) -> None:
    if not play.character.mend_booked_on:
        raise Mistake("No mend is booked. `/mend damage: aggravated` books one.")
    play.change(mend_booked_on=None)
    play.note("Mend cancelled", "Nothing will be paid for it on waking.", shifts=())


def pay_booking(play: Play[V5Character]) -> None:
    """On waking, for a mend booked on an earlier night. The booking is used up either way."""
    booked = play.character.mend_booked_on
    if booked is None or booked >= play.scene.chronicle.night:
        return
    play.change(mend_booked_on=None)
    if not play.character.health_aggravated:
        play.note("Mend not needed", "No Aggravated damage is left, so nothing is paid.")
    elif rouse(play, Cost("Aggravated mend", AGGRAVATED_CHECKS, all_or_nothing=True)):
        character = play.character
        play.change(injuries=character.injuries[1:], **character.health.healed(aggravated=1).fields)
        play.note("A deep wound closes", tone="good")
    else:
        play.note(
            "The wound stays open",
            "Feed, then book it again with `/mend damage: aggravated`.",
            tone="bad",
        )
