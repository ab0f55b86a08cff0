"""An attack, and each way of answering it."""


async def play(world, number):
    teller, inez, ivo = world.table("v5")
    for name in ("Inez", "Ivo"):
        await teller("character set", character=name, traits="torpor=no sh=0 ah=0 sw=0 aw=0")
    await inez("character set", traits="hunger=1")
    board = await ivo.press(await inez("attack", target="Ivo", pool="+25"), "no_defence")
    board = await inez.press(board, "attack-again")
    await teller.submit(await teller.press(board, "adjust"), amount="1", kind="superficial")
    board = await inez("attack", target="Ivo", pool="+25")
    board = await ivo.submit(await ivo.press(board, "defend-other"), pool="+20")
    await teller.press(board, "attack-keep")
    await teller("npc create", name=f"Guard {number}")
    await teller("conflict defence", character=f"Guard {number}", how="dodge")
    await teller("npc dismiss", name=f"Guard {number}")
    for name in ("Inez", "Ivo"):
        await teller("character set", character=name, traits="torpor=no sh=0 ah=0 sw=0 aw=0")
