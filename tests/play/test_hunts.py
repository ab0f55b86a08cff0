"""Hunts, feeding restrictions and extended tests."""

import pytest

from tests import said
from tests.game import ANY
from tests.wording import Button, fact

SANDMAN = "dex=3 stealth=2 com=3 res=3 hunger=3 predator=sandman"


def feeds(seen):
    return [label for label in seen.controls if label.address.startswith("hunt-feed")]


async def test_a_hunt_is_one_command_and_one_press_and_feeds_once(v5):
    await v5.player.create(traits=SANDMAN)
    won = await v5.player("hunt", ground="slum", surge="dex", dice=[8, 8, 2, 2, 2, 2, 2, 9, 3, 7])
    assert "Dexterity 3 + Stealth 2 + Surge 2" in won
    assert fact("intense_resonance", humour="Choleric") in won
    await v5.restart()
    assert (
        await won.press(
            fact("feed_safely") + " · " + fact("slakes_down_to_either", least=1, most=2),
            by=v5.other,
        )
    ).private
    fed = await won.press(
        fact("feed_safely") + " · " + fact("slakes_down_to_either", least=1, most=2), dice=[2]
    )
    assert fed.titles[1:] == [
        fact("rouse_check", purpose="Blood Surge"),
        fact("fed", source="safe drink from a human"),
    ]
    assert "Hunger 4 → 2" in fed
    assert said.V5_RESONANCE(of="Choleric") in fed
    assert not fed.controls
    assert said.HAS_FED_FROM_THAT_HUNT_ALREADY in await won.press(
        fact("feed_a_sip") + " · " + fact("slakes_down_to_either", least=2, most=3)
    )

    lost = await v5.player("hunt", difficulty=2, dice=[2, 2, 2, 2, 1])
    assert fact("action_bestial") in lost
    assert Button("hunt-again:compulsion") in lost.controls
    assert not feeds(lost)
    won = await lost.press("hunt-again:failures", dice=[8, 8, 8, 1])
    assert feeds(won) == [
        fact("feed_a_sip") + " · " + fact("slakes_hunger", amount=1),
        fact("feed_to_the_death") + " · " + fact("slakes_hunger", amount=2),
    ]
    await v5.teller("next night")
    assert said.EARLIER_NIGHT_SO_IT in await won.press(
        fact("feed_a_sip") + " · " + fact("slakes_hunger", amount=1)
    )


async def test_the_log_heads_a_hunts_resonance_with_the_hunters_name(v5):
    log = v5.server.create_text_channel("log")
    await v5.player.create("Inez", traits=SANDMAN)
    await v5.teller("chronicle log", channel=log)
    await v5.player("hunt", ground="slum", dice=[8, 8, 2, 2, 2, 9, 3, 7])
    resonance = log.last_message.embeds[-1]
    assert resonance.title == fact("intense_resonance", humour="Choleric")
    assert resonance.author.name == "Inez"


async def test_a_hunt_asks_what_it_cannot_know_and_keeps_to_the_limit(v5):
    await v5.player.create(traits="hunger=1")
    await v5.teller("chronicle limits", hunts=1)
    where = await (await v5.player("hunt")).press("hunt-way", "predator_siren")
    assert said.NO_PREY_THIS_TIME in await where.press("Downtown vs 4", dice=[7])
    assert said.EXPIRED_RUN_THE_COMMAND in await where.press("Downtown vs 4")
    assert said.THIS_CHRONICLE_ALLOWS_HUNTS(count=1) in await v5.player(
        "hunt", pool="3", difficulty=1
    )
    await v5.teller("next night")
    assert said.THERE_IS_NO_HUNTING_GROUND_CALLED in await v5.player("hunt", ground="moon")
    assert said.HUNTING_HUNT in (await v5.player("hunt", pool="3", difficulty=1, dice=ANY)).titles

    await v5.teller("npc create", name="Sheriff", traits="hunger=3 predator=farmer")
    won = await v5.teller("hunt", difficulty=1, character="Sheriff", dice=[8])
    assert won.private
    assert (
        await won.press(
            fact("feed_on", source="large animal") + " · " + fact("slakes_hunger", amount=2)
        )
    ).private


