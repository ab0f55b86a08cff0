"""One round of play that uses every command, button, form and autocomplete."""

import json

from tests import sheets
from tools.command_reference import commands

SUGGESTED = [
    (leaf.qualified_name, option.name)
    for command in commands()
    for leaf in getattr(command, "commands", [command])
    for option in leaf.parameters
    if option.autocomplete
]
BUTTON = {"type": 2, "style": 2}
TRAITS = "str=3 dex=3 sta=5 wits=3 athletics=3 brawl=3 (claws) celerity=2"


def seats(world, edition):
    """A Storyteller and two players, in that edition's channel."""
    return [world.seat(user, {"v5": 0, "v20": 1}[edition]) for user in range(3)]


async def set_up(world):
    for edition in ("v5", "v20"):
        teller, inez, ivo = seats(world, edition)
        await teller("chronicle create", name=edition, edition=edition)
        await inez("character create", name="Inez", traits=TRAITS, generation=8)
        await ivo("character create", name="Ivo", traits=TRAITS)
        for seat, name in ((inez, "Inez"), (ivo, "Ivo")):
            await seat("character use", character=name)


async def play(world, number):
    await _v5(*seats(world, "v5"))
    await _v20(*seats(world, "v20"))
    await _together(*seats(world, "v5"))
    await _upkeep(world, number, *seats(world, "v5"))
    teller, inez, _ = seats(world, "v5")
    for command, option in SUGGESTED:
        typed = "dex + ath" if option == "pool" else "e"
        await (inez if command != "conflict leave" else teller).suggest(command, option, typed)


async def _v5(teller, inez, _):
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
    key = (await inez("sheet")).messages[0]["components"][0]["components"][0]["custom_id"][5:]
    for address in (f"macros:{key}:0:0", f"sheet:{key}:own:0:0"):  # as if there were pages to turn
        data = {"custom_id": address, "component_type": 2}
        message = listed.messages[0] | {"components": [{"type": 1, "components": [data | BUTTON]}]}
        await inez.wait(await inez.send(3, data, message=message))
    await inez("macro delete", name="attack")
    await inez("character forget", power="Blink")
    await teller("next scene")


async def _v20(teller, inez, _):
    await teller("next night")
    await inez("wake")
    await inez("feed", amount=15)
    await inez("blood boost", attribute="dexterity")
    await inez("blood celerity")
    await inez("blood spend", amount=1)
    await inez("blood chart")


async def _together(teller, inez, ivo):
    await ivo("character set", traits="sh=0 ah=0")
    await inez("character set", traits="sw=0 aw=0")
    asked = await inez.press(await teller("ask", pool="wits + 20"), "ask:")
    asked = await inez.press(asked, "failures")
    button = asked.messages[0]["components"][0]["components"][0]  # as if there were pages to turn
    button["custom_id"] = button["custom_id"].replace("ask", "ask-page") + ":0"
    await inez.press(asked, "ask-page")
    await inez.press(await inez("contest", against="Ivo", pool="20"), "contest-cancel")
    contest = await inez("contest", against="Ivo", pool="25")
    rolled = await ivo.submit(await ivo.press(contest, "contest-answer"), pool="2")
    rolled = await inez.press(rolled, "contest-again")
    if "contest-settle" in json.dumps(rolled.messages):
        rolled = await teller.press(rolled, "contest-settle")
    await ivo.press(rolled, "contest-hit")
    await teller("character set", character="Ivo", traits="torpor=no sh=0 ah=0")

    board = await teller("conflict start")
    await inez.press(board, "conflict-join", "engaged")
    await ivo("conflict join")
    await inez.press(await inez("conflict show"), "conflict-show")
    await teller.press(board, "conflict-turn")
    await teller("next turn")
    await teller("conflict leave", character="Ivo")
    await teller("conflict end")
    await teller.press(await teller("coterie"), "coterie")
    await teller("xp award", amount=3)
    await inez("xp spend", trait="herd")
    await teller("next session")
    await teller.press(await teller("next session"), "end-session")


async def _upkeep(world, number, teller, inez, _):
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
    await teller("npc import", file=json.dumps(sheets.foundry_spc()).encode())
    await guest("privacy export")
    await guest.press(await guest("privacy delete"), "forget-me")

    await teller("chronicle info")
    await teller("chronicle mode", mode="casual")
    await teller("chronicle settings", locked_sheets=False)
    await teller("chronicle rename", name="v5")
    await teller("chronicle export")
    founder, annex = world.seat(0, 5), world.seat(0, 6)
    await founder("chronicle create", name="Brief", edition="v5")
    await founder("chronicle link", name="Brief", channel=annex)
    await annex("chronicle unlink")
    await founder("chronicle storyteller", user=inez)
    await founder("chronicle log", off=True)
    await founder.press(await founder("chronicle delete"), "delete-chronicle")
