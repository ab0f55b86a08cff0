"""Resisting the Beast. These tests take no Hunger dice and no Willpower reroll."""

from rules.model.actions import Frenzy
from rules.model.events import Rolled
from rules.model.modifiers import Hook
from rules.model.play import Play
from rules.model.pool import Part, total
from rules.shared.frenzy import (
    Trigger,
    TriggerRow,
    read_trigger,
    require_able_to_resist,
    triggers_in,
)
from rules.text.catalogues import Catalogue
from rules.v5 import banes
from rules.v5.character import V5Character
from rules.v5.dice import Hand, Outcome
from rules.v5.house_rules import WILLPOWER_RESISTS_OVERFLOW

USUAL_DIFFICULTY = 3
OVERFLOW = Trigger("hunger_frenzy", difficulty=4, cause="overflow")
TRIGGERS = triggers_in(Catalogue(TriggerRow, "rules.v5", "triggers"))


def resist(play: Play[V5Character], action: Frenzy) -> None:
    """Roll undamaged Willpower + a third of Humanity to resist a frenzy."""
    trigger = read_trigger(action, TRIGGERS, USUAL_DIFFICULTY)
    require_able_to_resist(play.character)
    _roll_frenzy_test(play, trigger, _willpower_and_humanity(play.character))


def resist_overflow(play: Play[V5Character]) -> None:
    """Test for Hunger frenzy when Hunger would pass 5: Composure + Resolve at difficulty 4.

    Someone who is already in frenzy makes no test.
    """
    character = play.character
    if character.state.frenzy:
        return
    parts = [(trait, character.rating(trait)) for trait in ("composure", "resolve")]
    if play.plays_by(WILLPOWER_RESISTS_OVERFLOW):
        play.cite(WILLPOWER_RESISTS_OVERFLOW)
        parts = _willpower_and_humanity(character)
    else:
        play.explain("overflow_has_its_own_pool")
    _roll_frenzy_test(play, OVERFLOW, parts)


def _willpower_and_humanity(character: V5Character) -> list[Part]:
    return [
        ("willpower", character.willpower.undamaged),
        ("third_of_humanity", character.sheet.humanity // 3),
    ]


def _roll_frenzy_test(play: Play[V5Character], trigger: Trigger, parts: list[Part]) -> None:
    """Roll a frenzy test.

    A lost test is frenzy until the scene ends. A win takes a turn, unless it is a critical.
    """
    parts = parts + play.character.modifiers(Hook.POOL, (trigger.kind,))
    dice = play.roll(max(1, total(parts)))
    hand = Hand.of(dice)
    match hand.against(trigger.difficulty):
        case Outcome.CRITICAL:
            outcome = "mastered"
        case Outcome.WIN:
            outcome = "resisted"
        case _:
            outcome = "frenzied"
            play.change(frenzy=trigger.kind)
            banes.gangrel_bane(play)
    play.tell(
        Rolled(
            test=trigger.kind,
            subject=trigger.cause,
            parts=tuple(parts),
            dice=dice,
            successes=hand.successes,
            difficulty=trigger.difficulty,
            margin=hand.successes - trigger.difficulty,
            outcome=outcome,
        )
    )
