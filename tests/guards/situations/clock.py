from tests.guards.situations import situation


@situation("v5", "v20")
async def nights(t):
    await t.inez()
    await t("wake")
    dawn = await t.follow(await t("wake"), "/next night", "Night 2", by=t.teller)
    await t.press(dawn, "Wake", "Night 2 begins", by=t.player)
    await t.teller("next night")
    await t.follow(await dawn.press("Wake", by=t.player), "/wake", "Night 3 begins")
    await t.teller("next session")
    unplayed = await t.teller("xp award", amount=2)
    await t.follow(unplayed, "/xp award", "XP 0 → 2", by=t.teller, amount=2, character="Inez")


@situation("v5", "v20")
async def waking_as_a_ghoul_or_in_torpor(t):
    await t.inez(kind="ghoul")
    await t.press(await t.teller("next night"), "Wake", "Night 2 begins", by=t.player)
    await t.set("kind=vampire torpor=yes")
    dawn = await t.teller("next night")
    asleep = await dawn.press("Wake", by=t.player)
    await t.follow(asleep, "/character set", "Ended: Torpor", by=t.teller, character="Inez")
    assert "Strength 1" in await t("roll", pool="str")


@situation("v20")
async def a_crowded_dawn(t):
    for number in range(16):
        await t.player.create(f"Childe {number}", "blush=yes")
    await t.follow(await t.teller("next night"), "/ledger", "Ended: Blush")
