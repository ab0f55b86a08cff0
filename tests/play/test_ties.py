"""Bonds, the Vaulderie and boons."""

import json

from tests import said
from tests.game import ANY
from tests.wording import fact, fact_text, sentence

CONFIRM_IN_A_LIST = said.LABELLED(label=said.PAGES_CONFIRM)


async def pair(game, traits=""):
    await game.player.create("Inez", traits)
    await game.other.create("Ivo")
    return game.player, game.other, game.teller


async def records_of(seat):
    return json.loads((await (await seat("privacy export")).file())[1]).get("records", [])


async def test_a_drink_needs_both_sides_and_a_bond_grows_and_fades(v5):
    inez, ivo, teller = await pair(v5, "res=2 int=1 hunger=1")
    assert said.NIGHT_IF_CONFIRMS_IT(regnant="Ivo") in await inez("bond drink", regnant="Ivo")
    assert said.STILL_WAITS in await inez("bond drink", regnant="Ivo")
    assert said.NO_BLOOD_BOND_HOLDS in await inez("bond defy")
    asked = await ivo("bond list")
    assert said.SOMEONE_ELSE_ONLY_THEY in await asked.press(CONFIRM_IN_A_LIST, by=inez)
    assert said.STRENGTH_OF(strength=1, most=6) in await asked.press(CONFIRM_IN_A_LIST)
    assert said.ANSWERED_OR_WITHDRAWN_ALREADY in await asked.press(CONFIRM_IN_A_LIST)
    assert said.THAT_BOND_ALREADY_HAS_ITS_DRINK in await ivo("bond give", thrall="Inez")

    for _ in range(2):
        await teller("next night")
        await ivo("bond give", thrall="Inez")
        full = await inez("bond drink", regnant="Ivo")
    assert said.STRENGTH_OF_A_FULL_BOND in full
    assert said.DRANK_ON_NIGHTS(nights="1, 2 and 3") in full
    assert said.IT_WEAKENS_ON_NIGHT(night=33) in full

    await inez("wake", dice=ANY)
    defied = await inez("bond defy", dice=[6, 7, 2, 2, 8, 3])
    assert defied.private
    assert fact_text("bond_pulls", difficulty=2) in defied
    assert said.VS_MARGIN(successes=said.EVENTS_SUCCESSES(count=1), target=2) in defied
    assert said.VS_MARGIN(successes=said.EVENTS_SUCCESSES(count=2), target=2) in await defied.press(
        "roll:failures", dice=[9]
    )

    assert said.HAS_NO_DRINK_FROM_ON_RECORD in await inez("bond undo", thrall="Ivo")
    assert said.STRENGTH_OF(strength=2, most=6) in await ivo("bond undo", thrall="Inez")
    for _ in range(29):
        await teller("next night")
    assert said.STRENGTH_OF(strength=1, most=6) in await inez("bond list")


async def test_a_bond_stays_with_its_two_sides(v5):
    inez, ivo, teller = await pair(v5)
    log = v5.server.create_text_channel("log")
    await teller("chronicle log", channel=log)
    await teller("npc create", name="Zarquon", traits="potency=0")
    posts = len(log.history())
    assert said.ONLY_A_STORYTELLER_SETS_A_BOND in await inez(
        "bond set", character="Inez", regnant="Ivo"
    )
    bound = await teller("bond set", character="Inez", regnant="Zarquon", strength=4)
    assert bound.private
    assert said.BLOOD_POTENCY_CAN_HOLD(most=0) in bound
    await ivo("bond give", thrall="Inez")
    assert said.IT_HAS_NO_HOLD_WHILE_THE_FULL_BOND(name=said.SOMEONE_UNKNOWN) in await inez(
        "bond drink", regnant="Ivo"
    )
    assert (await inez("bond defy", dice=ANY)).private
    assert len(log.history()) == posts

    theirs = await ivo("bond list")
    assert said.STRENGTH_OF(strength=1) in theirs
    assert said.IT_HAS_NO_HOLD_WHILE_THE_FULL_BOND | said.SINCE_CANNOT_BE_BOUND not in theirs
    assert "unknown" not in theirs
    assert "Bond" not in await ivo("ledger")
    assert [len(await records_of(seat)) for seat in (inez, ivo)] == [2, 1]
    known = [(await inez("bond list")).text, (await inez("ledger")).text, await records_of(inez)]
    known += [await inez.suggest(f"bond {verb}", "regnant") for verb in ("drink", "defy")]
    assert "Zarquon" not in str(known)
    assert "Potency" not in str(known)
    await teller("bond set", character="Inez", regnant="Zarquon", reveal=True)
    assert await inez.suggest("bond drink", "regnant") == ["Ivo", "Zarquon"]

    for name, traits, why in (
        ("Gus", "kind=ghoul", said.IS_NO_VAMPIRE),
        ("Dusk", "kind=thin-blood", said.TOO_THIN_TO_MAKE),
        ("Magus", "clan=tremere", said.THE_BANE_OF_S_CLAN),
    ):
        await teller("npc create", name=name, traits=traits)
        assert why in await teller("bond give", character=name, thrall="Ivo")
    for told in (
        said.NO_BOND,
        said.NO_BOND,
        said.STRENGTH_OF(strength=1),
        said.STRENGTH_OF(strength=2),
    ):  # at Bane Severity 2
        assert told in await teller("bond give", character="Magus", thrall="Gus")
        await teller("next night")
    assert "V20" in await inez("bond vaulderie", pack="Ivo")


