"""V5 rolls: pools, outcomes and Willpower rerolls."""

import pytest

from tests import said
from tests.game import ANY, Seen
from tests.wording import Button, fact, prose


@pytest.fixture
async def inez(v5):
    traits = "str=2 dex=3 cha=2 com=2 res=2 athletics=2 brawl=1 melee=2 (swords, axes) hunger=2"
    await v5.player.create(traits=f"{traits} dominate=2 potency=2")
    return v5


@pytest.mark.parametrize(
    ("dice", "difficulty", "title", "score"),
    [
        (
            [6, 7, 2, 8, 3],
            3,
            fact("action_win"),
            said.VS_MARGIN(successes=said.EVENTS_SUCCESSES(count=3), target=3, margin="+0"),
        ),
        (
            [6, 5, 2, 8, 3],
            3,
            fact("action_failure"),
            said.VS_MARGIN(successes=said.EVENTS_SUCCESSES(count=2), target=3, margin="-1"),
        ),
        ([2, 5, 1, 4, 3], 1, fact("action_total_failure"), said.EVENTS_SUCCESSES(count=0)),
        ([6, 5, 2, 1, 3], 2, fact("action_bestial"), said.EVENTS_SUCCESSES(count=1) + " "),
        ([6, 7, 2, 1, 3], 2, fact("action_win"), said.VS_MARGIN(margin="+0")),
        ([10, 10, 10, 2, 3], 2, fact("action_critical"), said.EVENTS_SUCCESSES(count=5)),
        ([2, 3, 4, 10, 10], 4, fact("action_messy"), said.EVENTS_SUCCESSES(count=4)),
        ([10, 10, 4, 10, 1], 4, fact("action_messy"), said.EVENTS_SUCCESSES(count=5)),
        ([10, 10, 4, 2, 3], 5, fact("action_failure"), said.EVENTS_SUCCESSES(count=4)),
        ([10, 10, 10, 10, 2], 1, fact("action_messy"), said.EVENTS_SUCCESSES(count=8)),
    ],
)
async def test_each_roll_shows_its_outcome_and_successes(inez, dice, difficulty, title, score):
    seen = await inez.player.roll("dex+athletics", dice, difficulty=difficulty)
    assert seen.titles == [title]
    assert score in seen
    assert not seen.private


async def test_no_successes_and_no_difficulty_is_a_failure(inez):
    assert (await inez.player.roll("dex+athletics", [2] * 5)).titles == [
        fact("action_total_failure")
    ]


async def test_with_no_difficulty_the_outcome_is_conditional(inez):
    seen = await inez.player.roll("dex+athletics", [10, 2, 2, 10, 1])
    assert seen.titles == [fact("action", count=4)]
    assert said.IF_IT_WINS(outcome=fact("action_messy")) in seen
    assert said.IF_IT_LOSES(outcome=fact("action_bestial")) in seen


async def test_hunger_never_enlarges_a_pool(inez):
    await inez.player.set("hunger=4")
    seen = await inez.player.roll("2", [3, 8])
    assert "[hunger 3][hunger 8]" in seen
    assert not seen.controls


@pytest.mark.parametrize(
    ("pool", "arithmetic", "size"),
    [
        ("str+br", "Strength 2 + Brawl 1 = 3", 3),
        ("DEX ＋ Athletics − 1", "Dexterity 3 + Athletics 2 - 1 = 4", 4),
        ("dex+melee.sw", "Dexterity 3 + Melee 2 + Specialty (swords) 1 = 6", 6),
        ("cha+dom", "Charisma 2 + Dominate 2 + Blood Potency bonus 1 = 5", 5),
        ("cha+insight+dom", "Charisma 2 + Insight 0 + Dominate 2 = 4", 4),
        ("str-5", said.RAISED_TO_1_DIE(sum="Strength 2 - 5 = -3"), 1),
        ("7", said.EVENTS_DICE(count=7), 7),
    ],
)
async def test_the_pool_is_itemised(inez, pool, arithmetic, size):
    seen = await inez.player.roll(pool, [6] * size)
    assert arithmetic in seen
    assert seen.text.count("[hunger") == min(2, size)


