"""A reply says what happened, and nothing that did not."""

import sqlite3
from contextlib import closing

import pytest

from tests import said
from tests.game import ANY
from tests.wording import fact, prose


@pytest.fixture(params=["v5", "v20"])
async def either(game, request):
    await game.teller("chronicle create", name="Harbour Nights", edition=request.param)
    return game


async def test_a_character_in_frenzy_does_not_roll_against_another_frenzy(either):
    await either.player.create(traits="frenzy=yes")
    assert (await either.player("frenzy", kind="terror")).titles == [said.IN_FRENZY]
    assert either.sheet().state.frenzy == "fury"


async def test_overflow_tests_nobody_who_is_in_frenzy(v5):
    await v5.strict()
    await v5.player.create(traits="frenzy=yes hunger=5")
    assert len((await v5.player("rouse", forced=True, dice=[1])).embeds) == 1


async def test_a_conflicts_turn_allows_one_roll_against_a_v20_frenzy(v20):
    await v20.player.create()
    await v20.teller("conflict start")
    await v20.player("frenzy", dice=[6, 6, 6])
    assert (await v20.player("frenzy")).titles == [said.NOT_THIS_TURN]
    await v20.teller("next turn")
    assert (await v20.player("frenzy", dice=[6, 6, 6])).titles == [fact("frenzy_overcome")]


async def test_sunlight_does_not_damage_the_living(either):
    for kind in ("mortal", "ghoul"):
        await either.player.create(kind.title(), kind=kind)
        seen = await either.player("damage", amount=3, kind="sunlight", character=kind)
        assert seen.titles == [fact("no_damage")]
        assert not any(each.value for each in either.sheet(kind.title()).trackers() if each.wounds)


async def test_every_v20_roll_says_when_a_one_cancels_and_soak_never_botches(v20):
    await v20.player.create(traits="sta=3")
    for command, options in [
        ("damage", {"amount": 2, "kind": "lethal"}),
        ("frenzy", {}),
        ("remorse", {}),
    ]:
        assert fact("ones_cancel") in await v20.player(command, dice=[9, 9, 1], **options)
    seen = await v20.player("damage", amount=1, kind="lethal", dice=[1, 1, 2])
    assert "Botch" not in seen
    assert "cancels" not in seen
    assert v20.sheet().state.lethal == 2


async def test_a_drink_a_mend_and_a_power_report_only_what_they_did(v5):
    await v5.player.create(traits="potency=3 hunger=4 sh=1")
    seen = await v5.player("feed", source="bag", resonance="choleric")
    assert fact("too_thin_to_resonate") in seen
    assert not v5.sheet().state.resonance
    assert fact("victim_harmed", count=1) in await v5.player("feed", source="harmful", amount=1)
    assert fact("potency_could_mend_more", amount=1, most=2) in await v5.player("mend")
    await v5.player(
        "character learn", power="Arouse Passion", discipline="Presence", level=1, cost=0
    )
    assert (await v5.player("power", name="arouse")).titles == ["Arouse Passion"]


async def test_xp_buys_each_specialty_and_a_free_purchase_is_in_the_log(v5):
    await v5.player.create()
    await v5.teller("xp award", amount=6, character="Inez")
    assert (await v5.player("xp spend", trait="melee (swords, axes)")).titles == [
        fact("xp_spent", xp=6)
    ]
    await v5.player("xp spend", trait="humanity", cost=0)
    assert "Melee (swords) and Melee (axes)" in await v5.player("xp log")
    assert "Humanity: " + fact("price_by_hand") in await v5.player("xp log")


async def test_xp_is_never_taken_for_nothing(v5):
    for name, options, trait, says in [
        ("Ghoul", {"kind": "ghoul"}, "blood potency", said.ONLY_A_VAMPIRE_CAN),
        ("Mortal", {"kind": "mortal"}, "auspex", said.AND_HAS_NO_DISCIPLINES),
        ("Dusk", {"kind": "thin-blood"}, "blood potency", said.POTENCY_STAYS_AT_0),
        (
            "Young",
            {"generation": 12, "traits": "potency=3"},
            "blood potency",
            said.AT_GENERATION_BLOOD_POTENCY_STOPS_AT(most=3),
        ),
    ]:
        await v5.player.create(name, **options)
        await v5.teller("xp award", amount=50, character=name)
        assert says in await v5.player("xp spend", trait=trait, cost=1, character=name)
        assert v5.sheet(name).xp == 50
    assert said.XP_BUYS_ONE_DOT_AT_A_TIME in await v5.player("xp spend", trait="dex", level=4)


async def test_xp_does_not_buy_a_virtue_that_a_path_has_replaced(v20):
    await v20.player.create(traits="conviction=2")
    await v20.teller("xp award", amount=5, character="Inez")
    assert said.IN_PLACE_OF_RAISE(trait="Conscience") in await v20.player(
        "xp spend", trait="conscience", cost=2
    )


async def test_celerity_dots_that_were_rolled_buy_no_actions(v20):
    await v20.player.create(generation=8, traits="celerity=2")
    await v20.player.roll("str", ANY)
    await v20.player("blood celerity")
    await v20.player.roll("dex", ANY)
    assert said.CANNOT_ALSO_BUY_ACTIONS in await v20.player("blood celerity")


