"""Rolls against frenzy, Rötschreck, a clan's urge and degeneration, and regaining Willpower."""

from pydantic import Field

from rules.model.actions import Action, Frenzy, Remorse
from rules.model.events import Audience, Rolled, fact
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
from rules.text.language import name_of, phrase, say
from rules.text.refusals import Forbidden, Mistake, TurnFull
from rules.v20.character import V20Character
from rules.v20.dice import USUAL_DIFFICULTY, Successes, count, explain_ones, read_difficulty
from rules.v20.pool import modify_difficulty
from rules.v20.roll import report_with_offers
from rules.v20.sheet import Struggle
from rules.v20.traits import PATH_VIRTUES, path_id

SUCCESSES_TO_OVERCOME = 5  # the successes that end a struggle against frenzy
DEGENERATION_DIFFICULTY = 8
TRIGGERS = triggers_in(Catalogue(TriggerRow, "rules.v20", "triggers"))


MOST_REGAINED = 3  # Willpower points, for acting true to a Nature once


class FulfilNature(Action):
    """Regain Willpower for acting true to one's Nature."""

    ID, EDITS_SHEET = "nature", True
    points: int = Field(default=1, ge=1, le=MOST_REGAINED)


def resist(play: Play[V20Character], action: Frenzy) -> None:
    """Roll to resist frenzy, Rötschreck or a clan's urge."""
    character = play.character
    trigger = _trigger(character, action)
    if trigger.kind == "urge":
        _resist_the_urge(play, read_difficulty(trigger.difficulty))
        return
    require_able_to_resist(character)
    difficulty, workings = modify_difficulty(
        character, read_difficulty(trigger.difficulty), {trigger.kind}
    )
    if trigger.kind != "terror" and character.virtue("self_control") == "instinct":
        _ride_the_wave(play, trigger.kind, difficulty)
        return
    _take_this_turns_roll(play, trigger.kind)

    parts = _pool_against(character, trigger.kind)
    if "capped_self_control" in dict(parts):
        workings = (fact("capped_by_blood", blood=character.state.blood), *workings)
    dice = play.roll(max(1, total(parts)))
    counted = count(dice, difficulty)
    so_far = character.standing.resisting
    gathered = so_far.successes if so_far and so_far.kind == trigger.kind else 0
    before = Struggle(trigger.kind, gathered, trigger.difficulty)
    outcome = apply_frenzy_roll(play, before, counted)
    play.skip_changes()
    result = Rolled(
        test="rotschreck" if trigger.kind == "terror" else "frenzy",
        subject=trigger.cause,
        parts=tuple(parts),
        dice=dice,
        succeeds_on=difficulty,
        successes=counted.successes,
        difficulty=difficulty,
        outcome=outcome,
        workings=workings + explain_ones(dice, difficulty),
    )
    report_with_offers(play, result, {trigger.kind}, struggle=before)


def apply_frenzy_roll(play: Play[V20Character], before: Struggle, counted: Successes) -> str:
    """Apply one roll against a frenzy, and return the outcome.

    Five successes, gathered over any number of turns, overcome it. One failed roll starts it.
    """
    if not counted.successes:
        _give_in(play, before.kind)
        return "frenzied_by_a_botch" if counted.botch else "frenzied"
    gathered = before.successes + counted.successes
    if gathered >= SUCCESSES_TO_OVERCOME:
        play.change(resisting=None)
        play.remark("successes_in_all", gathered=gathered)
        return "overcome"
    play.change(resisting=before._replace(successes=gathered))
    play.remark("successes_so_far", gathered=gathered, needed=SUCCESSES_TO_OVERCOME)
    return "held_off"


def degenerate(play: Play[V20Character], _: Remorse) -> None:
    """Roll Conscience or Conviction at difficulty 8, after a sin.

    A failure costs a dot of Humanity or the Path. A botch also costs a dot of the Virtue, unless
    that is its last.
    """
    character, virtue = play.character, play.character.virtue("conscience")
    rating, humanity = character.rating(virtue), character.sheet.humanity
    if not humanity:
        path = name_of(path_id(character.sheet.path) or "humanity")
        reason = say("{name} has no {path} left to lose.", name=character.name, path=path)
        raise Forbidden(reason, title=say("Lost to the Beast"))
    parts = [(virtue, rating), *character.modifiers(Hook.POOL, ("remorse",))]
    dice = play.roll(max(1, total(parts)))
    difficulty, workings = modify_difficulty(
        character, DEGENERATION_DIFFICULTY, {"remorse", virtue}
    )
    counted = count(dice, difficulty)
    outcome = "kept"
    if not counted.successes:
        outcome = "fell_by_a_botch" if counted.botch else "fell"
        play.change(humanity=humanity - 1)
    if counted.botch and rating > 1:
        play.character = play.character.with_rating(virtue, rating - 1)
        play.explain("rated", trait=virtue, before=rating, after=rating - 1)
    play.tell(
        Rolled(
            test="degeneration",
            parts=tuple(parts),
            dice=dice,
            succeeds_on=difficulty,
            successes=counted.successes,
            difficulty=difficulty,
            outcome=outcome,
            workings=workings + explain_ones(dice, difficulty),
        )
    )


