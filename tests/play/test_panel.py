"""Playing from the panel under `/sheet`, with no typing."""

from tests import said
from tests.game import ANY
from tests.wording import Button, Text, fact

ONE_ROUSE = " · " + said.V5_ROUSE(count=1)
ONE_BLOOD = " · " + said.V20_BLOOD(count=1)


def labels(seen, wanted):
    """Return the labels of the controls that have this address, or that begin with these words."""
    return [each for each in seen.controls if each.address == wanted or each.startswith(wanted)]


def offers(seen, wanted):
    return bool(labels(seen, wanted))


def options(seen, menu):
    _, component = seen.controls[menu]
    return {Text(each["label"]): each["value"] for each in component["options"]}


async def press(seen, wanted, dice=ANY, **more):
    return await seen.press(labels(seen, wanted)[0], dice=dice, **more)


async def pick(seen, menu, beginning, dice=ANY):
    value = next(v for text, v in options(seen, menu).items() if text.startswith(beginning))
    return await seen.press(menu, value, dice=dice)


async def wound(panel, kind, amount, dice=ANY):
    form = await press(panel, said.PANEL_WOUND)
    return await form.submit({"kind": [kind], "amount": [str(amount)]}, dice)


async def begin(game, edition, traits, powers=()):
    await game.teller("chronicle create", name="Chicago", edition=edition)
    greeting = await game.player.create(traits=traits, powers=powers)
    assert Button("form") in greeting.controls
    return game.player


async def test_a_v5_night_is_played_with_no_typing(game):
    inez = await begin(game, "v5", "dex=3 sta=3 melee=2 (swords) protean=3", ["Shapechange"])
    await game.strict()
    await inez("macro save", name="slash", pool="dex + melee")
    await game.teller("next night")
    panel = await inez("sheet")
    assert panel.private
    assert not offers(await press(await inez("sheet"), "drawer:blood"), said.V5_MEND)

    panel = await press(panel, said.V5_WAKE, [2])
    assert "Hunger 1 → 2" in panel.public
    assert not offers(panel, said.V5_WAKE)
    stale = await press(await inez("sheet"), "drawer:blood")
    await press(await press(panel, "drawer:blood"), "Blush" + ONE_ROUSE, [8])
    panel = again = await press(stale, "Blush", [])
    assert said.ALREADY_BLUSHING in again.public
    assert not offers(again, "drawer:blood")

    await game.restart()
    pool = await pick(await press(panel, "pool:open"), "pool:first", "Dexterity")
    pool = await pick(await pick(pool, "pool:second", "Melee (swords)"), "pool:difficulty", "3")
    assert offers(pool, said.ROLL_DICE(count=6))
    rolled = await press(pool, "Surge" + ONE_ROUSE, [8, 8, 8, 2, 2, 2, 7, 7])
    kept = await press(rolled, "roll:keep", [8])
    assert kept.checks

    panel = await pick(kept, "move:powers", "slash", [8, 2, 2, 7, 7])
    assert "Dexterity 3 + Melee 2" in panel.public
    assert offers(panel, "roll:failures")
    form = await pick(panel, "move:powers", "Shapechange" + ONE_ROUSE)
    panel = await form.submit({"strength": ["4"], "dexterity": ["3"], "stamina": ["3"]}, [8])
    panel = await pick(panel, "move:powers", said.V5_END(power="Shapechange"), [])
    panel = await wound(panel, "health/superficial", 2)
    assert game.sheet().health.superficial == 1
    panel = await press(await press(panel, "drawer:blood"), said.V5_MEND + ONE_ROUSE, [8])
    panel = await press(panel, "Rouse", [2])
    assert (game.sheet().health.superficial, game.sheet().state.hunger) == (0, 3)

    panel = await press(await press(panel, "drawer:feed"), "Sip")
    way = await pick(await press(panel, "move-hunt"), said.PREDATOR_TYPE, "Alleycat")
    assert said.HUNT_BOARD_HUNT in (await way.press(next(iter(way.controls)), dice=ANY)).public
    panel = await press(await press(await inez("sheet"), "drawer:beast"), said.TAKE_A_STAIN)
    panel = await press(await press(panel, "drawer:beast"), said.V5_REMORSE, [2, 2])
    assert (game.sheet().state.hunger, game.sheet().sheet.humanity) == (2, 6)
    assert list((await inez("sheet", share=True)).controls) == []


