"""V5 damage: what a blow deals, and what armour, powers and halving leave of it."""

from typing import get_args

from pydantic import Field

from rules.model.actions import Blow, Damage, Harm
from rules.model.base import Model
from rules.model.events import Rolled
from rules.model.gear import UNARMED, Gear
from rules.model.modifiers import Hook
from rules.model.play import Play
from rules.model.pool import Part, total
from rules.model.sheet import Kind
from rules.shared.wounds import stake_if_deep_enough
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.v5 import merits
from rules.v5.character import V5Character
from rules.v5.dice import Outcome
from rules.v5.wounds import wound

PIERCING = ("blade", "bullet")


class Edge(Model):
    """What an attacker brings against the victim's protection."""

    critical: bool = False
    pierces: tuple[Part, ...] = ()
    unhalved: bool = False
    discreet: bool = False  # the attacker's powers go unnamed
    stakes_at: int = 0


class V5Blow(Blow):
    weapon: int
    powers: tuple[Part, ...] = ()
    # For each kind of victim: the harm that a power makes of it, and that power.
    worsened: dict[Kind, tuple[Harm, str]] = Field(default_factory=dict)
    edge: Edge = Edge()

    @property
    def force(self) -> int:
        return self.weapon + total(self.powers)


def damage(play: Play[V5Character], action: Damage) -> None:
    """Deal damage. Exact damage is marked as given, and any other may be lessened first."""
    if action.exact:
        wound(
            play,
            action.amount,
            superficial_or_aggravated(play.character, action.kind),
            action.track,
        )
    else:
        take_hit(play, action, Edge())


def superficial_or_aggravated(character: V5Character, kind: Harm) -> str:
    """Return whether this kind of damage is Superficial or Aggravated to the character.

    Fire is Aggravated to everyone. A full vampire, or anyone with Vampiric Resilience, takes
    Aggravated from sunlight and Superficial from blades and bullets. For others it is the reverse.
    """
    if kind in ("bashing", "lethal"):
        reason = phrase("V5 has no {harm} damage. Choose `superficial` or `aggravated`.")
        raise Mistake(say(reason, harm=kind))
    is_hardy = character.sheet.kind == "vampire" or merits.vampiric_resilience(character)
    if kind in PIERCING:
        return "superficial" if is_hardy else "aggravated"
    if kind == "superficial" or (kind == "sunlight" and not is_hardy):
        return "superficial"
    return "aggravated"


def take_hit(play: Play[V5Character], hit: Damage, edge: Edge) -> None:
    """Mark what is left of a hit after merits, armour, Fortitude powers and halving, in turn."""
    harm = superficial_or_aggravated(play.character, hit.kind)
    if hit.kind == "sunlight" and not play.character.is_vampire:
        play.remark("sunlight_spares")
        play.note("no_damage")
        return
    if hit.amount and (merits.day_drinker(play, hit) or _flesh_of_marble(play, hit, edge)):
        play.note("no_damage")
        return
    if play.character.sheet.kind == "thin-blood":
        _explain_thin_blood(play, hit.kind, harm)
    if willpower := merits.sun_scarred(play.character, hit):
        if not play.character.standing.scarred:
            play.change(scarred=True)
            play.explain("scars_the_will", source="sun_scarred")
            wound(play, willpower, "aggravated", "willpower")
            return
        play.explain("power_turns", source="sun_scarred", amount=hit.amount)
        harm = "superficial"
    aggravated = hit.amount if harm == "aggravated" else 0
    aggravated -= _turned_by_armour(play, hit, edge, aggravated)
    defied = _defy_bane(play, hit, aggravated)
    aggravated -= defied
    unhalved = _toughness(play, hit, hit.amount - aggravated)
    stake_if_deep_enough(play, aggravated + unhalved, edge.stakes_at)
    superficial = _halve(play, hit, edge, unhalved)
    if defied:
        unmendable = play.character.state.unmendable + min(defied, superficial)
        play.change(unmendable=min(unmendable, play.character.health.size))
    wounds = {"aggravated": aggravated, "superficial": superficial}
    _mark_wounds(play, hit, edge, {each: n for each, n in wounds.items() if n} or {harm: 0})


