"""What the winner of a V20 contest deals: a roll of its own."""

from rules.basics import limits
from rules.core.actions import Blow, Damage, Harm, Roll
from rules.core.play import Play
from rules.core.pool import total
from rules.v20.fights.wounds import damage, harm_of, roll_without_botching
from rules.v20.rolls.declared import asked_pool, bonuses
from rules.v20.sheet.character import V20Character


def blow(character: V20Character, action: Roll, weapon: int, kind: Harm | None) -> Blow:
    """Strength stands behind a fist or a blade. Ruling: a weapon is lethal unless declared not."""
    kind = kind or ("lethal" if weapon else "bashing")
    harm_of(kind)  # refuses V5's kind
    force = 0
    if {"brawl", "melee"}.intersection(asked_pool(action, character).traits):
        force = character.rating("strength") + total(bonuses(character, ["strength"]))
    return Blow(weapon=weapon, kind=kind, force=force)


def take_blow(play: Play[V20Character], action: Blow) -> None:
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
