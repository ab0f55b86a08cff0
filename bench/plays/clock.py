"""A city's clock, and XP for many."""


async def play(world, number):
    teller, _, _ = world.table("v5")
    await teller("chronicle clock", nights="storyteller")
    await teller("xp caps", session=0)
    await teller("xp award", amount=1, everyone=True)
