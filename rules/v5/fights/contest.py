"""What the winner of a V5 contest deals: the margin, plus the weapon."""

from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import Blow, Damage, Harm, Roll
from rules.core.play import Play
from rules.v5.rolls.declared import declare
from rules.v5.rolls.pool import realms_of
from rules.v5.sheet.character import V5Character
from rules.v5.wounds import damage, harm_to


def blow(character: V5Character, action: Roll, weapon: int, kind: Harm | None) -> Blow:
    """Words wound Willpower. Anything else wounds Health."""
    declared, kind = declare(action, character), kind or "superficial"
    harm_to(character, kind)  # refuses V20's kinds
    if declared.pool.difficulty or not declared.parts:
        raise Mistake(
            say("A contest needs a pool and no difficulty: the other side's roll sets that.")
        )
    social = realms_of(declared.pool.traits) == {"social"}
    return Blow(weapon=weapon, kind=kind, track="willpower" if social else "health")


def take_blow(play: Play[V5Character], action: Blow) -> None:
    play.explain("blow_from", name=action.attacker, margin=action.margin, weapon=action.weapon)
    damage(play, Damage(amount=action.margin + action.weapon, kind=action.kind, track=action.track))
