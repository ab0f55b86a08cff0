"""The Rouse Check, in both modes."""

import pytest

from tests import said
from tests.game import ANY
from tests.wording import fact

BIG_POWER = {
    "power": "Dread Howl",
    "discipline": "Presence",
    "level": 3,
    "cost": 2,
    "pool": "cha+presence",
}


@pytest.mark.parametrize(("die", "hunger"), [(1, 2), (5, 2), (6, 1), (10, 1)])
async def test_a_die_of_one_to_five_raises_hunger(v5, die, hunger):
    await v5.player.create()
    seen = await v5.player("rouse", dice=[die])
    assert v5.sheet().state.hunger == hunger
    assert len(seen.checks) == 1
    assert not seen.private
    assert not seen.controls
    assert ("Hunger 1 → 2" in seen) == (hunger == 2)


async def test_each_check_is_its_own_embed(v5):
    await v5.player.create()
    seen = await v5.player("rouse", count=3, reason="a ritual", dice=[2, 9, 4])
    assert seen.titles == [
        fact("rouse_check_of_several", purpose="a ritual", number=n, of=3) for n in (1, 2, 3)
    ]
    assert "Hunger 1 → 2" in seen.checks[0]
    assert "Hunger 2 → 3" in seen.checks[2]
    assert len(seen.messages) == 1


async def test_potency_rerolls_a_power_within_its_level(v5):
    await v5.player.create(traits="potency=3 hunger=2", powers=["Feral Weapons"])
    seen = await v5.player("power", name="Feral Weapons", dice=[4, 8])
    (check,) = seen.checks
    assert "[miss 4] → [hit 8]" in check
    assert fact("rerolled_by_potency", potency=3, level=2) in check
    assert v5.sheet().state.hunger == 2


async def test_potency_does_not_reroll_a_power_above_its_level(v5):
    await v5.player.create(traits="potency=2 hunger=2", powers=["Feral Weapons"])
    await v5.player("power", name="Feral Weapons", dice=[4])
    assert v5.sheet().state.hunger == 3


async def test_the_reroll_cap_follows_potency(v5):
    await v5.player.create(traits="potency=3")
    for level in range(1, 6):
        await v5.player("rouse", level=level, dice=[1, 9] if level <= 2 else [1])
        assert v5.sheet().state.hunger == (1 if level <= 2 else 2)
        await v5.player.set("hunger=1")
        await v5.player("next turn")


async def test_a_failed_reroll_costs_one_hunger_not_two(v5):
    await v5.player.create(traits="potency=3", powers=["Feral Weapons"])
    seen = await v5.player("power", name="feral", dice=[3, 2])
    assert "[miss 3] → [miss 2]" in seen.checks[0]
    assert v5.sheet().state.hunger == 2


async def test_only_one_failed_check_is_rerolled(v5):
    await v5.player.create(traits="potency=9", powers=["Flesh of Marble"])
    seen = await v5.player("power", name="Flesh of Marble", dice=[2, 2, 2])
    assert len(seen.checks) == 2
    assert v5.sheet().state.hunger == 3


async def test_house_rule_rerolls_every_check(v5):
    await v5.house(reroll_every_check=True)
    await v5.player.create(traits="potency=9", powers=["Flesh of Marble"])
    seen = await v5.player("power", name="Flesh of Marble", dice=[2, 7, 2, 7])
    assert v5.sheet().state.hunger == 1
    assert said.HOUSE_RULE(rule="Reroll every check") in seen.checks[1]


@pytest.fixture
async def hungry(v5):
    await v5.player.create(traits="hunger=4 cha=3 presence=3 com=2 res=3")
    await v5.player("character learn", **BIG_POWER)
    return v5


async def test_strict_overflow_loses_the_power_and_tests_frenzy(hungry):
    await hungry.strict()
    seen = await hungry.player("power", name="Dread Howl", dice=[2, 3, 6, 6, 6, 1, 1])
    assert seen.titles[2:] == [fact("hunger_frenzy_frenzied")]
    assert not seen.controls
    assert "Composure 2 + Resolve 3 = 5" in seen
    assert said.VS_MARGIN(target=4) in seen
    assert "[hunger" not in seen
    assert all(said.TRACKERS_UNCHANGED(tracker="Hunger", value=4) in check for check in seen.checks)
    assert (hungry.sheet().state.hunger, hungry.sheet().state.frenzy) == (4, "hunger_frenzy")
    assert said.NOT_THIS_TURN in await hungry.player("power", name="Dread Howl")
    assert said.TRACKERS_ENDED(condition=[said.CHARACTER_FRENZY]) in await hungry.teller(
        "next scene"
    )
    assert not hungry.sheet().state.frenzy


async def test_a_won_overflow_test_stores_no_frenzy(hungry):
    await hungry.strict()
    seen = await hungry.player("power", name="Dread Howl", surge="cha", dice=[2, 3, 6, 6, 6, 6, 1])
    assert seen.titles[-1] == fact("hunger_frenzy_resisted")
    assert len(seen.checks) == 2
    assert not hungry.sheet().state.frenzy
    assert not hungry.sheet().now.open_roll


