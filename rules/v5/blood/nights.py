"""Waking, the Blush of Life, and what ends as the clock moves."""

from rules.basics.refusals import Forbidden
from rules.core.actions import Blush, Remorse, Wake
from rules.core.chronicle import HouseRule, Span
from rules.core.play import Play
from rules.table import clock
from rules.v5.beast import humanity
from rules.v5.blood import mending
from rules.v5.blood.rouse import Cost, Reroll, require_blood, require_room, rouse
from rules.v5.sheet.character import V5Character

BLUSH = "Blush of Life"


def wake(play: Play[V5Character], _: Wake) -> None:
    """Waking is no choice, so Hunger 5 does not block it. A failure there is torpor."""
    clock.rise(play)
    checked = play.scene.chronicle.strict and play.character.is_vampire
    if checked and not rouse(play, Cost("waking", waking=True)):
        play.change(torpor=True)
        text = "The body does not rise. Only a Storyteller can lift this."
        play.note("Torpor", text, tone="dire", deeds={"torpors": 1})
        return
    play.note("Awake", f"Night {play.scene.chronicle.night} begins.")
    mending.pay_booking(play)


def blush(play: Play[V5Character], _: Blush) -> None:
    character = play.character
    by_humanity = play.house_rule(HouseRule.BLUSH_BY_HUMANITY)
    rating = 9 if character.kind == "thin-blood" else character.humanity
    free = bool(by_humanity) and rating >= 9 and character.is_vampire
    if not free:
        require_blood(play, f"the {BLUSH}")
    if character.blush:
        raise Forbidden(f"{character.name} has the Blush until dawn.", "Already blushing")
    require_room(play, BLUSH)

    play.use_turn(BLUSH)
    if play.scene.chronicle.strict and not free:
        reroll = Reroll("Humanity 8", 1, by_humanity) if by_humanity and rating == 8 else None
        rouse(play, Cost(BLUSH, reroll=reroll))
    play.change(blush=True)
    text = "Warm and breathing until dawn."
    play.note(BLUSH, text, tone="good", shifts=(), house_rules=by_humanity if free else ())


def expire(play: Play[V5Character], span: Span) -> None:
    if span == "scene":
        play.change(compulsion="")
    elif span == "night":
        play.change(blush=False)
    elif span == "session":
        _end_session(play)


def _end_session(play: Play[V5Character]) -> None:
    if play.character.stains:
        humanity.remorse(play, Remorse())
    character = play.character
    resolve = max(character.rating("Composure"), character.rating("Resolve"))
    health = character.rating("Stamina") * {"mortal": 1, "ghoul": 2}.get(character.kind, 0)
    play.change(
        **character.willpower.healed(superficial=resolve).fields,
        **character.health.healed(superficial=health).fields,
    )
