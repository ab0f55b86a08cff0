from tests.guards.situations import situation
from tests.play.buttons.joining import posted


@situation("v5")
async def joining(t):
    staff = t.server.create_text_channel("staff")
    started = await t.teller("chronicle approval", channel=staff)
    created = await t.player.create(traits="xp=9")
    for advice in (created, started):
        await t.follow(advice, "/character submit", "Submitted")
    await t.follow(await t("roll", pool="str"), "/character submit", "Submitted")
    await (await posted(t.teller, staff).press("Return")).submit({"reason": "Too plain"})
    reason = await posted(t.player, t.channel).press("Read why")
    await t.follow(reason, "/character submit", "Submitted")
    await posted(t.teller, staff).press("Approve")
    await t.follow(await t("character set", traits="brawl=1"), "/xp spend", "9 → 6", trait="brawl")

    await t.teller("chronicle limits", characters=1)
    await t.follow(await t("character create", name="More"), "/character retire", "Retired")
    await t("undo", character="Inez")
    assert "Strength 1" in await t("roll", pool="str")
