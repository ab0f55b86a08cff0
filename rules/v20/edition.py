"""The V20 edition, which names the rule that carries out each action."""

from typing import ClassVar

from rules.model import actions
from rules.model.actions import Action, Blow, FollowUp, Roll
from rules.model.chronicle import Chronicle, Span
from rules.model.edition import Edition, Lesson, Odds, Price, Rule, SheetlessResult
from rules.model.events import Rolled
from rules.model.gear import Gear
from rules.model.play import Dice, Play
from rules.model.pool import Pool
from rules.shared import editing, imports
from rules.shared.frenzy import KINDS
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v20 import (
    blood,
    builder,
    clock,
    conflicts,
    damage,
    feeding,
    follow_up,
    hunting,
    learning,
    mending,
    odds,
    panel,
    pool,
    powers,
    roll,
    virtues,
    xp,
)
from rules.v20.catalogue import known_powers
from rules.v20.character import V20Character
from rules.v20.house_rules import HOUSE_RULES, INITIATIVE_EACH_TURN, MODES
from rules.v20.sheet import PLAYABLE
from rules.v20.traits import MANOEUVRES


def _known_powers(character: V20Character | None) -> list[str]:
    return list(known_powers(character.sheet)) if character else []


def _limit_generation(rule: Rule) -> Rule:
    """Wrap a rule that can set a generation, so that a player cannot choose one out of range.

    What a Storyteller has given, a player may keep.
    """

    def limited_rule(play: Play[V20Character], action: Action) -> None:
        before = play.character.sheet.generation
        rule(play, action)
        generation = play.character.sheet.generation
        is_free = play.scene.storyteller or play.character.is_npc
        if is_free or generation in (None, before, *PLAYABLE):
            return
        reason = phrase("A player may choose 8th to 13th generation, not {generation:ordinal}.")
        if isinstance(action, imports.Import) and action.new:
            way_out = say("A Storyteller can use `/npc import` instead.")
        else:
            way_out = say("A Storyteller can give any other. `/blood chart` shows them all.")
        raise Mistake(say(reason, generation=generation), way_out)

    return limited_rule


class V20Edition(Edition[V20Character]):
    id = "v20"
    title = "V20"
    character = V20Character
    hunting = hunting.V20Hunting()
    panel = panel.V20PanelRules()
    creation = builder.CREATION

    rules: ClassVar = {
        Roll: roll.roll,
        actions.Hold: roll.hold,
        actions.Blush: blood.blush,
        actions.Wake: clock.wake,
        actions.Mend: mending.mend,
        actions.Feed: feeding.feed,
        actions.Damage: damage.damage,
        damage.V20Blow: damage.take_blow,
        actions.Frenzy: virtues.resist,
        actions.Remorse: virtues.degenerate,
        actions.JoinConflict: conflicts.join,
        blood.SpendBlood: blood.spend_freely,
        blood.Boost: blood.boost,
        blood.Celerity: blood.celerity,
        blood.Potence: blood.potence,
        FollowUp: follow_up.follow_up,
        actions.Learn: learning.learn,
        actions.Forget: learning.forget,
        virtues.FulfilNature: virtues.fulfil,
        editing.Create: _limit_generation(editing.create),
        editing.Edit: _limit_generation(editing.edit),
        imports.Import: _limit_generation(imports.import_character),
    }
    instead: ClassVar = {
        "rouse": phrase("It has no Hunger: use `/blood spend`."),
        "end_power": phrase("Use `/power` without `end`, which belongs to V5."),
        "take_form": phrase("Use `/power` without `form`, which belongs to V5."),
        "stain": phrase("It has no Stains: after a sin, use `/remorse`."),
        "resonance": phrase("It has no Resonance: use `/feed`."),
        "compulsion": phrase("It has no Compulsions: the Beast comes through `/frenzy`."),
        "injury": phrase("It has no injury table: `/damage` sets the wound penalty."),
    }
    house_rules = HOUSE_RULES
    modes = MODES
    vocabulary: ClassVar = {
        "trigger": lambda _: (*KINDS, *virtues.TRIGGERS),
        "source": lambda _: feeding.SOURCES,
        "known power": _known_powers,
        "new power": learning.new_powers,
        "lesson": learning.lessons,
    }

    conflict_order = conflicts.ORDER
    stances = ()
    harms = damage.HARMS
    tracks = ("health",)
    manoeuvres = MANOEUVRES
    initiative_rule = INITIATIVE_EACH_TURN
    undefended = 0
    difficulty_counts_successes = False
    tie = None

    def read_roll(self, roll: Roll, character: V20Character) -> Pool:
        return pool.asked_pool(roll, character)

    def dice_in(self, roll: Roll, character: V20Character) -> int:
        return pool.declare(roll, character).size

    def odds(self, roll: Roll, character: V20Character | None, chronicle: Chronicle) -> list[Odds]:
        return odds.odds(roll, character)

    def play_sheetless(self, action: Action, moment: int, d10: Dice) -> SheetlessResult | None:
        return roll.play_sheetless(action, d10)

    def follow_sheetless(self, action: FollowUp, kept: str, d10: Dice) -> SheetlessResult:
        """Refuse, because a V20 roll of plain numbers is final."""
        raise Mistake(
            say(
                "That roll can no longer be changed, because something else has happened since. "
                "Make a new roll."
            )
        )

    def pay_debts(self, play: Play[V20Character]) -> None:
        """Do nothing, because V20 pays for everything at once."""

    def expire(self, play: Play[V20Character], span: Span) -> None:
        clock.expire(play, span)

    def price(self, character: V20Character, trait: str, dots: int) -> Price | None:
        return xp.price(character, trait, dots)

    def lesson(self, character: V20Character, key: str, level: int | None) -> Lesson | None:
        return learning.lesson(character, key, level)

    def blow(self, character: V20Character, weapon: Gear, result: Rolled | None) -> Blow:
        return damage.blow(character, weapon)

    def lacks_power_for(self, character: V20Character, weapon: str) -> str:
        return powers.lacks_power_for(character, weapon)


V20 = V20Edition()
