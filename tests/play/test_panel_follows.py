"""The panel moves to the bottom of the channel after each step, and shows the stored trackers."""

import pytest
from discord import ButtonStyle

from tests import said
from tests.game import ANY
from tests.play.test_panel import begin, labels, offers, pick, press
from tests.wording import Button, fact


def panels(game):
    """Return the text of each panel that the player can still see, oldest first."""
    history = game.channel.history(viewer=game.player.member)
    texts = (embed.description or "" for message in history for embed in message.embeds)
    return [text for text in texts if "<t:" in text][1:]  # the first came with the new character


async def surged(game):
    inez = await begin(game, "v5", "dex=3 melee=2")
    pool = await pick(await press(await inez("sheet"), "pool:open"), "pool:first", "Dexterity")
    return await press(await pick(pool, "pool:second", "Melee"), "Surge", [2] * 7)


async def test_a_reroll_posts_an_updated_panel_and_deletes_the_old_one(game):
    rerolled = await press(await surged(game), "roll:failures", [7, 7, 7, 2])
    (panel,) = panels(game)
    assert "Hunger 2" in panel
    assert "Willpower 1 Superficial" in panel
    assert "Dexterity" not in panel
    assert rerolled.messages[-1].ephemeral


async def test_a_new_panel_is_posted_even_if_the_old_one_is_too_old_to_delete(game):
    rolled = await surged(game)
    await game.env.advance_time(20 * 60)
    await press(rolled, "roll:keep", [2])
    assert "Hunger 2" in panels(game)[-1]


@pytest.mark.parametrize("step", ["roll:keep", "roll:failures"])
async def test_a_panel_follows_a_later_step_after_a_restart(game, step):
    rolled = await surged(game)
    await game.restart()
    assert offers(await press(rolled, step), "pool:open")


async def test_a_panel_follows_a_form_of_dice_after_a_restart(game):
    rolled = await surged(game)
    await game.restart()
    form = await press(rolled, "roll:pick", [])
    assert offers(await form.submit({"dice": ["0"]}, ANY), "pool:open")


async def test_a_panel_follows_a_drink_after_a_restart_in_the_middle_of_a_hunt(game):
    inez = await begin(game, "v20", "per=3 blood=6")
    board = await press(await press(await inez("sheet"), "move-hunt"), "Slum", [8, 8, 8, 4])
    await game.restart()
    assert "Blood 8/10" in await press(board, "hunt-feed")
    assert "Blood 8/10" in panels(game)[-1]


async def test_a_panel_follows_next_turn_after_a_restart(game):
    inez = await begin(game, "v20", "generation=13")
    full = await press(await press(await inez("sheet"), said.V20_SPEND), said.V20_SPEND)
    await game.restart()
    assert offers(await press(full, "next-turn"), "pool:open")


async def test_no_panel_follows_the_reroll_of_a_typed_roll(game):
    inez = await begin(game, "v5", "dex=3")
    assert not offers(await press(await inez.roll("dex", [2, 2, 2]), "roll:failures"), "pool:open")


async def test_a_storytellers_press_shows_them_no_panel_and_takes_none_away(game):
    kept = await press(await surged(game), "roll:keep", [2], by=game.teller)
    assert not offers(kept, "pool:open")
    assert len(panels(game)) == 1


async def test_a_press_in_the_dice_channel_redraws_the_panel_in_the_scene(game):
    inez = await begin(game, "v5", "dex=3")
    dice = game.server.create_text_channel("dice")
    await game.teller("chronicle writing", dice_channel=dice)
    await inez("macro save", name="dodge", pool="dex")
    await pick(await inez("sheet"), "move:powers", "dodge", [2, 2, 2])
    await inez.expect(inez.member.click(dice.history()[-1], label="Reroll"), [7, 7])
    (panel,) = panels(game)
    assert "Willpower 1 Superficial" in panel


