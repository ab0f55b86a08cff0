"""V5 wounds and lasting powers, each worked out by hand."""

import pytest

from rules.model.actions import Damage, Mend, Roll
from rules.model.events import Rolled, Wound
from rules.model.modifiers import Modifier, Modifiers
from rules.text.refusals import Forbidden
from rules.v5.character import V5Character
from rules.v5.damage import blow
from tests.rules.solo import v5, workings

GEAR = V5Character.ARMOURY
STRONG = "sta=5 potence=3 fortitude=2 celerity=2 protean=2"


def using(*powers, kind=None, wearing=None):
    solo = v5(STRONG, *powers, kind=kind)
    for power in solo.character.sheet.powers:
        solo.do(Roll(power=power.id), [6] * power.cost)
        solo.next("turn")
    if wearing:
        solo.character = solo.character.but(gear=[GEAR[wearing]])
    return solo


def hit(attacker, weapon, victim, result=None, **more):
    events = victim.do(blow(attacker.character, GEAR[weapon], result).but(margin=2, **more))
    return {event.harm[:3]: event.amount for event in events if isinstance(event, Wound)}


@pytest.mark.parametrize(
    ("powers", "weapon", "kind", "armour", "marked"),
    [
        ([], "pistol", "vampire", "kevlar_vest", {"sup": 3}),
        ([], "pistol", "thin-blood", None, {"agg": 5}),
        ([], "pistol", "mortal", "kevlar_vest", {"agg": 1, "sup": 2}),
        ([], "pistol", "mortal", "heavy_leather", {"agg": 5}),
        ([], "knife", "mortal", "heavy_leather", {"agg": 2, "sup": 1}),
        (["Prowess"], "fangs", "mortal", "kevlar_vest", {"agg": 2}),
        (["Prowess"], "sword", "ghoul", None, {"agg": 7}),
        (["Prowess"], "unarmed", "mortal", None, {"sup": 3}),
        (["Feral Weapons"], "unarmed", "vampire", None, {"sup": 4}),
        (["Feral Weapons"], "unarmed", "mortal", None, {"agg": 4}),
        (["Lethal Body"], "unarmed", "mortal", "kevlar_vest", {"agg": 1, "sup": 1}),
        (["Lethal Body"], "unarmed", "vampire", None, {"sup": 1}),
        (["Fist of Caine"], "unarmed", "vampire", "kevlar_vest", {"agg": 2}),
    ],
)
def test_a_blows_damage_depends_on_powers_weapon_and_armour(powers, weapon, kind, armour, marked):
    assert hit(using(*powers), weapon, using(kind=kind, wearing=armour)) == marked


def test_an_npcs_powers_go_unnamed():
    victim = using(kind="mortal", wearing="kevlar_vest")
    hit(using("Prowess", "Lethal Body"), "unarmed", victim, by_npc=True)
    assert workings(victim.events) == ["blow_from", "armour_turns"]


def test_fortitude_powers_reduce_damage_in_order():
    inez = using("Defy Bane", "Toughness")
    assert [each.amount for each in inez.do(Damage(amount=3, kind="fire"))] == [1, 1]
    assert not inez.character.active("defy_bane")
    inez.refuses(Mend(), Forbidden)
    assert hit(using(), "shotgun", inez) == {"sup": 2}
    assert inez.do(Damage(amount=3, kind="superficial", exact=True))[0].amount == 3


def test_flesh_of_marble_cancels_one_ordinary_hit_a_turn():
    inez, thug = using("Flesh of Marble"), using()
    assert hit(thug, "knife", inez, Rolled(successes=4, if_won="critical")) == {"sup": 2}
    assert [hit(thug, "knife", inez) for _ in range(2)] == [{}, {"sup": 2}]
    inez.next("turn")
    assert hit(thug, "knife", inez) == {}


def test_only_a_mortal_is_down_when_health_is_full():
    for kind, down in (("mortal", True), ("ghoul", False)):
        solo = v5(kind=kind)
        solo.do(Damage(amount=8, kind="superficial"))
        assert solo.character.is_down == down


def test_fleetness_helps_one_dodge_a_turn_and_no_attack():
    inez = using("Fleetness", wearing="tactical_armour")
    for role, size in (("attack", 2), ("dodge", 4), ("dodge", 2), (None, 4)):
        assert len(inez.do(Roll(pool="dex + 2", role=role), [6] * size)[0].parts) == 2 + size // 2


def test_prowess_from_pain_stops_at_its_cap():
    inez = using("Prowess from Pain")
    inez.set("sh=8")
    assert inez.do(Roll(pool="sta"), [6] * 8)[0].parts[1:] == (("prowess_from_pain", 3),)


def test_a_power_lost_to_overflow_does_not_start():
    inez = v5("hunger=4 fortitude=5", "Flesh of Marble", strict=True)
    inez.do(Roll(power="Flesh of Marble"), [1, 1, 6, 6])
    assert inez.state.active == ()


@pytest.mark.parametrize(
    ("amount", "pool", "first", "more", "dice", "hunger_dice"),
    [
        ("-2", "cha + 4", [1, 2, 10, 7, 8], [], (1,), (7, 8)),
        ("-9", "cha + 2", [9, 7, 8], [], (), (7,)),
        ("3", "cha", [7], [2, 3, 4], (2, 3), (7, 4)),
    ],
)
def test_an_offered_modifier_adds_or_removes_dice_from_the_roll(
    monkeypatch, amount, pool, first, more, dice, hunger_dice
):
    row = {"id": "bane", "source": "clan:gangrel", "hook": "pool", "when": "", "unless": ""}
    modifiers = Modifiers([Modifier(**row, amount=amount, offered=True)])
    monkeypatch.setattr(V5Character, "MODIFIERS", modifiers)
    inez = v5("clan=Gangrel hunger=2")
    inez.do(Roll(pool=pool), first)
    (roll,) = inez.answer("bane", more)
    assert (roll.dice, roll.hunger_dice) == (dice, hunger_dice)


@pytest.mark.parametrize(("torpor", "falls"), [("no", True), ("yes", False)])
def test_only_a_vampire_not_yet_in_torpor_is_said_to_fall_into_it(torpor, falls):
    inez = v5("sta=2")
    inez.set(f"torpor={torpor}")
    events = inez.do(Damage(amount=5, kind="aggravated"))
    assert inez.state.torpor
    remarks = [remark.id for event in events for remark in event.remarks]
    assert ("body_gives_out" in remarks) == falls
