"""An action: its power is paid first, then the dice fall, and its Surge is owed last."""

from rules.model.actions import Action, FollowUp, Roll
from rules.model.edition import SheetlessResult
from rules.model.events import Rolled, fact
from rules.model.modifiers import Hook
from rules.model.play import Dice, Play
from rules.model.pool import Part, Pool
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v5 import banes, compulsions, feeding, merits, powers, surge
from rules.v5.character import V5Character
from rules.v5.dice import Hand, Outcome, V5OpenRoll, reading, require_on_offer
from rules.v5.pool import V5Declared, declare, declare_numbers, fleetness_dodge
from rules.v5.rouse import Cost, require_free_to_rouse, require_room_in_turn, rouse

WITHOUT_DICE = ("take half", "automatic win")


def roll(play: Play[V5Character], action: Roll) -> None:
    """Make a roll or use a power.

    Every refusal comes first. Then the power is paid for and the dice fall. A Surge's check is left
    owing.
    """
    character = play.character
    declared = declare(action, character)
    pool, power = declared.pool, declared.power
    active = powers.lasting_effect_of(character, power.id, action) if power else None
    if active and active in character.state.active:  # using it again would buy nothing
        if not declared.parts:
            raise powers.already_active(active.id)
        play.explain("already_paid_for", power=active.id)
        power = active = None
    if active:  # it counts in the roll that starts it
        declared = declare(action, powers.with_active_power(character, active))
    require_enough_to_win(declared, action)
    if pool.surge:
        require_free_to_rouse(character)
    if power:
        powers.require_usable(character, declared.checks)
        powers.require_willpower(character, power)
    if pool.surge:
        require_room_in_turn(character, surge.SURGE)

    if pool.checks and not pool.power and not _pay_own_checks(play, pool, pool.checks):
        return
    if power and not powers.pay_for(play, power.id, power.discipline, power.level, declared.checks):
        return
    if power:
        powers.pay_the_rest(play, power)
    if active:
        play.character = powers.with_active_power(play.character, active)
    if power and not declared.parts:
        play.quote(pool.note)
        play.note("power_lasts" if active else "power_takes_effect", power=power.id)
        return
    if fleetness_dodge(play.character, declared.situation):
        play.use_turn("fleetness")
    offered = _modifiers_to_offer(play, declared.situation, action)
    banes.ventrue_variant_bane(play, action, pool)
    if action.mode in WITHOUT_DICE:
        play.tell(result_of(declared, action, play.d10))
    else:
        compulsions.recall(play)
        result = result_of(declared, action, play.d10)
        outside_combat = banes.is_skill_test_outside_combat(play, action, pool)
        if outside_combat:
            banes.brujah_variant_bane(play, result)
        _leave_open(play, declared, action, play.tell(result), offered, outside_combat)


def require_enough_to_win(declared: V5Declared, action: Roll) -> None:
    """Refuse an automatic win unless the pool is at least twice the difficulty."""
    if action.mode == "automatic win" and declared.size < 2 * (declared.pool.difficulty or 0):
        reason = phrase(
            "An automatic win needs twice the difficulty in dice, and this pool has {size}. Roll "
            "it instead."
        )
        raise Mistake(say(reason, size=declared.size))


def result_of(declared: V5Declared, action: Roll, d10: Dice) -> Rolled:
    """Roll the dice and return the result. Take Half and an automatic win roll none."""
    pool, difficulty = declared.pool, declared.pool.difficulty or None
    fields: dict[str, object]
    if action.mode == "automatic win":
        fields = {"outcome": "automatic", "successes": difficulty, "margin": 0}
    elif action.mode == "take half":
        fields = _take_half(declared.size, difficulty)
    else:
        dice = tuple(d10() for _ in range(declared.size - declared.hunger_dice))
        hunger_dice = tuple(d10() for _ in range(declared.hunger_dice))
        fields = reading(dice, hunger_dice, difficulty)
        if action.mode == "one-roll combat":
            damage = _one_roll_damage(Hand.of(dice, hunger_dice).successes, difficulty)
            cost = fact("one_roll_combat", damage=damage) if damage else fact("one_roll_unhurt")
            fields["remarks"] = (cost,)
    asked = {
        "subject": pool.power or action.subject,
        "against": action.against,
        "role": action.role or "",
        "note": pool.note,
        "parts": declared.parts,
        "specialty": next((term.specialty for term in pool.terms if term.specialty), ""),
        "difficulty": difficulty,
        "hidden_difficulty": action.hidden_difficulty,
    }
    return Rolled.model_validate(asked | fields)


