from tests.guards.situations import situation


@situation("v5")
async def attacking(t):
    await t.inez("sta=3")
    await t.other.create("Ren")
    unknown = await t.other("attack", target="Inez", weapon="Harpoon")
    harpoon = {"name": "Harpoon", "rating": 2, "pool": "dex + melee"}
    await t.follow(unknown, "/gear add", "Harpoon", by=t.other, **harpoon)
    board = await t.other("attack", target="Inez", weapon="Harpoon")
    mistyped = await (await board.press("Other", by=t.player)).submit({"pool": "dex + brwal"})
    await t.press(mistyped, "Other", "dex + brwal", on=board, by=t.player)

    hit = await board.press("No defence", by=t.player, dice=[6])
    await t.set("hunger=2")
    form = await hit.press("Adjust", by=t.teller)
    refused = await form.submit({"amount": "2", "kind": ["superficial"]})
    await t.follow(refused, "/character set", "2 Superficial", traits="sh=2")
