"""Coteries and packs: their page, what they share, the Vaulderie and the Tenets."""

import json

import pytest

from rules.text import limits
from tests.game import ANY
from tests.wording import Button, fact

START, EDIT, INVITE, ROLL, LEAVE = (
    Button(f"coterie-press:{step}") for step in ("start", "edit", "invite", "roll", "leave")
)
REMOVE, VAULDERIE = Button("coterie-remove"), Button("pack-vaulderie")
TENETS = Button("tenets")
DRINK, REFUSE, RESULT = (Button(f"vaulderie-press:{c}") for c in ("drink", "refuse", "result"))


async def fill_in(seat, button, *picked, dice=(), character=None, **answers):
    page = await seat("coterie", **{"character": character} if character else {})
    form = await page.press(button, *picked)
    return await form.submit(form.blanks | answers, dice)


async def found(game, traits="", sheet=""):
    """Have Inez start the coterie called the Rats, and have Ivo join it."""
    await game.player.create("Inez", sheet)
    await game.other.create("Ivo", sheet)
    card = await fill_in(game.player, START, name="Rats", invite="Ivo", traits=traits)
    return await card.press("Ivo: Join", by=game.other)


def coterie(game, name="Inez"):
    return game.sheet(name).standing.coterie


async def test_nobody_joins_without_agreeing(v5):
    await v5.player.create()
    await v5.other.create("Ivo")
    card = await fill_in(v5.player, START, name="Rats", invite="Ivo", traits="Haven 2")
    assert "Haven" not in card.public
    await card.press("Ivo: Join")
    assert coterie(v5, "Ivo") is None
    await (await v5.other("coterie")).press("Decline")
    await card.press("Ivo: Join", by=v5.other)
    assert coterie(v5, "Ivo") is None

    await fill_in(v5.player, INVITE, invite="ivo")
    await (await v5.other("coterie")).press("Join Rats")
    assert coterie(v5, "Ivo") == coterie(v5)
    assert coterie(v5).members == (v5.sheet().id, v5.sheet("Ivo").id)
    assert v5.sql("SELECT * FROM records") == []


async def test_a_member_of_one_coterie_cannot_join_another(v5):
    await found(v5)
    ada = v5.join("Ada")
    await ada.create("Ada")
    card = await fill_in(ada, START, name="Owls", invite="Ivo")
    await card.press("Ivo: Join", by=v5.other)
    assert coterie(v5, "Ivo").name == "Rats"


async def test_any_member_rolls_a_shared_trait_or_their_own_if_higher(v5):
    await found(v5, "Contacts 2, Resources 1, Portillon 3", "man=2 resources=3 hunger=0")
    assert "Contacts 2" in await v5.other.roll("man + contacts", [6] * 4)
    assert "Resources 3" in await v5.other.roll("resources", [6] * 3)
    assert "Portillon 3" in (await fill_in(v5.other, ROLL, "portillon", dice=[6] * 3)).public
    assert "contacts" not in v5.sheet("Ivo").sheet.traits


async def test_a_member_who_leaves_loses_the_shared_traits(v5):
    await found(v5, "Contacts 2")
    await (await (await v5.player("coterie")).press(LEAVE)).press(REMOVE)
    assert v5.sheet().measure("contacts") == 0
    assert v5.sheet("Ivo").measure("contacts") == 2
    assert coterie(v5, "Ivo").members == (v5.sheet("Ivo").id,)


async def test_a_second_import_keeps_the_coterie_and_a_copy_of_the_sheet_has_none(v5):
    await found(v5, "Contacts 2")
    _, file = await (await v5.player("character export")).file()
    assert b"Rats" not in file
    await v5.player.upload(file.replace(b'"humanity": 7', b'"humanity": 8'), character="Inez")
    assert v5.sheet().sheet.humanity == 8
    assert coterie(v5) == coterie(v5, "Ivo")


async def test_only_a_storyteller_removes_a_member_who_is_in_play(v5):
    await found(v5)
    ivo = str(v5.sheet("Ivo").id)
    page = await (await v5.teller("coterie")).press(Button("coterie-view"), str(v5.sheet().id))
    await page.press(REMOVE, ivo, by=v5.player)
    assert coterie(v5, "Ivo") is not None
    await page.press(REMOVE, ivo)
    assert coterie(v5, "Ivo") is None


@pytest.mark.parametrize(
    "traits", ["Haven", "Haven 6", "Haven -1", "Haven 1 Herd 2", "Haven 1, haven 2", "Strength 5"]
)
async def test_traits_that_cannot_be_read_change_nothing_and_can_be_fixed(v5, traits):
    await found(v5, "Herd 1")
    before = coterie(v5)
    refused = await fill_in(v5.player, EDIT, name="Owls", traits=traits)
    assert coterie(v5) == before
    assert (await refused.press(EDIT)).blanks == {"name": "Owls", "traits": traits, "notes": ""}


@pytest.mark.parametrize("guard", ["locked sheets", "approval"])
async def test_guarded_ratings_are_the_storytellers_to_set(v5, guard):
    await found(v5, "Chasse 1")
    opened_earlier = await (await v5.player("coterie")).press(EDIT)
    if guard == "approval":
        await v5.teller("chronicle approval", channel=v5.server.create_text_channel("gate"))
    else:
        await v5.house(locked_sheets=True)
    await opened_earlier.submit({"name": "Rats", "traits": "Chasse 5"})
    await fill_in(v5.player, EDIT, name="Owls")
    assert (coterie(v5).name, coterie(v5).traits) == ("Owls", (("chasse", 1),))
    await fill_in(v5.teller, EDIT, character="Inez", traits="Chasse 2")
    assert coterie(v5, "Ivo").traits == (("chasse", 2),)