def play_sheetless(action: Action, moment: int, d10: Dice) -> SheetlessResult | None:
    if isinstance(action, feeding.Resonance):
        return SheetlessResult(feeding.roll_resonance(d10))
    if not isinstance(action, Roll):
        return None
    declared = declare_numbers(action)
    require_enough_to_win(declared, action)
    result = result_of(declared, action, d10)
    return _sheetless_result(V5OpenRoll(id=moment, result=result, rerollable=declared.rerollable))


def follow_sheetless(action: FollowUp, kept: str, d10: Dice) -> SheetlessResult:
    roll = require_on_offer(V5OpenRoll.model_validate_json(kept) if kept else None, action)
    result = roll.rerolled(action, d10).but(workings=(fact("mark_your_own_willpower"),))
    return _sheetless_result(roll.but(result=result, rerollable=False))


def _pay_own_checks(play: Play[V5Character], pool: Pool, checks: int) -> bool:
    """Roll the checks of a macro that names no power, as `/rouse` does. Return whether it rolls."""
    discipline, level = powers.unnamed_power(play.character, pool)
    if level:
        powers.require_usable(play.character, checks)
        return powers.pay_for(play, discipline, discipline, level, checks)
    require_free_to_rouse(play.character)
    return rouse(play, Cost("calling_on_the_blood", checks))


def _modifiers_to_offer(
    play: Play[V5Character], situation: frozenset[str], action: Roll
) -> list[Part]:
    """Return the modifiers that only the table knows to apply, for buttons under the roll.

    Everyone sees a button, so a public roll has none for an NPC, or for a power begun in secret.
    """
    character = play.character
    if not situation:
        return []
    offered = character.MODIFIERS.offered(character, Hook.POOL, {*situation, character.hunger_word})
    if play.secret is None and not character.is_npc:
        begun_in_secret = {of for _, of in character.standing.hushed}
        offered = [part for part in offered if part[0] not in begun_in_secret]
    if action.mode or play.is_behind_the_screen or (character.is_npc and play.secret is None):
        for source, amount in offered:
            play.explain("not_counted", source=source, amount=amount)
        return []
    return offered


def _take_half(size: int, difficulty: int | None) -> dict[str, object]:
    """Return the result of Take Half: half the pool in successes, rounded down."""
    successes = size // 2
    fields: dict[str, object] = {"successes": successes, "remarks": (fact("took_half"),)}
    if difficulty:
        fields["margin"] = successes - difficulty
    if successes < (difficulty or 1):
        fields["outcome"] = Outcome.FAILURE.value
    elif difficulty:
        fields["outcome"] = Outcome.WIN.value
    return fields


def _one_roll_damage(successes: int, difficulty: int | None) -> int:
    """Return One-Roll Combat's damage, win or lose: twice the difficulty less the successes."""
    return max(0, 2 * (difficulty or 0) - successes)


def _leave_open(
    play: Play[V5Character],
    declared: V5Declared,
    action: Roll,
    result: Rolled,
    offered: list[Part],
    outside_combat: bool,
) -> None:
    """Leave a roll open for a reroll and its other offers.

    A Surge's check waits for the reroll, and is rolled at once if none is possible.
    """
    character, pool = play.character, declared.pool
    one_roll = action.mode == "one-roll combat"
    open_roll = V5OpenRoll(
        id=play.scene.moment,
        result=result,
        secret=play.secret,
        rerollable=declared.rerollable and character.can_reroll,  # paying may have changed that
        debt=surge.debt_for(play, pool) if pool.surge else None,
        damage=_one_roll_damage(result.successes, pool.difficulty) if one_roll else 0,
        outside_combat=outside_combat,
        offered=tuple(offered),
        hunger=declared.hunger if offered else 0,
        may_compel=not character.state.frenzy,
    )
    if pool.surge:
        play.use_turn(surge.SURGE)
    play.change(open_roll=open_roll)
    if Outcome.BESTIAL in (result.outcome, result.if_lost):
        merits.crisis_of_faith(play)
        banes.malkavian_bestial_failure(play)
    if play.is_behind_the_screen:  # the player's own roll is the one that stays open
        surge.close_roll_and_pay(play)
        play.change(open_roll=character.now.open_roll)
    elif open_roll.debt and not open_roll.rerollable:
        surge.close_roll_and_pay(play)


def _sheetless_result(roll: V5OpenRoll) -> SheetlessResult:
    return SheetlessResult(roll.result, roll.offers(), roll.model_dump_json(exclude_defaults=True))
