"""What a coterie shares stays right when its members act at cross purposes."""

import pytest

from tests.game import ANY
from tests.play.test_coteries import EDIT, INVITE, LEAVE, REMOVE, coterie, fill_in, found


async def test_a_form_left_open_keeps_what_another_member_has_changed_since(v5):
    await found(v5, "Contacts 2")
    form = await (await v5.player("coterie")).press(EDIT)
    await fill_in(v5.other, EDIT, traits="Contacts 3", notes="The docks")
    await form.submit(form.blanks | {"name": "Mice"})
    assert coterie(v5).name == "Mice"
    assert coterie(v5).traits == (("contacts", 3),)
    assert coterie(v5).notes == "The docks"


async def test_an_emptied_blank_clears_its_part(v5):
    await found(v5, "Contacts 2")
    await fill_in(v5.player, EDIT, notes="The docks")
    await fill_in(v5.player, EDIT, traits="", notes="")
    assert coterie(v5).traits == ()
    assert coterie(v5).notes == ""


async def drink_and_leave(game):
    """Have Inez take 2 of a shared Herd's 3, and leave Ivo with the rest."""
    await found(game, "Herd 3", "hunger=4")
    await game.player("feed", source="Herd", amount=2)
    await (await (await game.player("coterie")).press(LEAVE)).press(REMOVE)


async def test_leaving_does_not_refill_the_herd_until_the_week_is_over(v5):
    await drink_and_leave(v5)
    await v5.other("feed", source="Herd", amount=2)
    assert v5.sheet("Ivo").state.hunger == 4
    for _ in range(7):
        await v5.teller("next night", dice=ANY)
    await v5.other("wake", dice=ANY)
    await v5.teller.set("hunger=4", character="Ivo")
    await v5.other("feed", source="Herd", amount=3)
    assert v5.sheet("Ivo").state.hunger == 1


async def test_a_member_who_comes_back_is_counted_once(v5):
    await drink_and_leave(v5)
    await (await fill_in(v5.other, INVITE, invite="Inez")).press("Inez: Join", by=v5.player)
    await v5.other("feed", source="Herd", amount=1)
    assert v5.sheet("Ivo").state.hunger == 3


async def test_on_the_personal_clock_a_leavers_week_ends_without_them(v5):
    await v5.teller("chronicle clock", nights="personal")
    await drink_and_leave(v5)
    await live(v5, "Ivo", 8)
    await v5.other("feed", source="Herd", amount=3)
    assert v5.sheet("Ivo").state.hunger == 1


async def live(game, name, nights):
    """Pass some personal nights for one character, and leave them hungry."""
    for _ in range(nights):
        await game.teller.set("hunger=0", character=name)
        await game.teller("wake", character=name, dice=ANY)
    await game.teller.set("hunger=4", character=name)


@pytest.mark.parametrize("ahead", ["Inez", "Ivo"])
@pytest.mark.parametrize(("nights", "hunger"), [(6, 4), (7, 1)])
async def test_an_idle_members_drink_counts_for_a_week_of_anothers_personal_nights(
    v5, ahead, nights, hunger
):
    await v5.teller("chronicle clock", nights="personal")
    await found(v5, "Herd 3", "hunger=4")
    await live(v5, "Ivo", 1)
    await live(v5, ahead, 9)
    await v5.player("feed", source="Herd", amount=2)
    await live(v5, "Ivo", nights)
    await v5.other("feed", source="Herd", amount=3)
    assert v5.sheet("Ivo").state.hunger == hunger