def _explain_thin_blood(play: Play[V5Character], kind: Harm, harm: str) -> None:
    """Say so when a thin-blood takes other damage than a full vampire would."""
    if kind == "sunlight" and harm == "superficial":
        play.explain("sun_is_gentler")
    elif kind in PIERCING and harm == "aggravated":
        play.explain("weapons_are_worse")


def blow(character: V5Character, weapon: Gear, result: Rolled | None) -> V5Blow:
    """Return what an attacker brings to a blow: the weapon, their powers and any critical."""
    kind = weapon.harm or "superficial"
    superficial_or_aggravated(character, kind)  # refuses V20's kinds
    outcome = (result.if_won or result.outcome) if result else ""
    edge = Edge(critical=outcome in (Outcome.CRITICAL, Outcome.MESSY))
    row = character.ARMOURY.rows.get(weapon.id)
    if row and row.flat:
        return V5Blow(weapon=weapon.rating, kind=kind, flat=True, edge=edge)
    situation = {*weapon.pool.traits, "unarmed" if weapon.id == UNARMED else "armed"}
    powers = tuple(character.modifiers(Hook.DEALT, situation))
    if weapon.id != UNARMED:
        return V5Blow(weapon=weapon.rating, kind=kind, powers=powers, edge=edge)
    return V5Blow(
        weapon=weapon.rating,
        kind=kind,
        powers=powers,
        worsened=_unarmed_harms(character) if kind != "aggravated" else {},
        edge=edge.but(
            pierces=_lethal_body_pierces(character),
            unhalved=character.active("feral_weapons") is not None,
        ),
    )


def take_blow(play: Play[V5Character], action: V5Blow) -> None:
    """Deal a blow's damage to the loser of a fight.

    Powers of the body do nothing for a blow to Willpower.
    """
    if action.track == "willpower":
        action = action.but(powers=(), worsened={}, edge=Edge())
    victim = play.character
    discreet = action.by_npc and not victim.is_npc  # the victim's workings are public
    amount = _add_up_blow(play, action, discreet=discreet)
    kind, power = action.worsened.get(victim.sheet.kind, (action.kind, ""))
    if not discreet and superficial_or_aggravated(victim, kind) != superficial_or_aggravated(
        victim, action.kind
    ):
        play.explain("made_aggravated", source=power)
    hit = Damage(amount=amount, kind=kind, track=action.track)
    take_hit(play, hit, action.edge.but(discreet=discreet, stakes_at=action.stakes_at))


def _flesh_of_marble(play: Play[V5Character], hit: Damage, edge: Edge) -> bool:
    """Cancel a turn's first hit to Health, unless it is sunlight or a critical. Return if so."""
    character = play.character
    if not character.active("flesh_of_marble") or character.now.turn.count("flesh_of_marble"):
        return False
    if hit.track != "health" or hit.kind == "sunlight" or edge.critical:
        return False
    play.explain("cancelled_by", source="flesh_of_marble")
    play.use_turn("flesh_of_marble")
    return True


def _turned_by_armour(play: Play[V5Character], hit: Damage, edge: Edge, aggravated: int) -> int:
    """Return the Aggravated damage that armour turns Superficial: one level for each point."""
    points = _armour_against(play.character, hit)
    if not (points and aggravated):
        if hit.armour:
            play.explain("armour_is_no_help")
        return 0
    if not edge.discreet:
        for power, less in edge.pierces:
            play.explain("armour_pierced", source=power, amount=min(less, points))
    turned = min(aggravated, max(0, points - total(edge.pierces)))
    if turned:
        play.explain("armour_turns", amount=turned)
    return turned


def _armour_against(character: V5Character, hit: Damage) -> int:
    """Return the points of armour that count against a hit.

    Ruling: points given for a hit replace what is worn, and count against plain Aggravated.
    """
    if hit.track != "health":
        return 0
    if hit.armour is not None and hit.kind in (*PIERCING, "aggravated"):
        return hit.armour
    worn = character.armour
    if worn is None or hit.kind not in PIERCING:
        return 0
    row = character.ARMOURY.rows.get(worn.id)
    if hit.kind == "bullet" and row and row.against_bullets is not None:
        return row.against_bullets
    return worn.rating