async def test_the_drinks_offered_depend_on_predator_type_potency_and_clan(v5):
    await v5.player.create(traits="hunger=5 com=3 res=3 generation=8")
    for traits, first in (
        (
            "predator=bagger",
            fact("feed_on", source="blood bag") + " · " + fact("slakes_hunger", amount=1),
        ),
        ("bp=4", fact("feed_safely") + " · " + fact("slakes_hunger", amount=1)),
        (
            "bp=1 predator=siren clan=hecata",
            fact("feed_harmfully") + " · " + fact("slakes_hunger", amount=1),
        ),
    ):
        await v5.player.set(traits)
        won = await v5.player("hunt", pool="30", difficulty=1, dice=ANY)
        assert feeds(won)[0] == first

    await v5.player.set("clan=ventrue")
    fed = await v5.player("feed")
    assert "2 Superficial" in await fed.press(
        said.HUNTING_WILLPOWER(source="Ventrue bane", amount=2)
    )
    assert said.THAT_HAS_BEEN_PAID_ALREADY in await fed.press(
        said.HUNTING_WILLPOWER(source="Ventrue bane", amount=2)
    )
    await v5.player.set("clan=banu haqim")
    assert said.VS_MARGIN(target=4) in await v5.player("feed", source="vampire", dice=ANY)


async def test_flaws_count_in_feeding_and_in_the_hunt(v5):
    await v5.player.create(traits="hunger=4 com=3 res=3 cha=4 predator=siren")
    for flaw in ("Farmer=2", "Methuselah's Thirst=1", "Obvious Predator=2", "Prey Exclusion=1"):
        await v5.player.set(flaw)
    won = await v5.player("hunt", difficulty=1, dice=[8, 8, 1])
    assert "- Obvious Predator 2" in won
    assert feeds(won)[-1] == fact("feed_harmfully") + " · " + fact(
        "slakes_hunger", amount=3
    ) + " · " + fact("costs_willpower", amount=2)
    fed = await v5.player("feed", source="kill")
    assert "Hunger 4 → 1" in fed
    assert fact("feeding_costs_willpower", source="Farmer", amount=2) in fed
    assert "Stains 0 → 1" in await fed.press(said.HUNTING_STAINS(source="Prey Exclusion", count=1))


async def test_a_v20_hunt_can_be_played(v20):
    await v20.player.create(
        traits="per=2 herd=1 fame=2 self-control=5 blood=3 clan=ventrue antitribu"
    )
    won = await v20.player("hunt", ground="downtown", dice=[4, 2, 2, 6])
    assert said.AT_DIFFICULTY(target=4) in won
    assert "Perception 2 + Herd 1" in won
    assert feeds(won)[-1] == fact("feed_points", amount=6) + " · " + fact("vessel_needs_hospital")
    fed = await won.press(fact("feed_points", amount=2) + " · " + fact("vessel_safe"))
    assert "Blood 3 → 5" in fed
    assert "Blood 5 → 3" in await fed.press(said.LOSE_BLOOD(source="Wrong kind of prey", amount=2))
    assert said.THE_HUNT_BRINGS_TROUBLE in await v20.player("hunt", difficulty=6, dice=[1, 2, 2])

    await v20.player.set("blood=1 clan=assamite")
    won = await v20.player("hunt", difficulty=6, dice=[8, 8, 8, 2, 8])
    assert len(won.titles) == 2
    assert "Self-Control" in won
    assert "2 lethal" in (await v20.player("feed", source="vampire", amount=2)).text.lower()
    await v20.player.set("clan=salubri")
    assert "Willpower" in await (await v20.player("feed")).press(
        said.HUNTING_WILLPOWER(source="Unwilling vessel", amount=1)
    )


