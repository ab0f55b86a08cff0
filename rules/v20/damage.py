"""V20 damage: the damage roll, the soak roll and the health track."""

from collections.abc import Sequence

from rules.model.actions import Blow, Damage, FollowUp, Harm
from rules.model.events import Rolled, Wound
from rules.model.gear import UNARMED, Gear
from rules.model.modifiers import Hook
from rules.model.play import Play
from rules.model.pool import Part, size_of, total
from rules.shared.final_death import meet_final_death
from rules.shared.wounds import stake_if_deep_enough
from rules.text import limits
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.v20 import banes
from rules.v20.blood_pool import collapse_if_drained
from rules.v20.character import V20Character
from rules.v20.dice import USUAL_DIFFICULTY, count, explain_automatic_successes, explain_ones
from rules.v20.house_rules import ONES_SPARE_SOAK
from rules.v20.pool import bonuses, bought_successes
from rules.v20.sheet import HEALTH, OpenWound

HARMS: tuple[Harm, ...] = ("bashing", "lethal", "aggravated")


class V20Blow(Blow):
    """A hit that has landed, with what the attacker brings to its damage roll."""

    dice: tuple[Part, ...] = ()  # the attacker's and the weapon's
    sure: tuple[Part, ...] = ()  # levels that need no die
    unarmed: bool = False

    @property
    def force(self) -> int:
        return total(self.dice) + total(self.sure)


def damage(
    play: Play[V20Character], action: Damage, *, unarmed: bool = False, stakes_at: int = 0
) -> None:
    """Deal damage after soak and halving, or exactly as given if the action says so."""
    require_v20_harm(action.kind)
    if action.track != "health":
        raise Mistake(
            say(
                "In V20, Willpower is spent and never damaged. "
                "To spend a point, use `/character set wp-1`."
            )
        )
    harm = _harm_to(play.character, action)
    amount = action.amount if action.exact else _reduce_damage(play, action, harm)
    if amount:
        before = play.character.health_track
        _mark_damage(play, harm, amount)
        stake_if_deep_enough(play, amount, stakes_at)
        worse: dict[str, tuple[Harm, int]] = {}
        if not action.exact:
            worse |= banes.kiasyd_weakness(play.character, action.kind, amount, unarmed=unarmed)
            worse |= banes.baali_weakness(play.character, harm, amount)
        _offer_worse_causes(play, before, worse)
        play.tell(Wound(track="health_levels", harm=harm, amount=amount))
    else:
        play.note("no_damage")
    collapse_if_drained(play)


def worsen(play: Play[V20Character], action: FollowUp) -> None:
    """Mark the latest wound again, made worse by its cause, such as cold iron.

    Ruling: its soak and any halving stand.
    """
    wound = play.character.wound_open_at(action.roll)
    if wound is None or action.choice not in wound.worse:
        raise Mistake(
            say("That question has been answered already, or it is too late to answer it.")
        )
    harm, amount = wound.worse[action.choice]
    play.change(open_wound=None, **wound.before)
    _mark_damage(play, harm, amount)
    play.remark("wound_replaced", source=action.choice)
    play.tell(Wound(track="health_levels", harm=harm, amount=amount))
    collapse_if_drained(play)


def require_v20_harm(kind: Harm) -> None:
    """Refuse Superficial damage, which only V5 has."""
    if kind == "superficial":
        raise Mistake(
            say("V20 has no Superficial damage. Choose `bashing`, `lethal` or `aggravated`.")
        )


def roll_without_botching(
    play: Play[V20Character], test: str, parts: list[Part], sure: Sequence[Part] = ()
) -> Rolled:
    """Roll soak or damage: at difficulty 6, with no botch, specialty or wound penalty."""
    dice = counted = play.roll(size_of(parts))
    if explain_ones(dice, USUAL_DIFFICULTY) and play.plays_by(ONES_SPARE_SOAK):
        play.cite(ONES_SPARE_SOAK)
        counted = tuple(die for die in dice if die != 1)
    return Rolled(
        test=test,
        parts=tuple(parts),
        dice=dice,
        successes=count(counted, USUAL_DIFFICULTY, sure=total(sure)).successes,
        difficulty=USUAL_DIFFICULTY,
        workings=explain_ones(counted, USUAL_DIFFICULTY) + explain_automatic_successes(sure),
    )


def blow(character: V20Character, weapon: Gear) -> V20Blow:
    """Return a weapon's damage dice. Strength and Potence add to all but a ranged weapon."""
    kind = weapon.harm or "bashing"
    require_v20_harm(kind)
    own = ("weapon", weapon.rating)
    if weapon.is_ranged:
        return V20Blow(kind=kind, dice=(own,))
    strength = [("strength", character.rating("strength")), *bonuses(character, ["strength"])]
    sure = bought_successes(character, ["strength"])
    return V20Blow(kind=kind, dice=(*strength, own), sure=tuple(sure), unarmed=weapon.id == UNARMED)


def take_blow(play: Play[V20Character], action: V20Blow) -> None:
    """Roll a hit's damage, and deal it to the character."""
    rolled = roll_without_botching(play, "damage", _damage_pool(action), action.sure)
    play.tell(rolled.but(against=action.attacker, of_npc=action.by_npc))
    hit = Damage(amount=rolled.successes, kind=action.kind)
    damage(play, hit, unarmed=action.unarmed, stakes_at=action.stakes_at)


