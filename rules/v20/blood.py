"""What blood buys: a boost, Celerity's actions, Potence, the Blush, and anything else."""

from typing import Literal

from pydantic import Field

from rules.model.actions import Action, Blush, Spend, Words
from rules.model.events import fact
from rules.model.play import Play
from rules.text import limits
from rules.text.common_refusals import REASON_TOO_LONG
from rules.text.language import phrase, say, say_count
from rules.text.refusals import Forbidden, TurnFull
from rules.text.typed import check_length
from rules.v20.blood_pool import require_able_to_spend, require_enough_blood, spend
from rules.v20.character import V20Character
from rules.v20.house_rules import BLUSH_BY_HUMANITY, CELERITY_PAST_LIMIT
from rules.v20.mending import require_not_mending
from rules.v20.traits import listed_path


class Boost(Spend):
    """Spend blood to raise a Physical Attribute."""

    ID, ACTS = "boost", True
    attribute: Literal["strength", "dexterity", "stamina"]
    dots: int = Field(default=1, ge=1)


class Celerity(Action):
    """Spend blood for extra actions in this turn."""

    ID, ACTS = "celerity", True
    actions: int = Field(default=1, ge=1)


class Potence(Action):
    """Spend blood to turn Potence into automatic successes."""

    ID, ACTS = "potence", True


class SpendBlood(Spend):
    """Spend blood on something that the bot has no rule for."""

    ID, ACTS = "spend_blood", True
    amount: int = Field(ge=1)
    reason: Words = ""


def boost(play: Play[V20Character], action: Boost) -> None:
    """Raise an Attribute by a dot per blood point, up to one above the trait maximum.

    It lasts for the scene, leaves the sheet's rating as it is, and does not use up the action.
    """
    character, attribute = play.character, action.attribute
    require_able_to_spend(character)
    plays_as = character.rating(attribute) + character.boost(attribute)
    ceiling = character.trait_maximum + 1
    if plays_as + action.dots > ceiling:
        reason = phrase(
            "{name}'s {attribute:name} is at {dots}, and blood cannot raise it above {ceiling}."
        )
        raise Forbidden(
            say(reason, name=character.name, attribute=attribute, dots=plays_as, ceiling=ceiling),
            title=say("Boost limit"),
        )
    boosted = {attribute: character.boost(attribute) + action.dots}
    play.change(boosts=character.standing.boosts | boosted)
    spend(play, action.dots, fact("boosted", attribute=attribute, dots=action.dots))


def celerity(play: Play[V20Character], action: Celerity) -> None:
    """Buy extra actions for a blood point each. Ruling: at most the Celerity rating in a turn."""
    character, rating = play.character, play.character.rating("celerity")
    require_able_to_spend(character)
    if action.actions > rating:
        reason = phrase(
            "{name} has Celerity {rating}, and cannot take more extra actions than that in a turn."
        )
        raise Forbidden(
            say(reason, name=character.name, rating=rating), title=say("Celerity limit")
        )
    in_tally = not play.plays_by(CELERITY_PAST_LIMIT)
    require_enough_blood(character, action.actions)
    if in_tally and action.actions > character.vitae.per_turn:
        reason = phrase(
            "Each extra action costs a blood point, and {name} can spend only {limit} a turn."
        )
        limit = character.vitae.per_turn
        raise TurnFull(say(reason, name=character.name, limit=limit), fits_next_turn=False)
    require_not_mending(character)
    _require_unused_celerity(character, action.actions)

    if not in_tally:
        play.cite(CELERITY_PAST_LIMIT)
    play.use_turn("extra_action", action.actions)
    spend(play, action.actions, fact("quickened", count=action.actions), in_tally=in_tally)


def potence(play: Play[V20Character], _: Potence) -> None:
    """Spend one blood point to turn every die of Potence into a success, for this turn."""
    character = play.character
    require_able_to_spend(character)
    if not character.rating("potence"):
        reason = say("{name} has no Potence.", name=character.name)
        raise Forbidden(reason, title=say("No Potence"))
    require_enough_blood(character, 1)
    if character.now.turn.count("potence"):
        raise TurnFull(
            say("{name} has already spent blood on Potence this turn.", name=character.name)
        )
    play.use_turn("potence")
    spend(play, 1, fact("potent"))


def blush(play: Play[V20Character], _: Blush) -> None:
    """Spend one blood point to look alive for the scene. A vampire on a listed Path cannot."""
    character = play.character
    if not character.is_vampire:
        reason = say("{name} is alive, and needs no Blush.", name=character.name)
        raise Forbidden(reason, title=say("Not a vampire"))
    if listed_path(character.sheet.path):
        reason = say(
            "{name} has left Humanity for a Path, and cannot use the Blush of Life.",
            name=character.name,
        )
        raise Forbidden(reason, title=say("Too inhuman"))
    require_able_to_spend(character)
    if character.state.blush:
        reason = say("{name} has the Blush for this scene.", name=character.name)
        raise Forbidden(reason, title=say("Already blushing"))
    points = 1
    if play.plays_by(BLUSH_BY_HUMANITY):
        play.cite(BLUSH_BY_HUMANITY)
        points = max(0, 8 - character.sheet.humanity)
    play.change(blush=True)
    spend(play, points, fact("blush_for_the_scene"))


def spend_freely(play: Play[V20Character], action: SpendBlood) -> None:
    """Spend the blood, and quote the player's reason."""
    play.quote(check_length(action.reason, limits.NOTE_LENGTH, REASON_TOO_LONG))
    require_able_to_spend(play.character)
    spend(play, action.amount, fact("blood_spent", amount=action.amount))


def _require_unused_celerity(character: V20Character, dots: int) -> None:
    """Refuse if too few dots of Celerity are unused. In a turn, each gives a die or an action."""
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
