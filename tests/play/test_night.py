"""The rest of a V5 night: wounds, feeding, the Beast, macros, odds and rules."""

import pytest

from tests import said
from tests.game import ANY
from tests.wording import fact, fact_text


@pytest.fixture
async def inez(v5):
    await v5.player.create(traits="sta=2 com=2 res=2 dex=3 melee=2 (swords)")
    return v5


async def test_damage_is_halved_and_upgrades_on_a_full_track(inez):
    await inez.player.set("sh=4")
    seen = await inez.player("damage", amount=6, kind="superficial")
    assert inez.sheet().health[2:] == (3, 2)
    assert said.TRACKERS_NOW(condition=said.V5_IMPAIRED(of="Health")) in seen
    await inez.player.set("sh=0 ah=0")
    seen = await inez.player("damage", amount=3, kind="superficial", halve=False)
    assert inez.sheet().health[2:] == (3, 0)
    assert "Impaired" not in seen


async def test_willpower_has_its_own_track(inez):
    assert fact("breakdown") in await inez.player(
        "damage", amount=4, kind="aggravated", track="willpower"
    )
    assert inez.sheet().health[2:] == (0, 0)
    assert not inez.sheet().state.torpor


async def test_a_track_all_aggravated_is_torpor_and_more_is_final_death(inez):
    assert said.TRACKERS_NOW(condition=said.CHARACTER_TORPOR) in await inez.player(
        "damage", amount=5, kind="aggravated"
    )
    assert not inez.sheet().state.final_death
    assert fact("final_death_awaits") in await inez.player("damage", amount=1, kind="aggravated")
    assert said.REQUIRE_RIGHT_TO_UNDO_THIS_ONLY_A_STORYTELLER_CAN in await inez.player("undo")


async def test_a_mortal_falls_into_a_coma_and_sun_only_scalds_a_thin_blood(v5):
    await v5.player.create(kind="mortal")
    assert fact("coma_or_death") in await v5.player("damage", amount=4, kind="aggravated")
    assert v5.sheet().state.unconscious
    assert not v5.sheet().state.torpor
    await v5.player.create("Dusk", kind="thin-blood")
    await v5.player("damage", amount=2, kind="sunlight")
    assert v5.sheet("Dusk").health[2:] == (2, 0)


async def test_an_injury_is_a_die_plus_aggravated_boxes(inez):
    await inez.player.set("ah=3 sh=2")
    assert (await inez.player("injury", dice=[10])).titles == [
        fact("injured", injury="Mortal blow")
    ]
    assert inez.sheet().state.torpor


async def test_injuries_count_themselves_until_a_deep_wound_is_mended(inez):
    await inez.player.set("ah=1")
    await inez.player("injury", dice=[10])
    await inez.player("injury", dice=[6])
    assert "Head trauma 1 - Massive wound 2 = 2" in await inez.player.roll("dex+melee", ANY)
    assert fact("aggravated_to_health", amount=2) in await inez.player(
        "damage", amount=1, kind="aggravated"
    )
    await inez.player("mend", damage="aggravated")
    await inez.teller("next night")
    await inez.player("wake", dice=[6, 6, 6])
    assert "Head trauma 2 = 1" in await inez.player.roll("wits+melee", ANY)


@pytest.mark.parametrize(
    ("potency", "hunger", "options", "after", "why"),
    [
        (1, 5, {"amount": 4}, 1, fact("victim_harmed", count=4)),
        (1, 2, {"source": "large animal"}, 1, fact("hunger_floor")),
        (1, 5, {"source": "kill"}, 0, fact("victim_dies")),
        (1, 0, {"source": "sip"}, 0, fact("hunger_unchanged")),
        (2, 4, {"source": "large animal"}, 3, fact("half_from_animals")),
        (2, 4, {"source": "bag"}, 4, fact("half_from_animals")),
        (3, 4, {"source": "large animal"}, 4, fact("nothing_from_animals")),
        (4, 4, {"source": "safe"}, 3, fact("less_from_humans", less=1)),
        (
            5,
            3,
            {"source": "harmful", "amount": 4},
            2,
            fact("potent_hunger_floor", floor=2, potency=5),
        ),
        (8, 5, {"source": "kill"}, 2, fact("less_from_humans", less=2)),
        (8, 2, {"source": "harmful", "amount": 4}, 2, fact("potent_hunger_floor", floor=3)),
    ],
)
async def test_feeding_explains_why_it_slakes_a_different_amount_than_usual(
    v5, potency, hunger, options, after, why
):
    await v5.player.create(traits=f"potency={potency} hunger={hunger}")
    assert why in await v5.player("feed", **options)
    assert v5.sheet().state.hunger == after


