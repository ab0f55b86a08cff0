from tests.guards.situations import situation


@situation("v5")
async def a_drink_that_waits(t):
    await t.player.create("Inez")
    await t.other.create("Ren")
    waiting = await t.other("bond drink", regnant="Inez")
    await t.follow(waiting, "/bond list", "Ren drank from Inez", by=t.player)
