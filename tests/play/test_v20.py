"""V20: the Blood Pool, rolls, damage and the Virtues."""

import pytest

from tests import said
from tests.game import ANY
from tests.wording import Button, fact, prose


@pytest.fixture
async def ivo(v20):
    traits = "str=2 dex=5 sta=3 celerity=2 brawl=1 melee=4 (knives) drive=2 (vans) blood=9"
    await v20.player.create(generation=8, traits=traits)
    return v20


async def test_a_new_character_is_ready_to_play(v20):
    seen = await v20.player.create()
    for line in (
        said.PRINTED_SHEET_GENERATION(nth="13th"),
        "Blood 10/10",
        "Willpower 5/5",
        "Humanity 7",
        "Courage 3",
    ):
        assert line in seen
    assert "Willpower 6/6" in await v20.player.create("Ivo", traits="willpower=6")
    assert (await v20.player.set("willpower=7 gen=9")).private
    await v20.player.roll("1", ANY)
    await v20.player.set("willpower=8 gen=8")
    sheet = await v20.player("sheet")
    assert "Willpower 7/8" in sheet
    assert "Blood 14/15" in sheet


async def test_generation_sets_pool_limit_and_maximum(v20):
    seen = await v20.player("character create", name="Inez", generation=7)
    assert "/blood chart" in seen
    await v20.teller("npc create", name="Elder", generation=7, traits="str=6")
    assert said.RUNS_FROM_TO_ON_THIS_SHEET in await v20.teller(
        "character set", traits="str=7", character="Elder"
    )
    assert said.IT_NEEDS_TURNS(count=2) in await v20.teller(
        "blood spend", amount=5, character="Elder"
    )
    await v20.teller("blood spend", amount=4, character="Elder")
    assert v20.sheet("Elder").state.blood == 16


async def test_only_a_storyteller_gives_a_player_an_elder(ivo):
    assert "/blood chart" in await ivo.player("character set", traits="generation=7")
    await ivo.teller("npc create", name="Elder", generation=6)
    await ivo.teller("character transfer", player=ivo.player.member, character="Elder")
    await ivo.player("character set", traits="str=7", character="Elder")
    assert not ivo.sheet("Elder").is_npc
    assert ivo.sheet("Elder").rating("strength") == 7


async def test_the_chart_shows_every_generation_and_its_caveat(game):
    seen = await game.player("blood chart")
    assert "15th" in seen
    assert " 4th   50" in seen
    assert prose("v20", "passages", "generation", 2) in seen


async def test_spending_stops_at_the_turns_limit_of_three_blood(ivo):
    seen = await ivo.player("blood boost", attribute="dexterity")
    assert "Blood 9 → 8/15" in seen
    assert fact("blood_this_turn", spent=1, limit=3) in seen
    assert fact("blood_this_turn", spent=3, limit=3) in await ivo.player(
        "blood celerity", actions=2
    )
    for command, options in [
        ("blush", {}),
        ("blood spend", {"amount": 1}),
        ("blood boost", {"attribute": "strength"}),
    ]:
        seen = await ivo.player(command, **options)
        assert seen.private
        assert said.HAS_SPENT_OF_THIS_TURN(spent=3, limit=3) in seen
        assert list(seen.controls) == [Button("next-turn")]
    assert "Dexterity 5 + Brawl 1 + Boost 1 = 7" in await ivo.player.roll("dex+brawl", ANY)
    assert (ivo.sheet().state.blood, ivo.sheet().rating("dexterity")) == (6, 5)

    await ivo.player("next turn")
    seen = await ivo.player("blood boost", attribute="dexterity")
    assert seen.titles == [said.BOOST_LIMIT]
    assert not seen.private
    assert ivo.sheet().state.blood == 6
    assert "Boost 1 + Celerity 2 = 9" in await ivo.player.roll("dex+brawl", ANY)
    await ivo.teller("next scene")
    assert "Boost" not in await ivo.player.roll("dex+brawl", ANY)


async def test_raising_a_boosted_attribute_does_not_take_it_past_the_boost_limit(ivo):
    await ivo.player.set("str=3")
    await ivo.player("blood boost", attribute="strength", dots=3)
    await ivo.player.set("str=5")
    assert "Strength 5 + Brawl 1 + Boost 1 = 7" in await ivo.player.roll("str+brawl", ANY)