async def test_the_kill_button_is_red_and_asks_for_confirmation(game):
    inez = await begin(game, "v5", "hunger=3")
    drinks = await press(await inez("sheet"), "drawer:feed")
    assert drinks.controls[labels(drinks, "Kill")[0]][1]["style"] == ButtonStyle.danger.value
    question = await press(drinks, "Kill")
    assert game.sheet().state.hunger == 3
    await press(question, "Kill")
    assert game.sheet().state.hunger == 0


async def test_hunger_5_is_explained_and_offers_a_hunt(game):
    inez = await begin(game, "v5", "hunger=5 predator=Alleycat")
    assert said.TOO_HUNGRY_TO_ROUSE in await inez("sheet")
    refusal = await inez("blush")
    assert said.WHERE_DOES_HUNT(name="Inez") in (await refusal.press("hunt-now")).public


async def test_a_won_hunt_and_a_reached_goal_offer_no_reroll(game):
    inez = await begin(game, "v5", "dex=3 hunger=1")
    lost = await inez("hunt", pool="dex", difficulty=3, dice=[7, 2, 7])
    assert Button("hunt-again:failures") in lost.controls
    won = await inez("hunt", pool="dex", difficulty=1, dice=[7, 2, 7, 2])
    assert not [label for label in won.controls if label.address.startswith("hunt-again")]
    assert not (await inez.roll("dex", [7, 2, 7], goal=2)).controls


async def test_dice_are_picked_from_a_form_wherever_they_fell(game):
    form = await (await game.player.roll("3", [2, 2, 2])).press("roll:pick")
    assert "[hit 8]" in await form.submit({"dice": ["0"]}, [8])
    inez = await begin(game, "v5", "dex=3 com=3")
    form = await (await inez.roll("dex", [2, 2, 2], goal=9)).press("goal-again:pick")
    await form.submit({"dice": ["0"]}, [8])
    hunt = await inez("hunt", pool="dex", difficulty=3, dice=[2, 2, 2])
    await (await hunt.press("hunt-again:pick")).submit({"dice": ["1"]}, [8])
    assert game.sheet().willpower.superficial == 2


async def test_waking_shows_only_the_rouse_check_and_one_embed(game):
    inez = await begin(game, "v5", "dex=3")
    await game.strict()
    await game.teller("chronicle clock", nights="personal")
    await inez("blush", dice=ANY)
    await game.env.advance_time(2 * 86400)
    woken = await inez("wake", dice=[8])
    assert woken.titles == [fact("rouse_check"), fact("awake")]
    assert "Blush of Life" in woken


async def test_notes_on_a_new_character_come_before_the_sheet(v5):
    assert (await v5.player.create()).titles[0] == fact("character_created")


async def test_pasting_only_the_end_of_a_sheet_is_refused(game):
    inez = await begin(game, "v5", "dex=3")
    text = (await inez("sheet")).text
    assert (
        said.NOT_DONE in (await inez("character set", traits=text[text.index("Trackers") :])).titles
    )
    assert game.sheet().rating("dexterity") == 3


@pytest.mark.parametrize(("edition", "button"), [("v5", "Rouse Check"), ("v20", said.V20_SPEND)])
async def test_a_double_tap_pays_once(game, edition, button):
    inez = await begin(game, edition, "generation=8")
    panel = await inez("sheet")
    message, item = panel.controls[labels(panel, button)[0]]
    before = game.sheet().trackers()[0].value
    game.dice.load([1, 1])
    await game.together(*(inez.press_payload(message, item) for _ in range(2)))
    assert abs(game.sheet().trackers()[0].value - before) == 1
    assert len(panels(game)) == 1


async def test_a_press_on_each_of_two_panels_counts(game):
    inez = await begin(game, "v5", "hunger=1")
    sheets = [await inez("sheet"), await inez("sheet")]
    game.dice.load([1, 1])
    await game.together(*(inez.press_payload(*each.controls["Rouse Check"]) for each in sheets))
    assert game.sheet().state.hunger == 3
