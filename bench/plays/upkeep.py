"""Sheets, chronicles and privacy."""

import json

from tests import sheets


async def play(world, number):
    teller, inez, _ = world.table("v5")
    await inez.press(await inez("character set", traits="herd=0 haggling=1"), "confirm")
    panel = await inez.press(await inez("sheet"), "form")
    refused = await inez.submit(await inez.press(panel, "Paste"), text="Haggling 0\nJuggling 1")
    await inez.press(refused, "form-fix")
    await inez.press(refused, "form-confirm")
    await inez.submit(await inez.press(await inez("character edit"), "Paste"), text="Juggling 0")
    await inez.press(await inez("character edit"), "form-done")
    await inez("character export")
    await inez("character list")
    await inez("character use", character="Inez")

    guest = world.seat(9, 0)
    await guest("character import", file=json.dumps(sheets.progeny(name=f"Zoë {number}")).encode())
    await guest("character create", name=f"Guest {number}")
    await guest("character rename", name=f"Stranger {number}")
    await guest("character retire")
    await guest("character restore")
    await teller.press(await teller("npc create", name=f"Thug {number}"), "use")
    await teller("character transfer", character=f"Thug {number}", player=guest)
    await teller("npc create", name="Guard", count=6, stock="Thug")
    await teller("gear add", name="Knife", character="Guard")
    await teller("gear remove", name="Knife", character="Guard")
    await teller("npc dismiss", name="Guard")
    await teller("npc import", file=json.dumps(sheets.foundry_spc()).encode())
    await guest("privacy export")
    await guest.press(await guest("privacy delete"), "forget-me")

    await teller("chronicle info")
    await teller("chronicle mode", mode="casual")
    await teller("chronicle settings", locked_sheets=False)
    await teller("chronicle language", language="en")
    await teller("chronicle rename", name="v5")
    await teller("chronicle export")
    founder, annex = world.seat(0, 5), world.seat(0, 6)
    await founder("chronicle create", name="Brief", edition="v5")
    await founder("chronicle link", name="Brief", channel=annex)
    await annex("chronicle unlink")
    await founder("chronicle storyteller", user=inez)
    await founder("chronicle log", off=True)
    await founder.press(await founder("chronicle delete"), "delete-chronicle")