async def test_a_spend_that_is_too_large_is_refused_entirely(ivo):
    seen = await ivo.player("blood spend", amount=4)
    assert list(seen.controls) == [said.TAKE_TURNS(count=2)]
    await ivo.player.set("blood=1")
    assert (await ivo.player("blood spend", amount=5)).titles == [said.NOT_ENOUGH_BLOOD]
    await ivo.player.set("blood=9 str=4")
    assert (await ivo.player("blood boost", attribute="strength", dots=3)).titles == [
        said.BOOST_LIMIT
    ]
    assert ivo.sheet().state.blood == 9


async def test_mending_takes_bashing_then_lethal_and_never_aggravated(ivo):
    await ivo.player.set("bashing=1 lethal=1 aggravated=1")
    for title in (
        fact("mended", harm="bashing"),
        fact("mended", harm="lethal"),
        said.V20_NOTHING_TO_MEND,
    ):
        assert (await ivo.player("mend")).titles == [title]
        await ivo.player("next turn")
    assert (ivo.sheet().state.blood, ivo.sheet().wounds, ivo.sheet().state.aggravated) == (7, 1, 1)


async def test_a_mend_is_the_turns_action(ivo):
    await ivo.player.set("bashing=3")
    await ivo.player("mend")
    for command, options in [("mend", {}), ("blood celerity", {}), ("roll", {"pool": "dex+brawl"})]:
        assert (await ivo.player(command, **options)).titles == [said.NOT_THIS_TURN]
    for resisting in ("willpower", "courage", "sta+fortitude"):
        assert fact("action_marginal") | fact(
            "action_moderate"
        ) | said.EVENTS_SUCCESSES in await ivo.player.roll(resisting, ANY)
    await ivo.player("blood boost", attribute="stamina")
    for command, options in [("roll", {"pool": "dex+brawl", "dice": ANY}), ("blood celerity", {})]:
        await ivo.player("next turn")
        await ivo.player(command, **options)
        assert (await ivo.player("mend")).titles == [said.NOT_THIS_TURN]


async def test_celerity_buys_no_more_actions_than_its_rating(ivo):
    assert (await ivo.player("blood celerity", actions=3)).titles == [said.CELERITY_LIMIT]
    await ivo.player("blood celerity")
    assert "Celerity 1 = 7" in await ivo.player.roll("dex+brawl", ANY)
    assert (await ivo.player("blood celerity", actions=2)).titles == [said.NOT_THIS_TURN]


@pytest.mark.parametrize("state", ["lethal=7", "torpor=yes", "unconscious=yes"])
async def test_the_helpless_spend_nothing(ivo, state):
    await ivo.player.set(state)
    before = ivo.everything()
    for command, options in [
        ("blood spend", {"amount": 1}),
        ("blood boost", {"attribute": "strength"}),
        ("blood celerity", {}),
        ("blush", {}),
        ("mend", {}),
        ("roll", {"pool": "dex+brawl"}),
    ]:
        assert (await ivo.player(command, **options)).public
    assert ivo.everything() == before


async def test_a_vampire_with_no_blood_cannot_wake(ivo):
    await ivo.player("wake")
    assert ivo.sheet().state.blood == 9
    await ivo.player.set("blood=0")
    assert said.OUT_OF_BLOOD_TORPOR_IS_NEAR in await ivo.player("sheet")
    await ivo.teller("next night")
    assert (await ivo.player("wake")).titles == [said.CHARACTER_TORPOR]
    assert ivo.sheet().state.torpor


async def test_feeding_stops_at_a_full_pool(ivo):
    assert "Blood 9 → 15/15" in await ivo.player("feed", amount=10)


async def test_the_blush_costs_a_point_and_lasts_the_scene(ivo):
    await ivo.player("blush")
    assert (await ivo.player("blush")).titles == [said.V20_ALREADY_BLUSHING]
    await ivo.teller("next scene")
    assert (ivo.sheet().state.blood, ivo.sheet().state.blush) == (8, False)