async def test_locked_sheets_bar_a_transfer_and_nothing_tells_a_player_to_create(v5):
    await v5.player.create()
    await v5.house(locked_sheets=True)
    assert said.SHEETS_ARE_LOCKED_IN_THIS_CHRONICLE in await v5.player(
        "character transfer", player=v5.other.member
    )
    for command in ("help", "sheet"):
        seen = await v5.other(command)
        assert "/character create" not in seen
        assert prose("help", "start", "ask_for_character") | said.STORYTELLER_TO_MAKE_YOU in seen


async def test_a_new_character_says_who_is_played_and_a_ghoul_displaces_no_vampire(v5):
    await v5.player.create()
    assert said.YOU_ARE_NOW_PLAYING(name="Ivo") in await v5.player.create("Ivo")
    assert said.YOU_ARE_STILL_PLAYING(name="Ivo") in await v5.player.create("Renny", kind="ghoul")
    await v5.other.create("Ana")
    await v5.teller.create("Pet", kind="mortal", player=v5.other.member)
    assert [(await seat("sheet")).titles for seat in (v5.player, v5.other)] == [["Ivo"], ["Ana"]]


async def test_the_recap_counts_its_own_remorse_and_names_whom_the_xp_goes_to(v5):
    await v5.strict()
    await v5.player.create(traits="hunger=2 stains=3")
    await v5.other.create("Ivo")
    await v5.other("wake", dice=[6])
    await v5.player.roll("2 vs 1", [10, 10])
    seen = await v5.teller("next session", xp=1, dice=[2])
    for line in (
        fact("recap_humanity_lost", names="Inez"),
        fact("recap_messy_criticals", names="Inez"),
        fact("recap_played", names="Inez"),
        fact("xp_earners", names="Inez"),
    ):
        assert line in seen


async def test_ending_a_session_twice_asks_first_and_the_button_works_once(v5):
    await v5.player.create(traits="sw=2")
    await v5.teller("next session")
    asked = await v5.teller("next session")
    assert asked.private
    assert v5.sheet().state.willpower_superficial == 1
    assert fact("session_recap", session=2) in (await asked.press("end-session")).public
    assert said.SESSION_HAS_ENDED_ALREADY in await asked.press("end-session")


async def test_an_undo_takes_back_the_mistake_and_the_owed_check_stands(v5):
    await v5.player.create(traits="hunger=3")
    await v5.player("feed", amount=2)
    await v5.player.roll("dex+brawl+surge", ANY)
    seen = await v5.teller("undo", character="Inez", dice=[1])
    assert len(seen.checks) == 1
    assert fact("taken_back", what=[fact("fed")]) in seen
    assert v5.sheet().state.hunger == 4


async def test_a_button_from_an_earlier_night_is_refused(v5):
    await v5.player.create(traits="sh=2 dex=3")
    await v5.player("mend")
    refusal, asked = await v5.player("mend"), await v5.teller("ask", pool="wits")
    rolled = await v5.player.roll("dex", [2, 2, 2])
    await v5.strict()
    await v5.teller("next night")
    assert said.THAT_ROLL_IS_CLOSED in await rolled.press("roll:failures")
    assert said.RETRIES_EXPIRED_RUN_THE_COMMAND in await refusal.press("next-turn")
    assert said.SO_IT_HAS_EXPIRED in await asked.press("ask", by=v5.player)
    assert said.HAS_NOT_WOKEN_TONIGHT in await v5.player("sheet")


async def test_a_button_from_an_earlier_conflict_is_refused(v5):
    await v5.player.create()
    board, asked = await v5.teller("conflict start"), await v5.teller("ask", pool="wits")
    await v5.teller("conflict end")
    await v5.teller("conflict start")
    assert said.ITS_BUTTONS_HAVE_EXPIRED in await board.press("conflict-turn")
    assert said.GROUP_ROLLS_SO_IT_HAS_EXPIRED in await asked.press("ask", by=v5.player)


async def test_a_stale_button_gives_the_true_reason(v5):
    await v5.player.create()
    await v5.other.create("Ivo")
    rolled = await v5.player.roll("dex+brawl+surge", [2, 2, 2])
    await v5.player("blush", dice=[9])
    assert said.CHECK_HAS_BEEN_ROLLED in await rolled.press("roll:keep")

    board = await v5.player("contest", against="Ivo", pool="1", weapon=0)
    ((before_the_roll,),) = v5.sql("SELECT data FROM prompts")
    won = await (await board.press("contest-answer", by=v5.other)).submit({"pool": "1"}, [6, 2])
    await won.press("contest-hit")
    await v5.teller("undo", character="Ivo")
    assert said.DAMAGE_APPLIED_ALREADY in await won.press("contest-hit")
    with closing(sqlite3.connect(v5.path)) as restored, restored:
        restored.execute("UPDATE prompts SET data = ?", (before_the_roll,))
    await v5.restart()
    assert said.BACKUP_IS_RESTORED_START in await won.press("contest-hit")

    night = await v5.teller("next night")
    await v5.player("wake")
    await v5.player.set("torpor=yes")
    seen = await night.press("wake", by=v5.player)
    assert seen.private
    assert seen.titles == [said.IN_TORPOR]
