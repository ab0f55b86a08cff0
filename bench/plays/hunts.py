"""Hunts and extended tests."""


async def play(world, number):
    teller, inez, ivo = world.table("v5")
    await teller("character set", character="Inez", traits="clan=ventrue hunger=1 sw=0 aw=0")
    where = await inez.press(await inez("hunt", pool="+25"), "hunt-way", "predator_sandman")
    hunt = await inez.press(await inez.press(where, "hunt-ground"), "failures")
    await inez.press(await inez.press(hunt, "hunt-feed"), "toll")
    await teller("character set", character="Inez", traits="clan=none sw=0 aw=0")

    test = await ivo.press(await inez("roll", pool="25", goal=100), "goal-assist")
    await inez.press(await inez.press(test, "goal-roll"), "goal-again")
    await teller("character set", character="Inez", traits="sw=0 aw=0")
