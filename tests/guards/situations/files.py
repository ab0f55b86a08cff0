from copy import deepcopy

from tests import sheets
from tests.guards.situations import file, situation


@situation("v5")
async def imports(t):
    player, progeny = t.player, sheets.progeny()
    progeny["ephemeral"]["hunger"] = 0
    progeny["disciplines"][-1]["dicePool"] = "Luck + Rust"
    imported = await player.upload(progeny)
    await t.follow(imported, "/character set", "Hunger 0 → 1")
    await t.follow(imported, "/character learn", "Wits + Occult", power="Rust", pool="wits+occult")

    exported = await t.follow(await player.upload(b"%PDF"), "/character export", "exported")
    await t.follow(exported, "/character import", "Zoë", by=t.player, file=await exported.file())
    resaved = await player.upload({"format": "nightledger", "characters": [0] * 60_000})
    await t.follow(resaved, "/character export", "exported")
    wolf = await t.teller.upload(sheets.foundry_v5(type="werewolf"))
    await t.follow(wolf, "/npc create", "Character created", by=t.teller, name="Wolf")


@situation("v5")
async def foundry_v5(t):
    actor = sheets.foundry_v5()
    actor["system"]["willpower"]["max"], actor["system"]["blood"]["potency"] = 5, 0
    imported = await t.player.upload(actor)
    await t.follow(imported, "/character set willpower", "Willpower")
    await t.follow(imported, "/character set potency", "Potency 1 → 0")
    assert "(5 boxes)" in (await t("sheet")).text.partition("Willpower")[2].splitlines()[0]

    hound = sheets.foundry_spc()
    refused = await t.player.upload(hound)
    await t.follow(refused, "/npc import", "Imported", by=t.teller, file=file(hound))


@situation("v20")
async def foundry_v20(t):
    actor = deepcopy(sheets.foundry_v20())
    actor["system"]["advantages"]["bloodpool"]["temporary"] = 0
    await t.follow(await t.player.upload(actor), "/character set", "Blood 0 → 10")

    actor["system"]["generation"] = 7
    elder = await t.other.upload(actor, name="Elder")
    await t.follow(elder, "/npc import", "Imported", by=t.teller, file=file(actor), name="Elder")
    exported = await t.teller("character export", character="Elder")
    again = {"by": t.teller, "file": await exported.file(), "name": "Twin"}
    await t.follow(exported, "/npc import", "Imported", **again)