async def test_drinking_more_than_the_source_gives_is_refused(inez):
    assert (await inez.player("feed", amount=5)).private
    assert (await inez.player("feed", source="sip", amount=2)).private
    assert said.COULD_BE in await inez.player("feed", source="s")


@pytest.mark.parametrize(
    ("dice", "title"),
    [
        ([5], fact("no_resonance")),
        ([6, 3], fact("fleeting_resonance", humour="Phlegmatic")),
        ([8, 4], fact("fleeting_resonance", humour="Melancholy")),
        ([9, 8, 8], fact("intense_resonance", humour="Choleric")),
        ([10, 9, 9], fact("acute_resonance", humour="Sanguine")),
    ],
)
async def test_resonance_needs_no_character(v5, dice, title):
    assert (await v5.teller("resonance", dice=dice)).titles == [title]


async def test_a_resonance_adds_its_die_until_the_next_feeding(inez):
    await inez.player("feed", resonance="choleric")
    assert "Resonance 1" in await inez.player.roll("dex+celerity", ANY)
    assert "Resonance" not in await inez.player.roll("dex+auspex", ANY)
    await inez.player("feed")
    assert "Resonance" not in await inez.player.roll("dex+celerity", ANY)


async def test_frenzy_rolls_undamaged_willpower_and_a_third_of_humanity(inez):
    await inez.player.set("sw=1 clan=Brujah")
    seen = await inez.player("frenzy", kind="direct sunlight", dice=[10, 10, 2, 2, 2])
    assert seen.titles == [fact("terror_mastered")]
    assert said.VS_MARGIN(target=4) in seen
    assert fact_text("terror_mastered") in seen
    seen = await inez.player("frenzy", kind="fury", difficulty=2, dice=[6, 2, 2])
    assert seen.titles == [fact("fury_frenzied")]
    assert "Brujah bane 2 = 3" in seen
    assert not seen.controls


async def test_frenzy_ignores_wounds_and_bars_rerolls_and_compulsions(inez):
    await inez.player.set("frenzy=yes sh=5")
    seen = await inez.player.roll("dex+melee vs 3", [2, 2, 2, 2, 1])
    assert "Impaired" not in seen
    assert not seen.controls
    assert (await inez.player("compulsion")).titles == [said.V5_IN_FRENZY]


async def test_stains_that_do_not_fit_are_degeneration(inez):
    await inez.player("stain", count=3)
    assert not inez.sheet().is_degenerating
    assert said.TRACKERS_NOW(condition=said.V5_DEGENERATION) in await inez.player("stain", count=2)
    assert inez.sheet().state.willpower_aggravated == 2
    assert "Degeneration 2 = 3" in await inez.player.roll("dex+melee", ANY)


async def test_remorse_clears_stains_in_the_same_step(inez):
    await inez.player.set("stains=1")
    await inez.player("remorse", dice=[5, 5])
    assert (inez.sheet().sheet.humanity, inez.sheet().state.stains) == (6, 0)
    assert (await inez.player("remorse")).titles == [said.NOTHING_TO_REGRET]


async def test_a_compulsion_is_rolled_and_ends_with_the_scene(v5):
    await v5.player.create(clan="Toreador")
    assert (await v5.player("compulsion", dice=[10])).titles == [
        fact("compelled", compulsion="Obsession")
    ]
    assert fact("compulsion_not_counted") in await v5.player.roll("dex+melee", ANY)
    await v5.teller("next scene")
    assert not v5.sheet().state.compulsion


async def test_the_compulsion_button_works_once_and_pays_the_surge_first(inez):
    seen = await inez.player.roll("dex+melee+surge vs 5", [2] * 6 + [1])
    after = await seen.press("roll:compulsion", dice=[2, 1])
    assert after.titles == [
        fact("action_bestial"),
        fact("rouse_check", purpose="Blood Surge"),
        fact("compelled", compulsion="Hunger"),
    ]
    assert (await seen.press("roll:compulsion")).private
    await inez.player("feed")
    assert not inez.sheet().state.compulsion