async def test_impairment_takes_two_dice_from_its_own_kind_of_pool(inez):
    await inez.player.set("superficial=4")
    assert "Athletics 2 - Impaired 2 = 3" in await inez.player.roll("dex+athletics", ANY)
    assert "Impaired" not in await inez.player.roll("cha+insight", ANY)
    await inez.player.set("superficial=0 sw=4")
    assert "Impaired" not in await inez.player.roll("dex+athletics", ANY)
    assert "Impaired 2" in await inez.player.roll("cha+insight", ANY)
    assert "Impaired 2" in await inez.player.roll("wits+occult", ANY)


async def test_willpower_and_humanity_rolls_take_no_hunger_and_change_nothing(inez):
    await inez.player.set("sw=1 stains=2")
    for pool, size in (("willpower", 3), ("humanity", 7)):
        seen = await inez.player.roll(pool, [1] * size)
        assert "[hunger" not in seen
        assert not seen.controls
    assert (inez.sheet().sheet.humanity, inez.sheet().state.stains) == (7, 2)


async def test_a_power_adds_the_potency_bonus_and_takes_the_better_attribute(inez):
    await inez.player.set("animalism=2")
    await inez.player("character learn", power="Feral Whispers")
    seen = await inez.player("power", name="Feral Whispers", pool="+1", dice=[6, *[7] * 6])
    assert "Charisma 2 + Animalism 2 + 1 + Blood Potency bonus 1 = 6" in seen
    assert seen.titles == [fact("rouse_check", purpose="Feral Whispers"), fact("action", count=6)]
    await inez.player("next turn")
    seen = await inez.player("power", name="Feral Whispers", pool="none", dice=[6])
    assert seen.titles[1] == "Feral Whispers"
    await inez.player("next turn")
    seen = await inez.player("power", name="Feral Whispers", pool="dex+brawl", dice=ANY)
    assert "Dexterity 3 + Brawl 1 + Blood Potency bonus 1 = 5" in seen


async def test_take_half_and_an_automatic_win_roll_nothing(inez):
    half = await inez.player.roll("dex+athletics vs 2", mode="take half")
    assert half.titles == [fact("action_win")]
    assert said.EVENTS_SUCCESSES(count=2) in half
    assert not half.controls
    assert (await inez.player.roll("dex+athletics vs 3", mode="take half")).titles == [
        fact("action_failure")
    ]
    assert said.VS_MARGIN(margin="+0") in await inez.player.roll(
        "dex+brawl vs 2", mode="automatic win"
    )
    assert said.TWICE_THE_DIFFICULTY in await inez.player.roll(
        "dex+athletics 3", mode="automatic win"
    )
    assert said.NEEDS_A_DIFFICULTY_ADD_ONE_LIKE in await inez.player.roll(
        "dex", mode="automatic win"
    )


async def test_one_roll_combat_has_no_reroll_and_offers_its_damage_once(inez):
    seen = await inez.player.roll("dex+athletics vs 2", [6, 2, 2, 2, 2], mode="one-roll combat")
    assert list(seen.controls) == [said.TAKE_SUPERFICIAL(amount=3)]
    await seen.press(said.TAKE_SUPERFICIAL(amount=3))
    assert (await seen.press(said.TAKE_SUPERFICIAL(amount=3))).private
    assert inez.sheet().state.health_superficial == 3


async def test_a_reroll_charges_willpower_and_leaves_the_first_dice_visible(inez):
    seen = await inez.player.roll("dex+athletics+2 vs 3", [2, 3, 4, 5, 9, 2, 2])
    after = await seen.press("roll:failures", dice=[6, 7, 1])
    assert after.titles == [fact("action_win")]
    assert not after.controls
    assert said.REROLLED_FROM(dice=["[miss 2][miss 3][miss 4][miss 5][hit 9]"]) in after
    assert "[hit 6][hit 7][miss 1][miss 5][hit 9]" in after
    assert inez.sheet().state.willpower_superficial == 1


