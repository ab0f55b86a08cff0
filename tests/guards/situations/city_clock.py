from tests.guards.situations import situation


@situation("v5")
async def personal_nights(t):
    await t.inez()
    await t.follow(await t.teller("chronicle clock", nights="personal"), "/wake", "Night 1 begins")
    slower = await t.teller("chronicle clock", nights="personal", days=2)
    await t.follow(slower, "/wake", "Night 2 begins", by=t.teller, character="Inez")
    refused = await t.teller("next night")
    await t.follow(refused, "/wake", "Night 3 begins", by=t.teller, character="Inez")


@situation("v5")
async def scheduled_nights(t):
    await t.inez()
    await t.teller("chronicle clock", nights="scheduled")
    await t.press(await t.teller("next night"), "Wake", "Night 2 begins", by=t.player)