async def test_v20_defiance_and_the_vaulderie(v20):
    inez, ivo, teller = await pair(v20, "willpower=4 clan=tremere")
    assert sentence("bot.render.bonds:_step", 2)(step=2, most=3) in await teller(
        "bond drink", character="Inez", regnant="Ivo"
    )
    assert fact("bond_defied") in await inez("bond defy", dice=[8, 2, 2, 2])
    await teller("bond set", character="Inez", regnant="Ivo", strength=3)
    assert said.IT_WEAKENS_ON_NIGHT(night=241) in await inez("bond list")
    assert "241" not in await ivo("bond list")
    assert fact_text("bond_holds", count=3) in await inez("bond defy", dice=[8, 8, 7, 2])
    assert v20.sheet().state.willpower_left == 4
    assert fact("bond_defied") in await inez("bond defy", dice=[8, 8, 9, 2])
    assert v20.sheet().state.willpower_left == 3

    await teller("npc create", name="Priest")
    await teller.roll("1", [6], character="Priest")
    assert said.A_VAULDERIE_OF_WAITS_FOR(awaited="Ivo and Priest") in await inez(
        "bond vaulderie", pack="Ivo, Priest"
    )
    await (await teller("bond list")).press(said.PAGES_DECLINE)
    await inez("bond vaulderie", pack="Ivo")
    shared = await (await ivo("bond list")).press(CONFIRM_IN_A_LIST, dice=[4, 7])
    assert shared.private
    assert fact("vinculum_rolled", name="Inez", rating=7) in shared
    assert "to Ivo" not in shared
    assert said.TONIGHT_ONLY_ONE in await inez("bond vaulderie", pack="Ivo")

    await teller("next night")
    dice = [3, 9, 10, 5, 6, 1]
    again = await teller("bond vaulderie", character="Priest", pack="Inez, Ivo", dice=dice)
    assert fact("vinculum_rolled") not in again.public
    assert fact("vinculum_rolled_again", name="Ivo", rating=5, was=4) in again
    assert fact("vinculum_rolled_again", name="Inez", rating=6, was=7) in again
    seen = await inez("bond list")
    assert "Priest · " + said.BONDS_VINCULUM(rating=10) in seen
    assert "Vinculum 9" not in seen
    assert "Ivo: 9" not in await inez("ledger")


async def test_a_boon_is_confirmed_repaid_and_struck_off(v5):
    inez, ivo, teller = await pair(v5)
    asked = await inez("boon owe", creditor="Ivo", level="major", reason="A *safe* haven")
    assert fact("major_boon", debtor="Inez", creditor="Ivo") + "\nA *safe* haven" in asked.public
    assert said.SOMEONE_ELSE_ONLY_THEY in await asked.press(said.PAGES_CONFIRM)
    assert said.SOMEONE_ELSE_ONLY_THEY in await asked.press(
        said.PAGES_DECLINE, by=v5.join("Stranger")
    )
    await v5.restart()
    assert (await asked.press(said.PAGES_CONFIRM, by=ivo)).titles == [said.BOON_RECORDED]
    assert said.BOONS_OWES + "\n" + fact("major_boon") in await inez("boon list")

    (label,) = await inez.suggest("boon repay", "boon", "ivo")
    repaid = await inez("boon repay", boon=label)
    assert said.ANSWERED_OR_WITHDRAWN_ALREADY in await asked.press(said.PAGES_CONFIRM, by=ivo)
    assert said.STILL_OWED in await repaid.press(said.PAGES_DECLINE, by=ivo)
    assert said.BOON_REPAID in (await ivo("boon repay", boon="haven")).public
    assert said.BOONS_REPAID + "\n" + fact("major_boon") in await ivo("boon list")

    for name in ("Prince", "Zarquon"):
        await teller("npc create", name=name)
    assert said.THERE_IS_NO_CHARACTER_CALLED in await inez(
        "boon claim", debtor="Prince", level="life"
    )
    assert (await teller("boon owe", character="Prince", creditor="Zarquon", level="life")).private
    await teller("boon claim", character="Prince", debtor="Inez", level="minor")
    assert said.BOON_RECORDED in (await (await inez("boon list")).press(CONFIRM_IN_A_LIST)).public
    owed = await inez("boon repay", boon="prince")
    assert said.BOON_REPAID in await owed.press(said.PAGES_CONFIRM, by=teller)
    assert "Zarquon" not in str([await inez("ledger"), await inez.suggest("boon strike", "boon")])
    assert said.ONLY_A_STORYTELLER_STRIKES in await inez("boon strike", boon="life")
    assert (await teller("boon strike", boon="life")).titles == [fact("boon_struck")]
    assert said.NONE_ON_RECORD in await teller("boon list")

    for _ in range(10):
        await inez("boon claim", debtor="Ivo", level="trivial")
    assert said.HAS_BOONS_WAITING_ON_OTHERS(most=10) in await inez(
        "boon claim", debtor="Ivo", level="trivial"
    )
    assert said.SEVERAL_BOONS_MATCH_PICK in await teller("boon strike", boon="trivial")


