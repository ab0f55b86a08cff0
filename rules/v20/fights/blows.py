"""What the winner of a V20 fight deals: a roll of its own."""

from rules.basics import limits
from rules.core.actions import Blow, Damage, Harm
from rules.core.events import Rolled
from rules.core.gear import Gear
from rules.core.play import Play
from rules.core.pool import total
from rules.v20.fights.wounds import damage, harm_of, roll_without_botching
from rules.v20.rolls.declared import bonuses
from rules.v20.sheet.character import V20Character


class V20Blow(Blow):
    weapon: int
    kind: Harm
    force: int = 0  # what the attacker's own strength adds


def blow(character: V20Character, weapon: Gear, _: Rolled | None) -> V20Blow:
    """Strength stands behind a fist or a blade."""
    kind = weapon.harm or "bashing"
    harm_of(kind)  # refuses V5's kind
    force = 0
    if not weapon.is_ranged:
        force = character.rating("strength") + total(bonuses(character, ["strength"]))
    return V20Blow(weapon=weapon.rating, kind=kind, force=force)


def take_blow(play: Play[V20Character], action: V20Blow) -> None:
    """Each success past the first adds a die of damage."""
    every = [("strength", action.force), ("weapon", action.weapon), ("margin", action.margin - 1)]
    parts = [(source, dice) for source, dice in every if dice]
    if total(parts) > limits.DICE:
        parts.append(("over_the_limit", limits.DICE - total(parts)))
    amount = 0
    if parts:
        rolled = roll_without_botching(play, "damage", parts)
        amount = play.tell(rolled.but(against=action.attacker, of_npc=action.by_npc)).successes
    damage(play, Damage(amount=amount, kind=action.kind))