async def test_v20_house_rules_apply_and_are_named_in_replies(ivo):
    await ivo.house(
        blush_by_humanity=True, celerity_past_limit=True, book_healing=True, nightly_blood=True
    )
    await ivo.player.set("humanity=5 blood=15")
    assert said.HOUSE_RULE(rule="Blush by Humanity") in await ivo.player("blush")
    assert fact("blood_this_turn", spent=3, limit=3) in await ivo.player(
        "blood celerity", actions=2
    )
    assert said.HOUSE_RULE(rule="Nightly blood") in await ivo.player("wake")
    await ivo.player("next turn")
    await ivo.player.set("lethal=7")
    for _ in range(3):
        assert said.HOUSE_RULE(rule="Book healing") in await ivo.player("mend")
    assert (await ivo.player("mend")).titles == [said.NOT_THIS_TURN]
    assert (ivo.sheet().state.blood, ivo.sheet().state.lethal) == (6, 4)
    assert said.IS_NOT_A_RULE_LEAVE(edition="V20") in await ivo.teller(
        "chronicle settings", reroll_every_check=True
    )


@pytest.mark.parametrize(
    ("pool", "dice", "title", "successes"),
    [
        ("3", [1, 1, 10], fact("action_failure"), 0),
        ("3", [1, 2, 5], fact("action_botch"), 0),
        ("3", [2, 3, 5], fact("action_failure"), 0),
        ("3 7", [6, 7, 10], fact("action_moderate"), 2),
        ("3@4", [4, 1, 10], fact("action_marginal"), 1),
        ("3+wp", [1, 1, 2], fact("action_marginal"), 1),
        ("melee.knives-1", [10, 1, 3], fact("action_marginal"), 1),
        ("melee.knives-1", [10, 10, 6], fact("action_phenomenal"), 5),
        ("drive.vans", [10, 10], fact("action_moderate"), 2),
    ],
)
async def test_each_roll_shows_its_outcome_and_successes(ivo, pool, dice, title, successes):
    seen = await ivo.player.roll(pool, dice)
    assert seen.titles == [title]
    assert said.EVENTS_SUCCESSES(count=successes) in seen
    assert not seen.controls


async def test_willpower_charges_itself_once_a_turn(ivo):
    assert "Willpower 5 → 4/5" in await ivo.player.roll("str+brawl", ANY, willpower=True)
    refusal = await ivo.player.roll("str+brawl+wp")
    await refusal.press("next-turn", dice=ANY)
    assert ivo.sheet().state.willpower_left == 3
    assert (await ivo.player.roll("willpower+wp")).private
    await ivo.player.set("wp=0")
    assert (await ivo.player.roll("str+brawl+wp")).titles == [said.NO_WILLPOWER]
    await ivo.teller("next session")
    assert ivo.sheet().state.willpower_left == 5


async def test_wounds_and_potence_are_itemised(ivo):
    await ivo.player.set("potence=2")
    for levels, part in enumerate(["2 = 5", "Hurt 1", "Injured 1", "Wounded 2", "Mauled 2"], 1):
        await ivo.player.set(f"lethal={levels}")
        assert part in await ivo.player.roll("str+brawl", ANY)
    await ivo.player.set("lethal=6")
    assert (await ivo.player.roll("str+brawl")).titles == [said.NO_DICE]
    assert "Crippled" not in await ivo.player.roll("willpower", [6] * 5)


async def test_every_rating_can_be_rolled(ivo):
    await ivo.player.set("resources=2 auspex=1 conviction=4 path=Path of Night")
    sizes = {
        "res": 2,
        "auspex": 1,
        "conviction": 4,
        "instinct": 3,
        "path": 7,
        "path of night": 7,
    }
    for pool, size in (sizes | {"humanity": 7, "willpower": 5, "app": 1, "blood": 9}).items():
        assert said.EVENTS_SUCCESSES(count=size) in await ivo.player.roll(pool, [6] * size)
    sheet = await ivo.player("sheet")
    assert "Path of Night 7" in sheet
    assert "Conscience" not in sheet


async def test_soak_and_damage_are_one_step(ivo):
    await ivo.player.set("fortitude=1")
    await ivo.player("damage", amount=3, kind="aggravated", armour=1, dice=[6, 6])
    character = ivo.sheet()
    assert (character.state.bashing, character.state.lethal, character.state.aggravated) == (
        0,
        0,
        1,
    )


