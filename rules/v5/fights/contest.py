"""What the winner of a V5 contest deals: the margin, plus the weapon."""

from rules.basics.refusals import Mistake
from rules.core.actions import Blow, Damage, Harm, Roll
from rules.core.play import Play
from rules.v5.rolls.attempt import prepare
from rules.v5.rolls.pool import realms_of
from rules.v5.sheet.character import V5Character
from rules.v5.wounds import damage, is_aggravated


def blow(character: V5Character, action: Roll, weapon: int, kind: Harm | None) -> Blow:
    """Words wound Willpower. Anything else wounds Health."""
    attempt, kind = prepare(action, character), kind or "superficial"
    is_aggravated(kind, character)  # refuses V20's kinds
    if attempt.pool.difficulty or not attempt.parts:
        raise Mistake("A contest needs a pool and no difficulty: the other side's roll sets that.")
    social = realms_of(attempt.pool) == {"Social"}
    return Blow(weapon=weapon, kind=kind, track="willpower" if social else "health")


def take_blow(play: Play[V5Character], action: Blow) -> None:
    harm = Damage(amount=action.margin + action.weapon, kind=action.kind, track=action.track)
    damage(play, harm, f"From {action.attacker}: margin {action.margin} + weapon {action.weapon}.")