async def test_merits_and_flaws_change_a_bond(v5):
    inez, ivo, teller = await pair(v5, "hunger=0")
    await inez.set("Flaws: Bondslave 2, Long Bond 1, Bond Junkie 1")
    await ivo.set("Merits: Unbondable 5")
    bound = await teller("bond drink", character="Inez", regnant="Ivo")
    assert said.STRENGTH_OF_A_FULL_BOND in bound
    assert said.IT_WEAKENS_ON_NIGHT(night=91) in bound
    assert "Bond Junkie 1" in await inez("bond defy", dice=[2] * 4)
    await teller("bond drink", character="Ivo", regnant="Inez")
    assert said.SINCE_CANNOT_BE_BOUND in await ivo("bond list")
    assert said.SINCE_CANNOT_BE_BOUND not in await inez("bond list")
    assert said.NO_BLOOD_BOND_HOLDS in await ivo("bond defy")


async def test_a_tremere_antitribu_adds_one_to_a_vinculums_die(v20):
    *_, teller = await pair(v20, "clan=Tremere antitribu")
    for die, told in (
        (9, "Ivo: 10"),
        (10, fact("vinculum_rolled_again", name="Ivo", rating=10, was=10)),
        (1, fact("vinculum_rolled_again", name="Ivo", rating=10, was=10)),
    ):
        assert told in await teller("bond vaulderie", character="Inez", pack="Ivo", dice=[die, 5])
        await teller("next night")


async def test_a_vaulderie_frees_someone_who_comes_to_it_nearly_empty(v20):
    inez, ivo, teller = await pair(v20)
    await teller("npc create", name="Sire")
    for thrall in ("Inez", "Ivo"):
        await teller("bond set", character=thrall, regnant="Sire", strength=3)
    assert said.WITH_BLOOD_AT_MOST(most=1) in await inez(
        "bond vaulderie", pack="Ivo", break_bond=True
    )
    await ivo.set("blood=1")
    for blood, is_bound in ((2, True), (1, False)):
        await inez.set("blood=1")
        await inez("bond vaulderie", pack="Ivo", break_bond=True)
        await inez.set(f"blood={blood}")
        assert "Blood Bond" not in await (await ivo("bond list")).press(
            CONFIRM_IN_A_LIST, dice=[4, 7]
        )
        assert (sentence("bot.render.bonds:_step") in await inez("bond list")) is is_bound
        await teller("next night")
    assert sentence("bot.render.bonds:_step") in await ivo("bond list")
    assert said.BONDS_VINCULUM(rating=4) in await inez("bond list")


async def test_calling_the_same_vaulderie_agrees_to_it(v20):
    inez, ivo, teller = await pair(v20, "blood=1")
    ren = v20.join("Third")
    await ren.create("Ren")
    await ivo.set("blood=1")
    for thrall in ("Inez", "Ivo"):
        await teller("bond set", character=thrall, regnant="Ren", strength=3)
    await inez("bond vaulderie", pack="Ivo, Ren", break_bond=True)
    await ivo("bond vaulderie", pack="Ren, Inez", break_bond=True)
    await inez("bond vaulderie", pack="Ivo, Ren", break_bond=True)  # which keeps Ivo's word
    await ren("bond vaulderie", pack="Inez, Ivo", dice=[4] * 6)
    bonds = [json.loads(data) for (data,) in v20.sql("SELECT data FROM records")]
    assert [(bond["vinculum"], bond["drinks"]) for bond in bonds] == [(4, [])] * 6


async def test_a_boon_that_both_sides_record_is_one_boon(v5):
    inez, ivo, _ = await pair(v5)
    await inez("boon owe", creditor="Ivo", level="major", reason="A haven")
    await ivo("boon claim", debtor="Inez", level="major", reason="A life")
    await ivo("boon claim", debtor="Inez", level="major")
    boons = [json.loads(data) for (data,) in v5.sql("SELECT data FROM records ORDER BY id")]
    assert [(boon["reason"], boon["stage"]) for boon in boons] == [
        ("A haven", "owed"),
        ("A life", "offered"),
    ]


async def test_confirming_a_boon_from_the_list_updates_the_list(v5):
    inez, ivo, _ = await pair(v5)
    await inez("boon owe", creditor="Ivo", level="major")
    confirmed = await (await ivo("boon list")).press(CONFIRM_IN_A_LIST)
    assert said.BOON_RECORDED in confirmed.public
    assert said.BOONS_OWED + "\n" + fact("major_boon") in confirmed
