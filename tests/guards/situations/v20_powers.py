from tests.guards.situations import situation


@situation("v20")
async def a_v20_power_not_yet_learned(t):
    await t.inez("thaumaturgy=2")
    refused = await t("power", name="Blood Walk")
    await t.follow(refused, "/character learn", "Power learned", power="Blood Walk")


@situation("v20")
async def a_generation_off_the_chart(t):
    refused = await t.player("character create", name="Inez", generation=3)
    await t.follow(refused, "/blood chart", "4th", by=t.player)