@pytest.mark.parametrize(
    ("dice", "offered"),
    [
        ([2, 3, 4, 2, 2], [Button("roll:failures")]),
        ([2, 7, 10, 2, 2], [Button("roll:failures"), Button("roll:crits")]),
        ([10, 7, 7, 10, 2], [Button("roll:messy"), Button("roll:compulsion")]),
        ([10, 10, 10, 2, 2], []),
        ([7, 7, 7, 10, 10], [Button("roll:compulsion")]),
    ],
)
async def test_each_reroll_is_offered_where_it_would_help(inez, dice, offered):
    seen = await inez.player.roll("dex+athletics vs 1", dice)
    assert [label for label in seen.controls if label != Button("roll:pick")] == offered
    assert len(seen.messages[0].components) == 1


async def test_avoid_messy_rerolls_the_normal_tens(inez):
    seen = await inez.player.roll("dex+athletics vs 2", [10, 7, 2, 10, 2])
    assert (await seen.press("roll:messy", dice=[6])).titles == [fact("action_win")]


async def test_picked_dice_are_rerolled_and_never_hunger_dice(inez):
    seen = await inez.player.roll("dex+athletics", [10, 7, 2, 3, 3])
    assert (await seen.press("roll:pick", "3")).private
    after = await seen.press("roll:pick", "0", "2", dice=[1, 9])
    assert "[miss 1][hit 7][hit 9]" in after


async def test_a_real_client_can_use_the_buttons_and_the_form(inez):
    seen = await inez.player.roll("40", ANY)
    await inez.player.expect(
        inez.player.member.click(
            seen.messages[0], custom_id=seen.controls["roll:failures"][1]["custom_id"]
        ),
        ANY,
    )
    seen = await inez.player.roll("5", ANY)
    await (await seen.press("roll:pick")).submit({"dice": ["0"]}, ANY)
    assert inez.sheet().state.willpower_superficial == 2


async def test_a_reroll_on_a_full_track_turns_a_box_aggravated(inez):
    await inez.player.set("sw=4")
    await (await inez.player.roll("dex+athletics", [2] * 5)).press("roll:failures", dice=ANY)
    assert inez.sheet().willpower[2:] == (3, 1)


async def test_someone_elses_press_is_refused_and_the_button_still_works(inez):
    seen = await inez.player.roll("dex+athletics", [2] * 5)
    assert (await seen.press("roll:failures", by=inez.other)).private
    await inez.env.advance_time(6 * 3600)
    await inez.restart()
    await seen.press("roll:failures", dice=[6, 6, 6])
    assert (await seen.press("roll:failures")).private
    assert inez.sheet().state.willpower_superficial == 1


async def test_the_next_action_closes_a_roll(inez):
    seen = await inez.player.roll("dex+athletics", [2] * 5)
    await inez.player("blush")
    assert said.THAT_ROLL_IS_CLOSED in await seen.press("roll:failures")


async def test_a_secret_roll_and_its_refusal_stay_private(inez):
    seen = await inez.player.roll("dex+athletics", [2] * 5, secret=True)
    assert seen.private
    assert (await seen.press("roll:failures", dice=ANY)).private
    await inez.player.set("hunger=5")
    assert (await inez.player.roll("dex+athletics+surge", secret=True)).private


async def test_numbers_must_agree_with_the_sheets_hunger(inez):
    assert said.VS_MARGIN(target=3) in await inez.player.roll("7 2 3", ANY)
    seen = await inez.player.roll("7 3")
    assert seen.private
    assert "`7 vs 3`" in seen
    assert "hunger=3" in seen


async def test_plain_numbers_need_no_chronicle_and_can_be_rerolled(game):
    seen = await game.player.roll("4 1 2 # a leap", [2, 2, 7, 3])
    assert seen.titles == [fact("action_failure")]
    assert "a leap" in seen
    assert "[hunger 3]" in seen
    assert (await seen.press("roll:failures", by=game.other)).private
    after = await seen.press("roll:failures", dice=[6, 6])
    assert after.titles == [fact("action_win")]
    assert fact("mark_your_own_willpower") in after
    assert (await game.player.roll("3@7+wp", [1, 2, 3])).titles == [fact("action_marginal")]


async def test_plain_numbers_work_in_a_dm(game):
    user = game.player.member.user
    game.dice.load([6, 6, 1])
    assert fact("action", count=2) in Seen(game.player, await user.slash("roll", pool="3 1"))
    assert said.CHRONICLES_LIVE_IN_SERVERS in Seen(game.player, await user.slash("sheet"))


