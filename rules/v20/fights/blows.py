"""What the winner of a V20 fight deals: a roll of its own."""

from rules.basics import limits
from rules.core.actions import Blow, Damage, Harm
from rules.core.events import Rolled
from rules.core.play import Play
from rules.core.pool import Part, total
from rules.core.sheets.gear import UNARMED, Gear
from rules.v20.fights.wounds import damage, require_v20_harm, roll_without_botching
from rules.v20.rolls.body import bonuses, bought_successes
from rules.v20.sheet.character import V20Character


class V20Blow(Blow):
    kind: Harm
    dice: tuple[Part, ...] = ()  # the attacker's and the weapon's
    sure: tuple[Part, ...] = ()  # levels that need no die
    unarmed: bool = False


def blow(character: V20Character, weapon: Gear, _: Rolled | None) -> V20Blow:
    """Strength and Potence stand behind a fist or a blade, and not behind a shot."""
    kind = weapon.harm or "bashing"
    require_v20_harm(kind)
    own = ("weapon", weapon.rating)
    if weapon.is_ranged:
        return V20Blow(kind=kind, dice=(own,))
    strength = [("strength", character.rating("strength")), *bonuses(character, ["strength"])]
    sure = bought_successes(character, ["strength"])
    return V20Blow(kind=kind, dice=(*strength, own), sure=tuple(sure), unarmed=weapon.id == UNARMED)


def take_blow(play: Play[V20Character], action: V20Blow) -> None:
    rolled = roll_without_botching(play, "damage", _damage_pool(action), action.sure)
    play.tell(rolled.but(against=action.attacker, of_npc=action.by_npc))
    damage(play, Damage(amount=rolled.successes, kind=action.kind), unarmed=action.unarmed)


def _damage_pool(action: V20Blow) -> list[Part]:
    """Each success past the first adds a die, and any hit rolls at least one."""
    every = [*action.dice, ("extra_successes", max(0, action.margin - 1))]
    parts = [(source, dice) for source, dice in every if dice]
    if total(parts) < 1:
        parts.append(("minimum", 1 - total(parts)))
    if total(parts) > limits.DICE:
        parts.append(("over_the_limit", limits.DICE - total(parts)))
    return parts