async def test_a_v5_extended_test_outlasts_nights_and_restarts(v5):
    await v5.player.create(traits="dex=2 stealth=1 hunger=1 com=3 res=3")
    await v5.other.create("Ivo")
    first = await v5.player.roll("dex + stealth", [8, 2, 2], goal=5)
    assert said.EXTENDED_TEST_OF(total=2, goal=5) in await first.press(
        "goal-again:failures", dice=[8]
    )
    assert said.SKILL_AND_HAS_NONE in await first.press("goal-assist", by=v5.other)
    await v5.other.set("stealth=1")
    assert "Ivo" in await first.press("goal-assist", by=v5.other)
    second = await first.press("goal-roll:surge", dice=[8, 8, 2, 2, 2, 2])
    assert said.EXTENDED_TEST_OF(total=4, goal=5) in second
    assert "Teamwork 1" in second
    assert said.ANOTHER_ROLL_HAS_BEEN_MADE in await first.press("goal-roll")
    assert len((await second.press("goal-again:keep", dice=[8])).checks) == 1

    await v5.teller("next night")
    await v5.restart()
    wiped = await second.press("goal-roll", dice=[2, 2, 2])
    assert said.EXTENDED_TEST_OF(total=0, goal=5) in wiped
    assert said.ALL_PROGRESS_IS_LOST in wiped
    done = await wiped.press("goal-again:failures", dice=[8, 2])
    assert done.titles == [said.GOAL_REACHED_OF(total=5, goal=5)]
    assert said.ROLL_AGAIN not in done.controls
    assert said.EXTENDED_TEST_OF(total=2, goal=9) in await v5.player.roll(
        "dex + stealth vs 1", [8, 8, 8], goal=9
    )


async def test_an_undone_reroll_is_refunded_and_says_that_its_dice_stand(v5):
    await v5.player.create(traits="int=3 occult=2 hunger=3")
    first = await v5.player.roll("int + occult", [6, 2, 2, 2, 2], goal=12)
    rerolled = await first.press("goal-again:failures", dice=[6])
    undone = await v5.teller("undo", character="Inez")
    assert fact("roll_stands", what=fact("action", count=2)) in undone
    assert fact("taken_back") | fact("taken_back_elsewhere") | said.TAKEN_BACK not in undone
    assert v5.sheet().state.willpower_superficial == 0
    assert said.EXTENDED_TEST_OF(total=3, goal=12) in await rerolled.press(
        "goal-roll", dice=[6, 2, 2, 2, 2]
    )

    plain = await v5.player.roll("int + occult vs 2", [6, 2, 2, 2, 2])
    await plain.press("roll:failures", dice=[6])
    assert fact("roll_stands", what=fact("action_win")) in await v5.teller("undo", character="Inez")


async def test_an_undone_v20_roll_gives_back_only_its_willpower(v20):
    await v20.player.create(traits="str=2 willpower=5")
    await v20.player.roll("str + wp", [8, 2], goal=9)
    undone = await v20.teller("undo", character="Inez")
    assert fact("roll_stands", what=fact("action_moderate")) in undone
    assert "Willpower 4 → 5" in undone


async def test_secret_and_npc_tests_leak_nothing(v5):
    await v5.player.create(traits="dex=2 hunger=1")
    secret = await v5.player.roll("dex", [8, 8], goal=9, secret=True)
    again = await secret.press("goal-roll", dice=[8, 2])
    assert again.private
    assert said.EXTENDED_TEST_OF(total=3, goal=9) in again
    assert "Assist" not in again.controls

    await v5.teller("npc create", name="Sheriff", traits="dex=2 hunger=1")
    seen = await v5.teller.roll("dex", [8, 2], goal=9, character="Sheriff")
    again = await seen.press("goal-roll", dice=[8, 2])
    assert said.EXTENDED_TEST_OF(total=2, goal=9) in again.public
    for text in (seen.public, again.public):
        assert "Dexterity" not in text
        assert "[hit" not in text