async def test_casual_overflow_stops_at_five_and_rolls_with_the_old_hunger(hungry):
    seen = await hungry.player("power", name="Dread Howl", dice=[2, 3, *[7] * 6])
    assert seen.titles[-1] == fact("action", count=6)
    assert seen.text.count("[hunger") == 4
    assert hungry.sheet().state.hunger == 5
    assert "frenzy" not in seen


async def test_reaching_hunger_five_is_not_overflow(hungry):
    await hungry.strict()
    seen = await hungry.player("power", name="Dread Howl", dice=[2, 8, *[7] * 6])
    assert seen.titles[-1] == fact("action", count=6)
    assert hungry.sheet().state.hunger == 5


async def test_house_rules_keep_the_effect_and_resist_with_willpower(hungry):
    await hungry.strict()
    await hungry.house(overflow_keeps_effect=True, willpower_resists_overflow=True)
    seen = await hungry.player("power", name="Dread Howl", dice=[2, 3, *[7] * 7, *[7] * 6])
    assert seen.titles[2:] == [fact("hunger_frenzy_resisted"), fact("action", count=6)]
    assert "Willpower 5 + Humanity bonus 2 = 7" in seen
    assert hungry.sheet().state.hunger == 5
    assert said.HOUSE_RULE(rule=["Overflow keeps"]) in seen
    assert said.HOUSE_RULE(rule=["Willpower resists"]) in seen


@pytest.mark.parametrize("mode", ["strict", "casual"])
async def test_no_voluntary_spend_at_hunger_five(v5, mode):
    await v5.teller("chronicle mode", mode=mode)
    await v5.player.create(traits="hunger=5 superficial=2", powers=["Feral Weapons", "Daunt"])
    before = v5.everything()
    for command, options in [
        ("power", {"name": "Feral Weapons"}),
        ("roll", {"pool": "dex+athletics+surge"}),
        ("blush", {}),
        ("mend", {}),
        ("rouse", {}),
        ("rouse", {"level": 1}),
    ]:
        seen = await v5.player(command, **options)
        assert seen.titles == [said.TOO_HUNGRY]
        assert said.IS_AT_HUNGER_5_AND_CANNOT in seen.public
    assert v5.everything() == before
    assert (await v5.player("power", name="Daunt")).titles == ["Daunt"]


async def test_a_forced_failure_at_five_tests_frenzy_only_in_strict(v5):
    await v5.player.create(traits="hunger=5")
    assert len((await v5.player("rouse", forced=True, dice=[1])).embeds) == 1
    await v5.strict()
    assert (await v5.player("rouse", forced=True, dice=[1, 1, 1])).titles[1] == fact(
        "hunger_frenzy_frenzied"
    )
    assert v5.sheet().state.hunger == 5


async def test_casual_narrates_blush_mending_and_waking(v5):
    await v5.player.create(traits="superficial=2")
    for command in ("wake", "blush", "mend"):
        assert not (await v5.player(command)).checks
    character = v5.sheet()
    assert (character.state.hunger, character.state.blush, character.state.health_superficial) == (
        1,
        True,
        1,
    )


async def test_strict_charges_each_without_a_potency_reroll(v5):
    await v5.strict()
    await v5.player.create(traits="superficial=2 potency=10")
    for command, purpose in (("wake", "waking"), ("blush", "Blush of Life"), ("mend", "mending")):
        assert (await v5.player(command, dice=[1])).titles[0] == fact(
            "rouse_check", purpose=purpose
        )
    assert v5.sheet().state.hunger == 4


async def test_house_rule_blush_by_humanity(v5):
    await v5.strict()
    await v5.house(blush_by_humanity=True)
    await v5.player.create(traits="humanity=8")
    seen = await v5.player("blush", dice=[1, 9])
    assert v5.sheet().state.blush
    assert v5.sheet().state.hunger == 1
    assert said.HOUSE_RULE in seen


async def test_failed_wake_at_hunger_five_is_torpor(v5):
    await v5.strict()
    await v5.player.create(traits="hunger=5")
    seen = await v5.player("wake", dice=[3])
    assert seen.titles == [fact("rouse_check", purpose="waking"), said.CHARACTER_TORPOR]
    assert v5.sheet().state.torpor
    assert not v5.sheet().state.frenzy
    assert (await v5.player.roll("dex+brawl")).titles == [said.IN_TORPOR]
    assert said.ONLY_A_STORYTELLER_LIFTS in await v5.player("character set", traits="torpor=no")
    await v5.teller("next night")
    await v5.teller.set("torpor=no", character="Inez")
    assert not (await v5.player.roll("dex+brawl", ANY)).checks  # lifting it was the waking


async def test_a_passed_wake_at_hunger_five_wakes_the_vampire(v5):
    await v5.strict()
    await v5.player.create(traits="hunger=5")
    assert (await v5.player("wake", dice=[6])).titles[-1] == fact("awake")
    assert (v5.sheet().state.hunger, v5.sheet().state.torpor) == (5, False)
    assert (await v5.player("wake")).titles == [said.ALREADY_AWAKE]