@pytest.mark.parametrize(("kind", "soaks_lethal"), [("ghoul", [2]), ("mortal", [])])
async def test_the_living_do_not_halve_and_mortals_do_not_soak_lethal(v20, kind, soaks_lethal):
    await v20.player.create(kind=kind)
    await v20.player("damage", amount=3, kind="bashing", dice=[2])
    await v20.player("damage", amount=1, kind="lethal", dice=soaks_lethal)
    assert (v20.sheet().state.bashing, v20.sheet().state.lethal) == (3, 1)
    spent = await v20.player("blood boost", attribute="strength")
    assert spent.titles == [
        fact("boosted", attribute="Strength") if kind == "ghoul" else said.V20_NOT_A_VAMPIRE
    ]


async def test_damage_past_incapacitated(ivo):
    await ivo.player.set("lethal=7")
    await ivo.player("damage", amount=2, kind="aggravated", soak=False)
    character = ivo.sheet()
    assert (character.state.bashing, character.state.lethal, character.state.aggravated) == (
        0,
        5,
        2,
    )
    assert character.state.torpor
    assert not character.state.final_death


async def test_incapacitated_is_torpor_only_without_blood(ivo):
    assert said.TRACKERS_NOW(condition=said.V20_INCAPACITATED) in await ivo.player(
        "damage", amount=7, kind="lethal", soak=False
    )
    assert not ivo.sheet().state.torpor
    await ivo.player.set("lethal=6 blood=0")
    assert (
        said.CHARACTER_TORPOR
        in (await ivo.player("damage", amount=1, kind="lethal", soak=False)).titles
    )


async def test_frenzy_gathers_five_successes_over_turns(ivo):
    assert fact("successes_so_far", gathered=3, needed=5) in await ivo.player(
        "frenzy", kind="Public humiliation", dice=[8, 8, 9]
    )
    seen = await ivo.player("frenzy", dice=[8, 9, 7])
    assert seen.titles == [fact("frenzy_overcome")]
    assert said.AT_DIFFICULTY(target=8) in seen
    assert not ivo.sheet().standing.resisting


async def test_a_failed_test_is_frenzy_until_the_scene_ends(ivo):
    await ivo.player.set("clan=Brujah blood=2 courage=4 lethal=3")
    seen = await ivo.player("frenzy", kind="hunger", difficulty=4, dice=[5, 5])
    assert seen.titles == [fact("frenzy_frenzied")]
    assert "Self-Control (limited by blood) 2" in seen
    assert said.AT_DIFFICULTY(target=6) in seen
    assert "Injured" not in await ivo.player.roll("str+brawl", ANY)
    await ivo.teller("next scene")
    assert (await ivo.player("frenzy", kind="rotschreck", dice=[2] * 4)).titles == [
        fact("rotschreck_frenzied")
    ]


async def test_a_botched_degeneration_roll_costs_humanity_and_conscience(ivo):
    await ivo.player("remorse", dice=[7, 1, 2])
    assert (ivo.sheet().sheet.humanity, ivo.sheet().rating("conscience")) == (6, 2)


async def test_a_v5_command_names_the_one_to_use(ivo):
    for command, options, instead in [
        ("rouse", {}, "/blood spend"),
        ("power", {"name": "Awe"}, "/character learn"),
        ("roll", {"pool": "dex+brawl+surge"}, "/blood boost"),
        ("roll", {"pool": "dex+brawl vs 11"}, said.V20_2_TO_10),
        ("stain", {}, "/remorse"),
        ("compulsion", {}, "/frenzy"),
        ("injury", {}, "/damage"),
        ("resonance", {}, "/feed"),
        ("damage", {"amount": 1, "kind": "superficial"}, "bashing"),
    ]:
        seen = await ivo.player(command, **options)
        assert seen.private
        assert instead in seen


async def test_a_v20_command_names_the_one_to_use(v5):
    assert "/rouse" in await v5.player("blood spend", amount=1)
    assert "surge" in await v5.player("blood boost", attribute="strength")
    assert "/power" in await v5.player("blood celerity")
    assert "/rules" in await v5.player("blood chart")