async def test_an_edit_is_in_each_ledger_and_spoils_no_roll_or_undo(v5):
    await found(v5, sheet="str=2 brawl=1 hunger=1")
    rolled = await v5.other.roll("str + brawl + surge", [2] * 5)
    await fill_in(v5.player, EDIT, traits="Haven 2")
    await rolled.press(Button("roll:keep"), dice=[7])
    assert fact("rated", trait="Haven", after=2) in await v5.other("ledger")
    await v5.teller("undo", character="Ivo")
    assert coterie(v5, "Ivo") == coterie(v5)


async def test_chasse_is_a_hunting_ground_and_lien_is_offered_except_on_a_hunt(v5):
    await found(v5, "Chasse 4, Lien 2", "man=1 persuasion=1 hunger=0")
    question = await v5.other("hunt", pool="man + persuasion")
    hunt = await question.press(Button("hunt-ground:chasse"), dice=[2, 2])
    assert "difficulty 3" in hunt
    assert Button("hunt-again:lien") not in hunt.controls
    assert "difficulty 3" in await v5.other("hunt", ground="chasse", pool="man", dice=[2])
    assert Button("roll:lien") not in (await v5.other.roll("man + brawl", [2])).controls
    rolled = await v5.other.roll("man + persuasion", [2, 2])
    assert "Lien 2" in await rolled.press(Button("roll:lien"), dice=[6, 6])


async def test_a_shared_herd_does_not_multiply(v5):
    await found(v5, "Herd 3", "hunger=4")
    await v5.player("feed", source="Herd", amount=2)
    await v5.other("feed", source="Herd", amount=2)
    assert v5.sheet("Ivo").state.hunger == 4
    await v5.other("feed", source="Herd", amount=1)
    assert v5.sheet("Ivo").state.hunger == 3


async def test_a_coterie_has_room_for_twelve(v5):
    await v5.teller("npc create", name="Thug", count=limits.COTERIE_MEMBERS + 1)
    names = [f"Thug {number}" for number in range(2, limits.COTERIE_MEMBERS + 1)]
    seen = await fill_in(v5.teller, START, character="Thug 1", name="Gang", invite=",".join(names))
    assert seen.private
    await fill_in(v5.teller, INVITE, character="Thug 1", invite="Thug 13")
    assert len(coterie(v5, "Thug 1").members) == limits.COTERIE_MEMBERS


async def test_a_coterie_is_exported_and_goes_with_its_last_member(v5):
    await found(v5, "Haven 2")
    await v5.join("Ada").create("Ada")
    await fill_in(v5.player, INVITE, invite="Ada")
    export = json.loads((await (await v5.player("privacy export")).file())[1])
    assert export["characters"][0]["standing"]["coterie"]["name"] == "Rats"
    assert [record["sort"] for record in export["records"]] == ["invitation"]

    await (await v5.player("privacy delete")).press(Button("forget-me"))
    page = await v5.other("coterie")
    assert "Haven 2" in page
    assert "Inez" not in page
    await (await v5.other("privacy delete")).press(Button("forget-me"))
    assert "Rats" not in str(v5.everything())


async def test_a_vaulderie_is_one_message_with_a_private_result_for_each(v20):
    page = await found(v20)
    card = await page.press(VAULDERIE)
    assert not card.private
    assert (await card.press(DRINK, by=v20.join("Stranger"))).private
    shared = await card.press(DRINK, by=v20.player, dice=[4, 7])
    assert fact("vinculum_rolled", name="Ivo", rating=7) in shared
    assert fact("vinculum_rolled") not in shared.public
    callers = await shared.press(RESULT, by=v20.other)
    assert fact("vinculum_rolled", name="Inez", rating=4) in callers
    assert fact("vinculum_rolled", name="Ivo") not in callers
    assert fact("vinculum_rolled") not in callers.public

    assert "A - 7\nB 4 -" in await v20.teller("coterie", character="Inez")
    assert "B 4" not in await v20.player("coterie")


async def test_a_vaulderie_can_be_called_off_and_hides_who_would_be_freed(v20):
    await found(v20, sheet="blood=1")
    called = await v20.player("bond vaulderie", pack="Ivo", break_bond=True)
    assert [message.ephemeral for message in called.messages] == [True, False]
    await called.press(REFUSE, by=v20.other)
    assert (await called.press(DRINK, by=v20.other)).private
    assert v20.sql("SELECT * FROM records") == []


async def test_the_table_is_not_told_the_name_of_an_unseen_drinker(v20):
    await v20.player.create()
    await v20.teller("npc create", name="Lurker")
    seen = await v20.teller("bond vaulderie", character="Lurker", pack="Inez", dice=ANY)
    assert "Inez" in seen.public
    assert "Lurker" not in seen.public


async def test_a_stain_shows_the_tenets_beside_the_convictions(v5):
    await v5.player.create(traits="Convictions: Never lie")
    assert len((await v5.player("stain")).embeds) == 1
    settings = await v5.teller("chronicle settings")
    assert (await settings.press(TENETS, by=v5.player)).form is None
    form = await settings.press(TENETS)
    assert (await form.submit({"tenets": "x\n" * (limits.TENETS + 1)})).private
    form = await settings.press(TENETS)
    assert "Spare the young" in (await form.submit({"tenets": "Spare the young\n\nPay"})).public

    stained = await v5.player("stain")
    assert "Spare the young" in stained
    assert "Never lie" in stained
    assert "Never lie" not in stained.public
