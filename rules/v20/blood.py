"""The Blood Pool. Every point, whatever it buys, leaves through `spend`."""

from rules.basics import limits
from rules.basics.refusals import Forbidden, Mistake, TurnFull
from rules.basics.text import counted, limited
from rules.core.actions import Blush, Boost, Celerity, Feed, SpendBlood, Wake
from rules.core.chronicle import HouseRule, Span
from rules.core.play import Play
from rules.table import clock
from rules.v20.character import V20Character

CELERITY_DICE = "celerity dice"


def require_spender(character: V20Character, *, even_incapacitated: bool = False) -> None:
    if not character.vitae.pool:
        raise Forbidden(f"{character.name} is a mortal, with no Blood Pool.", "Not a vampire")
    if character.is_incapacitated and not even_incapacitated:
        reason = f"{character.name} is Incapacitated, and can spend no blood. Someone has to help."
        raise Forbidden(reason, "Incapacitated")


def require_affordable(character: V20Character, points: int, *, in_tally: bool = True) -> None:
    """What no new turn would put right. It comes before any refusal that offers one."""
    name, limit = character.name, character.vitae.per_turn
    if points > character.vitae.pool:
        reason = f"That takes {points} blood, and {name}'s pool holds {character.vitae.pool}."
        raise Forbidden(reason, "Not enough blood")
    if points > character.blood:
        reason = f"That takes {points} blood, and {name}'s pool has {character.blood}."
        short = points - character.blood
        raise Forbidden(f"{reason} `/feed amount: {short}` first.", "Not enough blood")
    if in_tally and points > limit:
        reason = f"That takes {points} blood, and {name}'s limit is {limit} a turn."
        raise TurnFull(f"{reason} Pay it over several turns.", fits_next_turn=False)


def spend(
    play: Play[V20Character],
    points: int,
    title: str,
    *text: str,
    effect: dict[str, object] | None = None,
    in_tally: bool = True,
    house_rules: tuple[str, ...] = (),
) -> None:
    """A spend that the pool or the turn cannot cover is refused whole."""
    character = play.character
    name, limit, spent = character.name, character.vitae.per_turn, character.turn.count("blood")
    require_affordable(character, points, in_tally=in_tally)
    if in_tally and spent + points > limit:
        raise TurnFull(
            f"{name} has spent {spent} of {limit} this turn, so {points} more would pass the "
            "turn's limit."
        )
    if in_tally and points:
        play.use_turn("blood", points)
    play.change(blood=character.blood - points, **effect or {})
    play.note(
        title,
        *text,
        workings=(f"{play.character.turn.count('blood')} of {limit} this turn",),
        tone="blood",
        house_rules=house_rules,
        deeds={"blood spent": points},
    )
    collapse_if_drained(play)


def collapse_if_drained(play: Play[V20Character]) -> None:
    character = play.character
    drained = character.is_vampire and character.is_incapacitated and not character.blood
    if drained and not character.torpor:
        _fall_into_torpor(play, "Incapacitated, with no blood left.")


def require_no_mend(character: V20Character) -> None:
    if character.turn.count("mend"):
        raise TurnFull(f"Mending is all that {character.name} does this turn.")


def spend_freely(play: Play[V20Character], action: SpendBlood) -> None:
    reason = limited(action.reason, limits.NOTE_LENGTH, "A reason")
    require_spender(play.character)
    spend(play, action.amount, f"{action.amount} blood spent", reason)


def boost(play: Play[V20Character], action: Boost) -> None:
    """A dot a point, for the scene, up to one above the generation's maximum."""
    character, attribute = play.character, action.attribute.title()
    require_spender(character)
    now = character.rating(attribute) + character.boost(attribute)
    ceiling = character.trait_maximum + 1
    if now + action.dots > ceiling:
        reason = f"{character.name}'s {attribute} plays as {now}, and blood stops at {ceiling}."
        raise Forbidden(reason, "Boost limit")
    boosts = character.boosts | {attribute: character.boost(attribute) + action.dots}
    text = f"+{action.dots} until the scene ends."
    spend(play, action.dots, f"Boost: {attribute}", text, effect={"boosts": boosts})