async def test_v20_helpers_roll_and_a_botch_spoils_everything(v20):
    await v20.player.create(traits="str=2")
    await v20.other.create("Ivo", traits="str=3")
    first = await v20.player.roll("str", [8, 8], goal=9)
    helped = await first.press("goal-assist", by=v20.other, dice=[8, 8, 8])
    assert said.EXTENDED_TEST_OF(total=5, goal=9) in helped
    assert said.EXTENDED_TEST_OF(total=0, goal=9) in await helped.press(
        "goal-assist", by=v20.other, dice=[1, 2, 2]
    )


async def test_a_herd_gives_its_dots_each_week_and_processed_blood_needs_a_merit(v5):
    inez = v5.player
    await inez.create(traits="hunger=5")
    assert said.THAT_TAKES_WHICH_IS_NOT(needs="Herd") in await inez("feed", source="herd")
    assert said.THAT_TAKES_WHICH_IS_NOT(needs="Iron Gullet") in await inez(
        "feed", source="processed"
    )
    await inez.set("herd=3, iron gullet")
    assert "Hunger 5 → 4" in await inez("feed", source="processed")
    assert fact("left_this_week", left=1, night=8) in await inez("feed", source="herd", amount=2)
    for _ in range(7):
        assert said.NOT_DONE in (await inez("feed", source="herd", amount=2)).titles
        await v5.teller("next night")
    assert fact("none_left_this_week", night=15) in await inez("feed", source="herd", amount=3)


@pytest.mark.parametrize("surge_die", [1, 10])
async def test_a_drink_whose_drop_depends_on_an_owed_surge_names_the_hunger_it_leaves(
    v5, surge_die
):
    await v5.player.create(traits=SANDMAN)
    won = await v5.player("hunt", ground="slum", surge="dex", dice=[8, 8, 2, 2, 2, 2, 2, 1])
    kill = fact("feed_to_the_death") + " · " + fact("slakes_down_to", hunger=0)
    await (await won.press(kill)).press(kill, dice=[surge_die])
    assert v5.sheet().state.hunger == 0


async def test_an_undone_drink_can_be_chosen_again(v5):
    await v5.teller("chronicle limits", hunts=1)
    await v5.player.create(traits="str=3 brawl=3 hunger=3 predator=alleycat")
    won = await v5.player("hunt", ground="slum", dice=[6] * 6 + [1])
    kill = fact("feed_to_the_death") + " · " + fact("slakes_hunger", amount=3)
    await (await won.press(kill)).press(kill)
    await v5.player("stain")
    assert not feeds(await v5.player("undo"))  # of the Stain
    undone = await v5.player("undo")
    assert "Hunger 0 → 3" in undone
    assert feeds(undone) == feeds(won)
    assert "Hunger 3 → 2" in await undone.press(
        fact("feed_a_sip") + " · " + fact("slakes_hunger", amount=1)
    )
    assert said.HAS_FED_FROM_THAT_HUNT_ALREADY in await won.press(
        fact("feed_safely") + " · " + fact("slakes_hunger", amount=2)
    )
    await v5.teller("feed", character="Inez")
    assert not feeds(await v5.teller("undo", character="Inez"))  # of another drink
    await v5.player("undo")
    assert "Hunger 3 → 1" in await won.press(
        fact("feed_safely") + " · " + fact("slakes_hunger", amount=2)
    )


async def test_an_npcs_undone_drink_is_offered_in_private(v20):
    await v20.teller("npc create", name="Sheriff", traits="per=2 self-control=5 blood=7")
    won = await v20.teller("hunt", difficulty=6, character="Sheriff", dice=[8, 8, 3])
    await won.press(fact("feed_points", amount=2) + " · " + fact("vessel_safe"))
    undone = await v20.teller("undo", character="Sheriff")
    assert undone.private
    assert feeds(undone) == feeds(won)
