"""The panel of switches, in a chronicle of its own."""


async def play(world, number):
    founder = world.seat(0, 7)
    await founder("chronicle create", name="Strictly", edition="v20")
    panel = await founder.press(await founder("chronicle settings"), "switch")
    await founder.press(panel, "by-the-book")
    await founder.press(await founder("chronicle delete"), "delete-chronicle")
