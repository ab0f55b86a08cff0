"""What the winner of a V5 fight deals: the margin, plus the weapon."""

from rules.core.actions import Blow, Damage, Harm
from rules.core.events import Rolled
from rules.core.gear import Gear
from rules.core.play import Play
from rules.v5.sheet.character import V5Character
from rules.v5.wounds import damage, harm_to


class V5Blow(Blow):
    weapon: int
    kind: Harm


def blow(character: V5Character, weapon: Gear, _: Rolled | None) -> V5Blow:
    kind = weapon.harm or "superficial"
    harm_to(character, kind)  # refuses V20's kinds
    return V5Blow(weapon=weapon.rating, kind=kind)


def take_blow(play: Play[V5Character], action: V5Blow) -> None:
    play.explain("blow_from", name=action.attacker, margin=action.margin, weapon=action.weapon)
    damage(play, Damage(amount=action.margin + action.weapon, kind=action.kind, track=action.track))