def _offer_worse_causes(
    play: Play[V20Character], before: dict[str, int], worse: dict[str, tuple[Harm, int]]
) -> None:
    """Offer a button for each cause that would make the wound worse.

    Everyone can see a button, so an NPC's wound has none.
    """
    character, wound = play.character, None
    if character.is_npc:
        for cause in worse:
            play.explain("cause_not_counted", source=cause)
    elif worse:
        after = character.health_track
        wound = OpenWound(id=play.scene.moment, before=before, after=after, worse=worse)
    play.change(open_wound=wound)


def _harm_to(character: V20Character, action: Damage) -> Harm:
    """Return whether the damage is bashing, lethal or aggravated to this character.

    Bullets are bashing to a vampire. Fire and sunlight are aggravated, and a mortal takes
    aggravated damage as lethal.
    """
    kind = action.kind
    if action.exact and kind in HARMS:
        return kind
    if kind == "bashing" or (kind == "bullet" and character.is_vampire):
        return "bashing"
    if kind in ("lethal", "blade", "bullet") or character.sheet.kind == "mortal":
        return "lethal"
    return "aggravated"


def _reduce_damage(play: Play[V20Character], action: Damage, harm: Harm) -> int:
    """Return the levels left after soak. A vampire then halves bashing damage, rounding down."""
    character, amount = play.character, action.amount
    if action.kind == "sunlight" and not character.is_vampire:
        play.remark("sunlight_spares")
        return 0
    if not amount:
        return 0
    for modifier, more in character.modifiers(Hook.DAMAGE, ("health", action.kind)):
        play.explain("modifier_adds", source=modifier, amount=more)
        amount = max(0, amount + more)
    if amount and action.soak:
        amount = _roll_soak(play, action, harm, amount)
    if action.kind == "bullet" and harm == "bashing":
        play.explain("bullets_bruise")
    if action.kind in ("aggravated", "fire") and harm == "lethal":
        play.explain("mortals_take_lethal")
    if amount and harm == "bashing" and character.is_vampire and action.halve:
        play.explain("halved_down", before=amount, after=amount // 2)
        amount //= 2
    return amount


def _roll_soak(play: Play[V20Character], action: Damage, harm: Harm, amount: int) -> int:
    """Roll soak, and return the levels left after each success has taken one away."""
    parts = _soak_pool(play.character, action, harm)
    if not parts:
        play.explain(
            "only_fortitude_soaks" if play.character.vitae.pool else "mortals_soak_bashing"
        )
        return amount
    soaked = play.tell(roll_without_botching(play, "soak", parts)).successes
    left = max(0, amount - soaked)
    if soaked:
        play.explain("soaked", before=amount, harm=harm, soaked=soaked, after=left)
    return left


def _soak_pool(character: V20Character, action: Damage, harm: Harm) -> list[Part]:
    """Return the dice that soak this damage.

    Stamina soaks bashing, and lethal for all but a mortal. Fortitude soaks every kind. Armour adds
    dice, except against fire and sunlight.
    """
    parts: list[Part] = []
    if harm == "bashing" or (harm == "lethal" and character.sheet.kind != "mortal"):
        parts += [("stamina", character.rating("stamina")), ("boost", character.boost("stamina"))]
    parts.append(("fortitude", character.rating("fortitude")))
    if action.kind not in ("fire", "sunlight"):
        if action.armour is not None:
            parts.append(("armour", action.armour))
        elif worn := character.armour:
            parts.append((worn.id, worn.rating))
    return [(source, dice) for source, dice in parts if dice]


def _mark_damage(play: Play[V20Character], harm: Harm, amount: int) -> None:
    """Mark damage on the health track, where worse damage pushes lighter damage down.

    What falls off the end of the track is lost, and does not become worse damage.
    """
    character = play.character
    levels = character.health_track
    levels[harm] += amount
    room = HEALTH
    for each in reversed(HARMS):
        levels[each] = min(room, levels[each])
        room -= levels[each]
    play.change(**levels)

    if character.wounds + amount > HEALTH:
        _fall_past_incapacitated(play, harm)
    elif harm == "aggravated" and not room and character.is_vampire:
        play.remark("aggravated_fills_the_track")


def _fall_past_incapacitated(play: Play[V20Character], harm: Harm) -> None:
    """Apply damage past Incapacitated: torpor, or Final Death if the damage is aggravated.

    A mortal or a ghoul falls unconscious, and the table decides whether they die.
    """
    if not play.character.is_vampire:
        play.change(unconscious=True)
        play.remark("dying_or_dead")
    elif harm == "aggravated":
        if meet_final_death(play):
            play.remark("death_past_incapacitated")
    else:
        play.change(torpor=True)
        play.remark("torpor_past_incapacitated")


def _damage_pool(action: V20Blow) -> list[Part]:
    """Return the damage dice. Each success past the first adds one, and any hit rolls one."""
    every = [*action.dice, *action.aimed, ("extra_successes", max(0, action.margin - 1))]
    parts = [(source, dice) for source, dice in every if dice]
    if total(parts) < 1:
        parts.append(("minimum", 1 - total(parts)))
    if total(parts) > limits.DICE:
        parts.append(("over_the_limit", limits.DICE - total(parts)))
    return parts