def celerity(play: Play[V20Character], action: Celerity) -> None:
    """A point for each extra action, and no more of them than the rating."""
    character, rating = play.character, play.character.rating("Celerity")
    require_spender(character)
    if action.actions > rating:
        reason = f"{character.name} has Celerity {rating}: that many extra actions a turn at most."
        raise Forbidden(reason, "Celerity limit")
    past_limit = play.house_rule(HouseRule.CELERITY_PAST_LIMIT)
    require_affordable(character, action.actions, in_tally=not past_limit)
    require_no_mend(character)
    if character.turn.count("extra action") + action.actions > rating:
        raise TurnFull(f"Celerity {rating} allows {counted(rating, 'extra action')} a turn.")
    if character.turn.count(CELERITY_DICE):
        raise TurnFull(
            f"{character.name} has rolled with Celerity's dice this turn, so those dots cannot "
            "also buy actions."
        )
    play.use_turn("extra action", action.actions)
    title = f"Celerity: {counted(action.actions, 'extra action')}"
    text = "Dots that buy actions add no dice this turn."
    spend(play, action.actions, title, text, in_tally=not past_limit, house_rules=past_limit)


def blush(play: Play[V20Character], _: Blush) -> None:
    character = play.character
    if not character.is_vampire:
        raise Forbidden(f"{character.name} is alive, and needs no Blush.", "Not a vampire")
    require_spender(character)
    if character.blush:
        raise Forbidden(f"{character.name} has the Blush for this scene.", "Already blushing")
    by_humanity = play.house_rule(HouseRule.BLUSH_BY_HUMANITY)
    points = max(0, 8 - character.humanity) if by_humanity else 1
    if points > character.vitae.per_turn:
        raise TurnFull(
            f"At Humanity {character.humanity} the Blush takes {points} blood, more than one turn "
            "allows. Pay over several turns with `/blood spend`, then `/character set blush=yes`.",
            fits_next_turn=False,
        )
    text = "Warm and breathing until the scene ends."
    spend(play, points, "Blush of Life", text, effect={"blush": True}, house_rules=by_humanity)


def wake(play: Play[V20Character], _: Wake) -> None:
    clock.rise(play)
    character, begins = play.character, f"Night {play.scene.chronicle.night} begins."
    nightly = play.house_rule(HouseRule.NIGHTLY_BLOOD)
    if character.is_vampire and not character.blood:
        _fall_into_torpor(play, "There is no blood to rise on.")
    elif character.is_vampire and nightly:
        spend(play, 1, "Awake", begins, in_tally=False, house_rules=nightly)
    else:
        play.note("Awake", begins)


def feed(play: Play[V20Character], action: Feed) -> None:
    character, amount = play.character, action.amount or 1
    if action.resonance:
        raise Mistake("Resonance belongs to V5. Give just the `amount`.")
    require_spender(character, even_incapacitated=True)
    taken = min(amount, character.vitae.pool - character.blood)
    play.change(blood=character.blood + taken)
    play.note(
        f"Fed: {amount} blood",
        limited(action.source, limits.NOTE_LENGTH, "A source"),
        workings=(f"The pool has room for {taken}.",) if taken < amount else (),
        tone="blood",
        deeds={"feedings": 1},
    )


def expire(play: Play[V20Character], span: Span) -> None:
    if span == "scene":
        play.change(boosts={}, blush=False, resisting=None)
    elif span == "session":
        play.change(willpower_left=play.character.willpower)


def _fall_into_torpor(play: Play[V20Character], why: str) -> None:
    play.change(torpor=True)
    play.note("Torpor", why, "Only a Storyteller can lift this.", tone="dire", deeds={"torpors": 1})