def _defy_bane(play: Play[V5Character], hit: Damage, aggravated: int) -> int:
    """Return the Aggravated Health damage that Defy Bane turns Superficial.

    Each level uses a point of the power's reserve, and the power ends with the last.
    """
    active = play.character.active("defy_bane")
    fortitude = play.character.rating("fortitude")
    if not (active and fortitude and aggravated and hit.track == "health"):
        return 0
    turned = min(aggravated, active.left or fortitude)
    play.explain("power_turns", source="defy_bane", amount=turned)
    play.character = play.character.with_reserve_spent("defy_bane", turned)
    return turned


def _toughness(play: Play[V5Character], hit: Damage, superficial: int) -> int:
    """Return the Superficial Health damage left once Fortitude is taken off, which is 1 or more."""
    fortitude = play.character.rating("fortitude")
    is_tough = play.character.active("toughness") and fortitude
    if not is_tough or hit.track != "health" or superficial <= 1:
        return superficial
    left = max(1, superficial - fortitude)
    play.explain("resisted_by", source="toughness", before=superficial, after=left)
    return left


def _halve(play: Play[V5Character], hit: Damage, edge: Edge, superficial: int) -> int:
    """Halve Superficial damage, rounding up, except what the sun does to a thin-blood."""
    is_sunburn = hit.kind == "sunlight" and play.character.sheet.kind == "thin-blood"
    if superficial < 2 or is_sunburn or not (hit.halve and hit.soak):
        return superficial
    if edge.unhalved:
        play.explain("not_halved")
        return superficial
    half = (superficial + 1) // 2
    play.explain("halved_up", before=superficial, after=half)
    return half


def _mark_wounds(play: Play[V5Character], hit: Damage, edge: Edge, wounds: dict[str, int]) -> None:
    """Mark a hit's wounds on the track.

    Ruling: the graver part is marked first, and takes whatever a bane or an injury adds.
    """
    gravest = next(iter(wounds))
    situation = {hit.track, hit.kind, "critical" if edge.critical else "ordinary"}
    if hit.amount:
        for modifier, more in play.character.modifiers(Hook.DAMAGE, situation):
            play.explain("modifier_adds", source=modifier, amount=more)
            wounds[gravest] = max(0, wounds[gravest] + more)
    for harm, amount in wounds.items():
        wound(play, amount, harm, hit.track)


def _lethal_body_pierces(character: V5Character) -> list[Part]:
    """Return the armour that an unarmed blow ignores with Lethal Body: a point a dot of Potence."""
    potence = character.rating("potence")
    return [("lethal_body", potence)] if potence and character.has("power", "lethal_body") else []


def _unarmed_harms(character: V5Character) -> dict[Kind, tuple[Harm, str]]:
    """Return, for each kind of victim, the harm that a power makes of a fist, and that power."""
    harms: dict[Kind, tuple[Harm, str]] = {}
    for victim in get_args(Kind):
        if character.active("fist_of_caine"):
            harms[victim] = ("aggravated", "fist_of_caine")
        elif character.active("lethal_body") and victim in ("mortal", "ghoul"):
            harms[victim] = ("blade", "lethal_body")
        elif character.active("feral_weapons"):
            harms[victim] = ("blade", "feral_weapons")
    return harms


def _add_up_blow(play: Play[V5Character], action: V5Blow, *, discreet: bool) -> int:
    """Return a blow's damage, and show the sum: the margin, the weapon and any powers."""
    name, margin = action.attacker, action.margin
    if action.flat:
        play.explain("flat_blow_from", name=name, amount=action.weapon)
        return action.weapon
    if discreet:
        play.explain(
            "blow_from", name=name, margin=margin, weapon=action.weapon + total(action.powers)
        )
    else:
        play.explain("blow_from", name=name, margin=margin, weapon=action.weapon)
        for power, more in action.powers:
            play.explain("modifier_adds", source=power, amount=more)
    return max(0, margin + action.weapon + total(action.powers))
