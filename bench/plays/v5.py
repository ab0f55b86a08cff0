"""A V5 night."""

import re

BUTTON = {"type": 2, "style": 2}


async def play(world, number):
    teller, inez, _ = world.table("v5")
    await teller("character set", character="Inez", traits="torpor=no humanity=7 injuries=no")
    await inez("character set", traits="hunger=1 sh=0 ah=0 sw=0 aw=0 stains=0 frenzy=no")
    await inez("character learn", power="Blink")
    await inez.press(await teller("next night"), "wake")
    await inez("roll", pool="dex + athletics")
    await inez.press(await inez("roll", pool="dex + athletics + 20 + surge"), "failures")
    await inez("power", name="Blink")
    await inez("rouse")
    await inez("feed", source="kill")
    await inez("blush")
    await inez("damage", amount=6, kind="superficial")
    await inez("mend")
    await inez.press(await inez("mend"), "next-turn")
    await inez("stain")
    await inez("undo")
    await inez("stain")
    for command in ("remorse", "compulsion", "injury", "resonance", "frenzy", "sheet", "xp log"):
        await inez(command)
    await inez("odds", pool="dex + athletics + 24 vs 12")
    await inez("rules", topic="rouse")
    await inez.press(await inez("help"), "help", "v5")
    await inez.press(await inez("ledger"), "ledger")
    await inez("macro save", name="attack", pool="str + brawl.claws")
    listed = await inez("macro list")
    key = re.search(r"form:(\d+)", str((await inez("sheet")).messages))[1]
    for address in (f"macros:{key}:0:0", f"sheet:{key}:own:0:0"):  # as if there were pages to turn
        data = {"custom_id": address, "component_type": 2}
        message = listed.messages[0] | {"components": [{"type": 1, "components": [data | BUTTON]}]}
        await inez.wait(await inez.send(3, data, message=message))
    await inez("macro delete", name="attack")
    await inez("character forget", power="Blink")
    await teller("next scene")