async def test_each_missing_piece_names_the_next_step(game):
    assert "/chronicle create" in await game.player.roll("dex+brawl")
    assert prose("help", "start", "create_chronicle") in await game.player("help")
    await game.teller("chronicle create", name="Harbour Nights", edition="v5")
    assert "/character build" in await game.player.roll("dex+brawl")
    assert "/character build" in await game.player("rouse")


@pytest.mark.parametrize(
    ("pool", "says"),
    [
        ("dex+athleticks", said.DID_YOU_MEAN(name="Athletics")),
        ("dex+s", said.COULD_BE),
        ("dex+brawl hunger 2", "`vs`"),
        ("dex+melee.spears", said.THERE_IS_NO_SPECIALTY_CALLED(trait="Melee")),
        ("dex+melee.swords+brawl+spec", said.ONLY_ONE_SPECIALTY_COUNTS),
        ("51", said.A_POOL_HOLDS_DICE_AT_MOST(most=50)),
        ("dex+49", said.THAT_MAKES_DICE_AND_A_POOL(size=52)),
        ("0", said.SAY_WHAT_TO_ROLL),
        ("7@6", said.SETS_A_V20_DIFFICULTY_AND_THIS),
        ("dex+brawl+wp", said.REROLLS_DICE_AFTERWARDS),
        ("dex vs 21", said.OF_SUCCESSES_AT_MOST(most=20)),
    ],
)
async def test_a_bad_pool_is_refused_privately_and_changes_nothing(inez, pool, says):
    before = inez.everything()
    seen = await inez.player.roll(pool)
    assert seen.private
    assert says in seen
    assert inez.everything() == before


async def test_an_overlong_name_in_an_option_is_refused(inez):
    assert said.CHARACTERS_LONG_AND_THIS(most=50) in await inez.player.roll(
        "dex+brawl", surge="9" * 100
    )
    assert said.POOLS_CHARACTERS_LONG_AND_THIS(most=50) in await inez.player(
        "power", name="_" * 100
    )
    assert said.SHEET_TEXT_CHARACTERS_LONG_AND_THIS(most=50) in await inez.player(
        "character set", traits="ß" * 50 + "=1"
    )


async def test_autocomplete_finishes_the_term_being_typed(inez):
    suggest = inez.player.suggest
    assert await suggest("roll", "pool", "dex + ath") == ["dex + ath", "dex + Athletics"]
    assert await suggest("roll", "pool", "dex+melee.sw") == ["dex+melee.sw", "dex+Melee (swords)"]
    assert (await suggest("roll", "pool", "dex+"))[0] == "dex+Athletics"
    assert await suggest("roll", "pool", "dex+brawl vs 3") == ["dex+brawl vs 3"]
    assert await suggest("roll", "surge", "de") == ["Dexterity"]
    assert "Feral Weapons" in await suggest("character learn", "power", "feral")


async def test_dice_are_text_when_the_upload_fails(v5):
    v5.env.inject_error("GET", "/applications/*/emojis")
    await v5.restart()
    assert "`8` `2` 🩸 `1`" in await v5.player.roll("3 1", [8, 2, 1])


async def test_dice_pictures_are_uploaded_once(v5):
    v5.env.backend.application_emojis.clear()
    for _ in range(2):
        await v5.restart()
    assert len(await v5.env.bot.fetch_application_emojis()) == 44


async def test_a_view_that_serves_again_has_only_its_new_rolls_buttons_and_dice(v5):
    await v5.player.create("Inez", "dex=2 hunger=0")
    await v5.other.create("Ivo", "dex=2 hunger=0")
    first, second = await v5.player.roll("dex", [2, 3]), await v5.other.roll("dex", [4, 5])
    menu = (await second.press("roll:pick")).form["components"][0]["component"]
    assert [option["label"] for option in menu["options"]] == [
        said.ROLLS_FAILURE(face=4),
        said.ROLLS_FAILURE(face=5),
    ]
    for seen, name in ((first, "Inez"), (second, "Ivo")):
        await seen.press("roll:failures", dice=[6, 6])
        assert v5.sheet(name).state.willpower_superficial == 1
