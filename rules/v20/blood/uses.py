"""What blood buys: a boost, a mend, Celerity's actions, the Blush, and anything else."""

from typing import Literal

from pydantic import Field

from rules.basics import limits
from rules.basics.language import phrase, say, say_count
from rules.basics.refusals import Forbidden, Mistake, TurnFull
from rules.basics.text import limited
from rules.core.actions import Action, Blush, Mend, Words
from rules.core.events import fact
from rules.core.play import Play
from rules.v20.blood.pool import require_a_pool, require_able_to_spend, require_enough_blood, spend
from rules.v20.house_rules import BLUSH_BY_HUMANITY, BOOK_HEALING, CELERITY_PAST_LIMIT
from rules.v20.sheet.character import V20Character


class Boost(Action):
    ID, ACTS = "boost", True
    attribute: Literal["strength", "dexterity", "stamina"]
    dots: int = Field(default=1, ge=1)


def boost(play: Play[V20Character], action: Boost) -> None:
    """A dot for each point, for the scene, up to one above the trait maximum.

    It is never written to the rating, and it does not use up the action.
    """
    character, attribute = play.character, action.attribute
    require_able_to_spend(character)
    plays_as = character.rating(attribute) + character.boost(attribute)
    ceiling = character.trait_maximum + 1
    if plays_as + action.dots > ceiling:
        reason = phrase("{name}'s {attribute:name} plays as {dots}, and blood stops at {ceiling}.")
        raise Forbidden(
            say(reason, name=character.name, attribute=attribute, dots=plays_as, ceiling=ceiling),
            title=say("Boost limit"),
        )
    boosted = {attribute: character.boost(attribute) + action.dots}
    play.change(boosts=character.standing.boosts | boosted)
    spend(play, action.dots, fact("boosted", attribute=attribute, dots=action.dots))


def mend(play: Play[V20Character], action: Mend) -> None:
    """One point for one level, bashing first and then lethal. It never touches aggravated."""
    character, state = play.character, play.character.state
    if action.cancel or action.damage == "superficial":
        raise Mistake(say("That belongs to V5. Use `/mend` by itself."))
    require_a_pool(character)
    if not play.plays_by(BOOK_HEALING):
        require_able_to_spend(character)
    if action.damage == "aggravated" or not (state.bashing or state.lethal):
        reason = say(
            "Blood mends bashing and lethal damage. Aggravated damage heals when the Storyteller "
            "says: `/character set aggravated-1`."
        )
        raise Forbidden(reason, title=say("Nothing to mend"))
    require_enough_blood(character, 1)
    _require_the_turn_for_mending(play)

    if character.is_incapacitated or character.now.turn.count("mend"):
        play.cite(BOOK_HEALING)
    play.use_turn("mend")
    if state.bashing:
        play.change(bashing=state.bashing - 1)
        spend(play, 1, fact("mended", harm="bashing"))
    else:
        play.change(lethal=state.lethal - 1)
        spend(play, 1, fact("mended", harm="lethal"))


def _require_the_turn_for_mending(play: Play[V20Character]) -> None:
    """A mend is the turn's action: no other action, extra action or second mend shares it."""
    character, turn = play.character, play.character.now.turn
    if turn.count("action") or turn.count("extra_action"):
        reason = phrase("Mending takes a whole turn, and {name} has acted in this one.")
        raise TurnFull(say(reason, name=character.name))
    if not play.plays_by(BOOK_HEALING):
        require_not_mending(character)


def require_not_mending(character: V20Character) -> None:
    if character.now.turn.count("mend"):
        raise TurnFull(say("Mending is all that {name} does this turn.", name=character.name))


class Celerity(Action):
    ID, ACTS = "celerity", True
    actions: int = Field(default=1, ge=1)


def celerity(play: Play[V20Character], action: Celerity) -> None:
    """Each extra action costs a point. Ruling: at most the Celerity rating in a turn."""
    character, rating = play.character, play.character.rating("celerity")
    require_able_to_spend(character)
    if action.actions > rating:
        reason = phrase("{name} has Celerity {rating}: that many extra actions a turn at most.")
        raise Forbidden(
            say(reason, name=character.name, rating=rating), title=say("Celerity limit")
        )
    in_tally = not play.plays_by(CELERITY_PAST_LIMIT)
    require_enough_blood(character, action.actions, in_tally=in_tally)
    require_not_mending(character)
    _require_unused_celerity(character, action.actions)

    if not in_tally:
        play.cite(CELERITY_PAST_LIMIT)
    play.use_turn("extra_action", action.actions)
    spend(play, action.actions, fact("quickened", count=action.actions), in_tally=in_tally)


def _require_unused_celerity(character: V20Character, dots: int) -> None:
    """In one turn a dot gives a die or an action, and not both."""
    turn, rating = character.now.turn, character.rating("celerity")
    if turn.count("extra_action") + dots > rating:
        raise TurnFull(
            say_count(
                "Celerity {count} allows {count} extra action a turn.",
                "Celerity {count} allows {count} extra actions a turn.",
                rating,
            )
        )
    if turn.count("celerity_dice"):
        reason = phrase(
            "{name} has rolled with Celerity's dice this turn, so those dots cannot "
            "also buy actions."
        )
        raise TurnFull(say(reason, name=character.name))


def blush(play: Play[V20Character], _: Blush) -> None:
    """One point, for the scene."""
    character = play.character
    if not character.is_vampire:
        reason = say("{name} is alive, and needs no Blush.", name=character.name)
        raise Forbidden(reason, title=say("Not a vampire"))
    require_able_to_spend(character)
    if character.state.blush:
        reason = say("{name} has the Blush for this scene.", name=character.name)
        raise Forbidden(reason, title=say("Already blushing"))
    points = _blush_by_humanity(play) if play.plays_by(BLUSH_BY_HUMANITY) else 1
    play.change(blush=True)
    spend(play, points, fact("blush_for_the_scene"))


def _blush_by_humanity(play: Play[V20Character]) -> int:
    """House rule: it costs 8 less Humanity."""
    humanity = play.character.sheet.humanity
    points = max(0, 8 - humanity)
    if points > play.character.vitae.per_turn:
        reason = phrase(
            "At Humanity {humanity} the Blush takes {points} blood, more than one turn allows. Pay "
            "over several turns with `/blood spend`, then `/character set blush=yes`."
        )
        raise TurnFull(say(reason, humanity=humanity, points=points), fits_next_turn=False)
    play.cite(BLUSH_BY_HUMANITY)
    return points


class SpendBlood(Action):
    ID, ACTS = "spend_blood", True
    amount: int = Field(ge=1)
    reason: Words = ""


def spend_freely(play: Play[V20Character], action: SpendBlood) -> None:
    too_long = phrase("A reason can be {most} characters long, and this has {count}.")
    play.quote(limited(action.reason, limits.NOTE_LENGTH, too_long))
    require_able_to_spend(play.character)
    spend(play, action.amount, fact("blood_spent", amount=action.amount))