async def test_a_v20_night_is_played_with_no_typing(game):
    traits = "generation=8 dex=3 brawl=2 celerity=1 potence=1 dominate=1"
    await begin(game, "v20", traits)
    await game.teller("next night")
    panel = await press(await game.player("sheet"), said.V20_WAKE)
    blood = game.sheet().state.blood
    panel = await press(await press(panel, "drawer:blood"), "Blush" + ONE_BLOOD)
    panel = await press(await press(panel, "drawer:blood"), "Dexterity +1" + ONE_BLOOD)
    panel = await press(await press(panel, "drawer:blood"), "Celerity" + ONE_BLOOD)
    full = await press(await press(panel, "drawer:blood"), "Potence" + ONE_BLOOD)
    panel = await press(await press(full, "next-turn"), said.V20_SPEND + ONE_BLOOD)
    assert game.sheet().state.blood == blood - 5

    pool = await pick(await press(panel, "pool:open"), "pool:first", "Dexterity")
    pool = await pick(await pick(pool, "pool:second", "Brawl"), "pool:modifier", "-2")
    panel = await press(pool, said.SURE_SUCCESS + " · " + said.V20_WILLPOWER(count=1))
    assert "Brawl 2" in panel.public
    assert game.sheet().state.willpower_left == 4
    await game.env.advance_time(61)
    form = await pick(panel, "move:powers", "Command")
    panel = await form.submit({"difficulty": ["7"]}, ANY)
    assert "Command" in panel.public
    panel = await wound(panel, "health/lethal", 1, [2])
    await game.env.advance_time(61)
    panel = await press(await press(panel, "drawer:blood"), said.V20_MEND + ONE_BLOOD)
    panel = await press(await press(panel, "drawer:feed"), said.FEED_BLOOD(count=2))
    assert (game.sheet().state.blood, game.sheet().state.lethal) == (blood - 4, 0)
    panel = await press(panel, "move-hunt")
    assert said.WHERE_DOES_HUNT(name="Inez") in panel.public
    panel = await pick(await press(panel, "drawer:beast"), "move:triggers", "Torch", [8, 8, 2])
    await press(await press(panel, "drawer:beast"), said.KEEP_RESISTING, [8, 8, 8])
    assert game.sheet().standing.resisting is None


async def test_the_panel_reaches_every_macro_and_respects_rights_and_the_dice_channel(game):
    inez = await begin(game, "v5", "dex=3")
    names = {f"trick {a}{b}" for a in "abcdef" for b in "abcde"}
    for name in sorted(names):
        await inez("macro save", name=name, pool="dex")
    first = await inez("sheet")
    second = await pick(first, "move:powers", said.PANEL_MORE)
    assert {*options(first, "move:powers"), *options(second, "move:powers")} > names
    await inez("macro delete", name="trick fe")
    first = await pick(second, "move:powers", "trick fe", [])
    assert said.THAT_IS_NO_LONGER_ON_OFFER in first
    assert said.SOMEONE_ELSE_ONLY_THEY in await press(first, "Rouse", [], by=game.other)

    dice = game.server.create_text_channel("dice")
    await game.teller("chronicle writing", dice_channel=dice)
    rolled = await pick(first, "move:powers", "trick aa")
    assert said.DICE_CHANNEL_ROLLED(name="Inez") in rolled.public
    assert offers(rolled, "drawer")

    await game.teller.set("torpor=yes", character="Inez")
    assert not offers(await press(rolled, "drawer"), "pool:open")