async def test_a_macro_follows_the_sheet_and_a_modifier_leaves_it_unchanged(inez):
    await inez.player("macro save", name="attack", pool="dex+melee.swords vs 2", note="en garde")
    seen = await inez.player.roll("attack + 2 vs 4", [6] * 8)
    assert said.VS_MARGIN(target=4) in seen
    assert "en garde" in seen
    await inez.player.set("dex=4")
    assert said.VS_MARGIN(target=2) in await inez.player.roll("att", [6] * 7)
    assert "attack: Dexterity + Melee (swords) vs 2 # en garde" in await inez.player("macro list")
    assert (await inez.player.suggest("roll", "pool"))[0] == "attack"
    await inez.player("macro delete", name="attack")
    assert (await inez.player.roll("attack")).private


@pytest.mark.parametrize("name", ["Brawl", "str", "surge", "willpower", "2nd", "a+b", "go vs"])
async def test_a_macro_cannot_take_a_name_that_a_pool_would_misread(inez, name):
    assert (await inez.player("macro save", name=name, pool="dex")).titles == [said.NOT_DONE]


async def test_a_power_costs_the_same_from_a_command_a_macro_and_a_button(inez):
    await inez.player.set("potency=5 athletics=1")
    await inez.player("character learn", power="Blink")
    await inez.player("macro save", name="zip", power="Blink")
    dice = [2, 7, *[6] * 6]
    by_command = await inez.player("power", name="Blink", dice=dice)
    by_button = await (await inez.player.roll("zip")).press("next-turn", dice=dice)
    await inez.player("next turn")
    by_macro = await inez.player.roll("zip", dice)
    assert by_command.text == by_macro.text
    assert by_command.text.partition("\n")[2] in by_button.text  # under the small print
    await inez.player("next turn")
    assert "= 8" in await inez.player.roll("zip + 2", [9, *[6] * 8])


async def test_odds_roll_nothing_and_show_what_would_change_them(inez):
    await inez.player.roll("dex+melee+surge", ANY)
    before = inez.everything()
    seen = await inez.player("odds", pool="dex+melee vs 3")
    assert seen.private
    assert inez.everything() == before
    for line in (
        "50.0% " + said.HUNGER_RISES,
        "51.3% " + said.ANSWERS_WIN,
        "83.7% " + said.WIN_REROLLING_FAILURES,
        fact("odds_surged", count=7),
    ):
        assert line in seen


async def test_odds_count_a_powers_checks_and_its_reroll(inez):
    await inez.player.set("potency=9")
    await inez.player("character learn", power="Flesh of Marble")
    await inez.player("macro save", name="stone", power="Flesh of Marble")
    assert "50.0% " + said.HUNGER_RISES in await inez.player("odds", pool="stone")
    await inez.house(reroll_every_check=True)
    assert "43.8% " + said.HUNGER_RISES in await inez.player("odds", pool="stone")


async def test_v20_odds_show_the_chances_of_success_and_botch(game):
    seen = await game.player("odds", pool="1@6")
    assert "50.0% " + said.ANSWERS_WIN in seen
    assert "10.0% " + said.ANSWERS_BOTCH in seen
    assert "100.0% " + said.ANSWERS_WIN in seen


async def test_rules_follow_this_chronicles_settings(v5):
    assert said.THIS_TABLE_PLAYS(mode="Casual") in await v5.player("rules", topic="rouse")
    await v5.strict()
    await v5.house(reroll_every_check=True)
    seen = await v5.player("rules", topic="rouse")
    assert said.THIS_TABLE_PLAYS(mode="Strict") in seen
    assert "Reroll every check" in seen
    assert said.THIS_TABLE(mode="Strict") in await v5.player("rules", topic="strict")
    assert "Protean" in await v5.player("rules", topic="feral weapons")
    assert said.DID_YOU_MEAN(name="Surge") in await v5.player("rules", topic="serge")


@pytest.mark.parametrize("edition", ["v5", "v20"])
async def test_every_suggested_topic_has_an_answer(game, edition):
    await game.teller("chronicle create", name="Harbour Nights", edition=edition)
    topics = await game.player.suggest("rules", "topic")
    assert len(topics) > 5
    for topic in topics:
        assert (await game.player("rules", topic=topic)).titles == [topic]