def fulfil(play: Play[V20Character], action: FulfilNature) -> None:
    """Give back Willpower points, up to the rating.

    The reply does not name the Nature, because other characters see only a Demeanor.
    """
    character = play.character
    left, most = character.state.willpower_left, character.sheet.willpower
    if left >= most:
        raise Mistake(say("{name}'s Willpower is full.", name=character.name))
    play.change(willpower_left=min(most, left + action.points))
    play.note("true_to_nature", Audience.TABLE_UNLESS_NPC)


def _resist_the_urge(play: Play[V20Character], difficulty: int) -> None:
    """Roll against a clan's urge, such as a Toreador's to gaze at beauty.

    One success is enough, and a failure does not cause a frenzy.
    """
    character, trait = play.character, play.character.weakness.resisted_with
    if not trait:
        raise Mistake(say("{name} has no weakness that a roll resists.", name=character.name))
    if trait in PATH_VIRTUES:
        trait = character.virtue(trait)
    dice = play.roll(max(1, character.measure(trait)))
    counted = count(dice, difficulty)
    play.explain("clan_weakness", of=character.weakness.id)
    play.tell(
        Rolled(
            test="urge",
            parts=((trait, character.measure(trait)),),
            dice=dice,
            succeeds_on=difficulty,
            successes=counted.successes,
            difficulty=difficulty,
            outcome="resisted" if counted.successes else "indulged",
            workings=explain_ones(dice, difficulty),
        )
    )


def _ride_the_wave(play: Play[V20Character], kind: str, difficulty: int) -> None:
    """Start a frenzy without a roll, because a character with Instinct never resists.

    If the difficulty is below their Instinct, the player chooses whether to frenzy instead.
    """
    if difficulty < play.character.rating("instinct"):
        play.note("instinct_may_choose")
        return
    _give_in(play, kind)
    play.skip_changes()
    play.note("rides_the_wave", deeds={"frenzies": 1}, difficulty=difficulty)


def _give_in(play: Play[V20Character], kind: str) -> None:
    """Start the frenzy, and count it toward a weakness that frenzies mark, such as a Gangrel's."""
    play.change(frenzy="rotschreck" if kind == "terror" else kind, resisting=None)
    weakness = play.character.weakness
    if weakness.marked_by_frenzy and kind != "terror":
        unmarked = (play.character.standing.unmarked_frenzies + 1) % weakness.marked_by_frenzy
        play.change(unmarked_frenzies=unmarked)
        if not unmarked:
            play.explain("clan_weakness", of=weakness.id)


def _trigger(character: V20Character, action: Frenzy) -> Trigger:
    """Return what provokes the roll. If nothing is named, it is the frenzy being resisted."""
    in_hand = character.standing.resisting
    if in_hand and not action.kind:
        return Trigger(in_hand.kind, action.difficulty or in_hand.difficulty)
    trigger = read_trigger(action, TRIGGERS, USUAL_DIFFICULTY)
    if trigger.kind == "urge" and character.weakness.provokes:
        return trigger._replace(kind=character.weakness.provokes)
    return trigger


def _take_this_turns_roll(play: Play[V20Character], kind: str) -> None:
    """Count the roll in this turn. Ruling: a conflict's turn allows one against each kind."""
    character, spend = play.character, f"resist_{kind}"
    if character.standing.conflict is None:
        return
    if character.now.turn.count(spend):
        reason = phrase("{name} has already rolled to resist that frenzy this turn.")
        raise TurnFull(say(reason, name=character.name))
    play.use_turn(spend)


def _pool_against(character: V20Character, kind: str) -> list[Part]:
    """Return Courage against Rötschreck, or else Self-Control with no more dice than blood."""
    virtue = "courage" if kind == "terror" else character.virtue("self_control")
    parts = [(virtue, character.rating(virtue))]
    if kind != "terror" and character.state.blood < character.rating(virtue):
        parts = [("capped_self_control", character.state.blood)]
    return parts + character.modifiers(Hook.POOL, (kind,))
