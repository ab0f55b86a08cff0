"""V5: which rule answers each action, and the rest of what an edition supplies."""

from typing import ClassVar

from rules.model import actions
from rules.model.actions import Action, Blow, FollowUp, Roll
from rules.model.chronicle import Chronicle, Span
from rules.model.edition import Edition, Lesson, Odds, Price, SheetlessResult
from rules.model.events import Rolled
from rules.model.gear import Gear
from rules.model.offers import Offer
from rules.model.play import Dice, Play
from rules.model.pool import Pool
from rules.shared import editing, imports
from rules.shared.frenzy import KINDS
from rules.text.language import phrase
from rules.v5 import (
    builder,
    clans,
    clock,
    compulsions,
    conflicts,
    damage,
    dice,
    feeding,
    follow_up,
    frenzy,
    humanity,
    hunting,
    learning,
    mending,
    odds,
    panel,
    pool,
    powers,
    roll,
    surge,
    willpower,
    wounds,
    xp,
)
from rules.v5.character import V5Character
from rules.v5.dice import V5OpenRoll
from rules.v5.house_rules import HOUSE_RULES, MODES
from rules.v5.learning import announcing_discounts
from rules.v5.traits import MANOEUVRES, TRAITS


def _known_powers(character: V5Character | None) -> list[str]:
    return [power.id for power in character.sheet.powers] if character else []


def _import(play: Play[V5Character], action: imports.Import) -> None:
    """Import a character, but keep the bane, affliction and in-clan list if the file lacks them.

    Other tools' files never have these.
    """
    lacking = {field for field in clans.FIELDS if not action.character.value_of(field)}
    imports.import_character(play, action.but(keep=action.keep | lacking))


class V5Edition(Edition[V5Character]):
    id = "v5"
    title = "V5"
    character = V5Character
    hunting = hunting.V5Hunting()
    panel = panel.V5PanelRules()
    creation = builder.CREATION

    rules: ClassVar = {
        Roll: roll.roll,
        powers.TakeForm: roll.roll,
        powers.EndPower: powers.end,
        FollowUp: follow_up.follow_up,
        actions.Blush: clock.blush,
        actions.Wake: clock.wake,
        actions.Mend: mending.mend,
        actions.Feed: feeding.feed,
        actions.Damage: damage.damage,
        damage.V5Blow: damage.take_blow,
        actions.Frenzy: frenzy.resist,
        actions.Remorse: humanity.remorse,
        actions.JoinConflict: conflicts.join,
        powers.Rouse: powers.roll_rouse_checks,
        feeding.Resonance: feeding.resonance,
        wounds.Injury: wounds.injury,
        humanity.Stain: humanity.stain,
        willpower.ActOnDesire: willpower.act_on_desire,
        willpower.RewardAmbition: willpower.reward_ambition,
        compulsions.Compulsion: compulsions.compulsion,
        compulsions.CompulsionInAFight: compulsions.compulsion,
        actions.Learn: announcing_discounts(learning.learn),
        actions.Forget: announcing_discounts(learning.forget),
        editing.Create: announcing_discounts(editing.create),
        editing.Edit: announcing_discounts(editing.edit),
        imports.Import: announcing_discounts(_import),
    }
    instead: ClassVar = {
        "spend_blood": phrase("It has no Blood Pool: use `/rouse` or `/power`."),
        "boost": phrase("For a Blood Surge, use `/roll` with `surge`."),
        "celerity": phrase("Use `/power` with a Celerity power."),
        "potence": phrase("Use `/power` with a Potence power."),
        "nature": phrase("It has no Nature: to act on a Desire, press its button in `/sheet`."),
    }
    house_rules = HOUSE_RULES
    modes = MODES
    vocabulary: ClassVar = {
        "surge": lambda _: TRAITS.of_sort("attribute"),
        "known power": _known_powers,
        "new power": learning.new_powers,
        "lesson": learning.new_powers,
        "source": lambda _: feeding.SOURCES,
        "resonance": lambda _: feeding.DISCIPLINES_OF,
        "trigger": lambda _: (*KINDS, *frenzy.TRIGGERS),
    }

    conflict_order = conflicts.ORDER
    stances = conflicts.STANCES
    harms = ("superficial", "aggravated")
    tracks = ("health", "willpower")
    manoeuvres = MANOEUVRES
    undefended = 1
    difficulty_counts_successes = True
    tie = (1, 0)

    def read_roll(self, roll: Roll, character: V5Character) -> Pool:
        return pool.asked_pool(roll, character)

    def dice_in(self, roll: Roll, character: V5Character) -> int:
        return pool.declare(roll, character).size

    def odds(self, roll: Roll, character: V5Character | None, chronicle: Chronicle) -> list[Odds]:
        return odds.odds(roll, character, chronicle)

    def play_sheetless(self, action: Action, moment: int, d10: Dice) -> SheetlessResult | None:
        return roll.play_sheetless(action, moment, d10)

    def follow_sheetless(self, action: FollowUp, kept: str, d10: Dice) -> SheetlessResult:
        return roll.follow_sheetless(action, kept, d10)

    def sheetless_offers(self, kept: str, roll: int) -> list[Offer]:
        open_roll = V5OpenRoll.model_validate_json(kept) if kept else None
        return open_roll.offers() if open_roll and open_roll.id == roll else []

    def pay_debts(self, play: Play[V5Character]) -> None:
        surge.close_roll_and_pay(play)

    def expire(self, play: Play[V5Character], span: Span) -> None:
        clock.expire(play, span)

    def price(self, character: V5Character, trait: str, dots: int) -> Price | None:
        return xp.price(character, trait, dots)

    def lesson(self, character: V5Character, key: str, level: int | None) -> Lesson | None:
        return learning.lesson(character, key, level)

    def blow(self, character: V5Character, weapon: Gear, result: Rolled | None) -> Blow:
        return damage.blow(character, weapon, result)

    def best_reroll(self, result: Rolled) -> Rolled:
        return dice.best_reroll(result)

    def compulsion_after(self, character: V5Character, result: Rolled) -> Action | None:
        return compulsions.earned_by(character, result)


V5 = V5Edition()