async def test_a_long_sheet_keeps_its_page_and_the_panel_reaches_every_power(game):
    inez = await begin(game, "v20", "dex=3")
    schools = "auspex animalism dominate presence obfuscate protean serpentis quietus"
    await inez.set(" ".join(f"{school}=5" for school in schools.split()))
    for letter in "abc":
        await inez.set("Convictions: " + "; ".join(f"{letter}{n} " + "x" * 190 for n in range(15)))
    await inez("macro save", name="dodge", pool="dex")
    panel = await press(await inez("sheet"), said.PAGES_MORE)
    rest = await pick(panel, "move:powers", said.PANEL_MORE)
    assert len({*options(panel, "move:powers"), *options(rest, "move:powers")}) == 40 + 1 + 2

    await game.env.advance_time(3 * 24 * 60 * 60)
    assert offers(rest, said.PAGES_BACK)
    assert "Blood 10/10" in rest
    assert (await press(rest, said.V20_SPEND)).public


async def test_the_panel_hides_an_npcs_numbers_and_a_newcomer_waits_for_approval(v5):
    await v5.teller("npc create", name="Lurker", traits="str=4")
    pool = await press(await v5.teller("sheet", character="Lurker"), "pool:open")
    rolled = await press(await pick(pool, "pool:first", "Strength"), said.ROLL_DICE(count=4))
    assert "Lurker" in rolled.public
    assert "Strength" not in rolled.public
    assert [message.ephemeral for message in rolled.messages] == [True, False, True]

    await v5.player.create()
    await v5.house(locked_sheets=True)
    assert (await press(await v5.player("sheet"), "Rouse")).checks
    await v5.house(locked_sheets=False)
    await v5.teller("chronicle approval", channel=v5.server.create_text_channel("staff"))
    await v5.other.create("Ivo")
    assert list((await v5.other("sheet")).controls) == [Button("form"), Button("drawer")]


async def test_a_drink_says_what_it_slakes_and_a_herd_takes_one_press(game):
    inez = await begin(game, "v5", "clan=hecata herd=2 hunger=4")
    drinks = await press(await inez("sheet"), "drawer:feed")
    assert offers(drinks, "Sip from a human · " + said.V5_HUNGER(amount=1) + " · " + said.DOES_HARM)
    assert not offers(drinks, "Herd · " + said.V5_HUNGER(amount=3))
    assert not [text for text in options(drinks, "move:sources") if "Processed" in text]
    await press(drinks, "Herd · " + said.V5_HUNGER(amount=2))
    assert game.sheet().state.hunger == 2

    await inez.set("clan=brujah hunger=1")
    assert list((await press(await inez("sheet"), "drawer:feed")).controls) == [
        "Sip from a human · " + said.HUNGER_STAYS,
        "Kill a human · " + said.V5_HUNGER(amount=1),
        said.PANEL_CANCEL,
    ]


async def test_blood_that_is_not_human_is_picked_from_a_menu(game):
    inez = await begin(game, "v5", "hunger=4")
    await pick(await press(await inez("sheet"), "drawer:feed"), "move:sources", "Large animal")
    assert game.sheet().state.hunger == 2


async def test_the_panel_ends_a_compulsion_and_offers_a_ghoul_no_beast_menu(game):
    inez = await begin(game, "v5", "dex=3")
    panel = await press(await press(await inez("sheet"), "drawer:beast"), said.V5_COMPULSION, [1])
    panel = await press(await press(panel, "drawer:beast"), said.END_THE_COMPULSION)
    assert panel.public
    assert not game.sheet().state.compulsion
    assert not offers(await press(panel, "drawer:beast"), said.END_THE_COMPULSION)

    await game.teller.set("kind=ghoul", character="Inez")
    panel = await press(await inez("sheet"), said.TAKE_A_STAIN)
    assert offers(panel, said.V5_REMORSE)
    assert not offers(panel, "drawer:beast")


async def test_an_urge_has_a_button_and_waking_with_no_blood_warns_of_torpor(game):
    inez = await begin(game, "v20", "clan=toreador")
    panel = await press(
        await press(await inez("sheet"), "drawer:beast"), said.RESIST_THE_URGE, [8, 2, 2]
    )
    assert fact("urge_resisted") in panel.public
    await inez.set("clan=brujah")
    assert not offers(await press(panel, "drawer:beast"), said.RESIST_THE_URGE)

    await inez.set("blood=0")
    await game.teller("next night")
    assert offers(await inez("sheet"), said.V20_WAKE + " · Torpor")