async def test_mending_heals_by_potency_even_on_a_failed_check(v5):
    await v5.strict()
    await v5.player.create(traits="sta=3 potency=4 superficial=5")
    await v5.player("mend", dice=[1])
    assert (v5.sheet().state.health_superficial, v5.sheet().state.hunger) == (2, 2)


async def test_nothing_to_mend_is_refused_before_any_die(v5):
    await v5.strict()
    await v5.player.create()
    assert (await v5.player("mend")).titles == [said.NOTHING_TO_MEND]
    assert (await v5.player("mend", damage="aggravated")).titles == [said.V5_NOTHING_TO_MEND]


@pytest.fixture
async def booked(v5):
    await v5.player.create(traits="hunger=3 aggravated=2")
    await v5.player("mend", damage="aggravated")
    return v5


async def test_a_booked_mend_heals_one_level_for_three_checks(booked):
    assert (await booked.player("mend", damage="aggravated")).titles == [said.ALREADY_BOOKED]
    assert not (await booked.player("wake")).checks  # not on the night that it was booked
    await booked.teller("next night")
    seen = await booked.player("wake", dice=[1, 9, 2])
    character = booked.sheet()
    assert len(seen.checks) == 3
    assert (
        character.state.hunger,
        character.state.health_aggravated,
        character.standing.mend_booked_on,
    ) == (5, 1, None)


async def test_an_overflowing_mend_heals_nothing_in_strict(booked):
    await booked.strict()
    await booked.teller("next night")
    seen = await booked.player("wake", dice=[7, 1, 2, 3, 1, 1])
    character = booked.sheet()
    assert len(seen.checks) == 4
    assert fact("hunger_frenzy_frenzied") in seen.titles
    assert (
        character.state.hunger,
        character.state.health_aggravated,
        character.standing.mend_booked_on,
    ) == (3, 2, None)


async def test_an_overflowing_mend_heals_nothing_in_casual_without_a_test(booked):
    await booked.teller("next night")
    await booked.player("wake", dice=[1, 2, 3])
    assert (booked.sheet().state.hunger, booked.sheet().state.health_aggravated) == (3, 2)


async def test_a_booked_mend_is_rolled_even_at_hunger_five(booked):
    await booked.player.set("hunger=5")
    await booked.teller("next night")
    await booked.player("wake", dice=[6, 7, 8])
    assert booked.sheet().state.health_aggravated == 1


async def test_torpor_keeps_the_booking(booked):
    await booked.strict()
    await booked.player.set("hunger=5")
    await booked.teller("next night")
    await booked.player("wake", dice=[1])
    assert booked.sheet().state.torpor
    assert booked.sheet().standing.mend_booked_on


async def test_a_booking_can_be_cancelled_before_waking(booked):
    await booked.teller("next night")
    await booked.player("mend", cancel=True)
    assert (await booked.player("wake")).titles == [fact("awake")]
    assert (await booked.player("mend", cancel=True)).private


async def test_a_ghoul_pays_with_aggravated_health(v5):
    await v5.player.create(kind="ghoul", powers=["Prowess", "Lethal Body"])
    assert not (await v5.player("power", name="Prowess")).checks
    await v5.player("power", name="Lethal Body")
    assert (v5.sheet().state.health_aggravated, v5.sheet().state.hunger) == (1, 0)


@pytest.mark.parametrize("kind", ["ghoul", "mortal"])
async def test_mortals_and_ghouls_neither_rouse_nor_surge(v5, kind):
    await v5.player.create(kind=kind)
    assert (await v5.player("rouse")).titles == [said.NOT_A_VAMPIRE]
    assert (await v5.player("rouse", forced=True)).titles == [said.NOT_A_VAMPIRE]
    assert (await v5.player.roll("dex+brawl+surge")).titles == [said.NOT_A_VAMPIRE]
    assert "[hunger" not in await v5.player.roll("dex+brawl", [6])


async def test_a_mortal_has_no_powers(v5):
    await v5.player.create(kind="mortal", powers=["Prowess"])
    assert (await v5.player("power", name="Prowess")).titles == [said.V5_NOT_A_VAMPIRE]


async def test_a_thin_blood_rouses_with_no_potency(v5):
    await v5.player.create(kind="thin-blood")
    await v5.player("rouse", level=1, dice=[2])
    assert (v5.sheet().sheet.potency, v5.sheet().state.hunger) == (0, 2)


async def test_an_oblivion_check_showing_one_or_ten_stains(v5):
    await v5.player.create(traits="potency=3", powers=["Shadow Cast"])
    await v5.player("power", name="Shadow Cast", dice=[1, 1])
    assert (v5.sheet().state.stains, v5.sheet().state.hunger) == (1, 2)


async def test_the_checks_option_can_only_raise_a_cost(v5):
    await v5.player.create(powers=["Mist Form", "Flesh of Marble"])
    assert (await v5.player("power", name="Flesh of Marble", checks=1)).private
    assert len((await v5.player("power", name="Mist Form", checks=3, dice=[6, 6, 6])).checks) == 3
