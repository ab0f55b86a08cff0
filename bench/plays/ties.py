"""A Bond, a Vaulderie and a boon, each from first to last."""


async def play(world, number):
    teller, inez, ivo = world.table("v20")
    await teller("next night")
    await inez("bond drink", regnant="Ivo")
    await ivo.press(await ivo("bond list"), "drink:")
    await ivo("bond undo", thrall="Inez")
    await teller("bond give", character="Ivo", thrall="Inez")
    await teller("bond set", character="Inez", regnant="Ivo", strength=2)
    await teller("character set", character="Inez", traits="torpor=no blood=10")
    await inez("bond defy")
    await inez("bond vaulderie", pack="Ivo")
    await ivo.press(await ivo("bond list"), "vaulderie:")

    await ivo.press(await inez("boon owe", creditor="Ivo", level="minor"), "boon:")
    await ivo("boon repay", boon="minor")
    await inez("boon claim", debtor="Ivo", level="major")
    for address in ("bonds:0:0", "boons:0:0"):  # as if there were pages to turn
        listed = await teller("boon list")
        listed.messages[0]["components"][0]["components"][0]["custom_id"] = address
        await teller.press(listed, address)
    await teller("boon strike", boon="major")
