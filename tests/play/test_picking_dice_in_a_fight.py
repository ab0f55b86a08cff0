"""A form of dice rerolls only for the character whose dice it showed."""

from tests.game import ANY


async def test_a_storytellers_open_form_does_not_reroll_for_the_other_side(v5):
    await v5.player.create(traits="dex=3")
    await v5.other.create("Ivo", "str=3")
    board = await v5.other("attack", target="Inez", pool="str")
    board = await board.press("defend:dodge", by=v5.player, dice=[2] * 6)
    form = await board.press("attack-again:pick", by=v5.teller)
    assert "Ivo" in form.form["title"]
    await board.press("attack-again:failures", by=v5.other, dice=[7, 7])
    await form.submit({"dice": ["0"]}, ANY)
    assert v5.sheet().willpower.superficial == 0


async def test_a_players_form_rerolls_their_own_dice(v5):
    await v5.player.create(traits="dex=3")
    await v5.other.create("Ivo", "str=3")
    board = await v5.other("attack", target="Inez", pool="str")
    board = await board.press("defend:dodge", by=v5.player, dice=[7, 2, 2, 2, 2, 2])
    await (await board.press("attack-again:pick", by=v5.player)).submit({"dice": ["0"]}, [8])
    assert v5.sheet().willpower.superficial == 1
