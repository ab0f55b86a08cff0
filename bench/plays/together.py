"""Calls, contests and conflicts."""

import json


async def play(world, number):
    teller, inez, ivo = world.table("v5")
    await ivo("character set", traits="sh=0 ah=0")
    await inez("character set", traits="sw=0 aw=0")
    asked = await inez.press(await teller("ask", pool="wits + 20"), "ask:")
    asked = await inez.press(asked, "failures")
    button = asked.messages[0]["components"][0]["components"][0]  # as if there were pages to turn
    button["custom_id"] = button["custom_id"].replace("ask", "ask-page") + ":0"
    await inez.press(asked, "ask-page")
    await inez.press(await inez("contest", against="Ivo", pool="20"), "contest-cancel")
    contest = await inez("contest", against="Ivo", pool="25", weapon=0)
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
