from tests.guards.situations import situation


@situation("v5", "v20")
async def conflicts(t):
    none = await t.player("conflict show")
    board = await t.follow(none, "/conflict start", "Conflict: turn 1", by=t.teller)
    await board.press("Next turn")
    await t.follow(await board.press("Next turn"), "/conflict show", "turn 2", by=t.teller)
    running = await t.teller("conflict start")
    await t.follow(running, "/conflict show", "turn 2", by=t.teller)
    await t.follow(running, "/conflict end", "The conflict is over", by=t.teller)


@situation("v5")
async def rolling_together(t):
    await t.player.create("Ivo")
    await t.inez("dex=4")
    await t.player("character use", character="Inez")
    await t.other.create("Ren")
    call = await t.teller("ask", pool="dex")
    board = await call.press("Roll", by=t.player, dice=[2] * 4)
    again = await call.press("Roll", by=t.player)
    await t.follow(again, "/character use", "You are playing Ivo", character="Ivo")
    early = await board.press("Reroll (1 Willpower)", by=t.player)
    await t.press(early, "Roll", "Ivo", on=call, by=t.player)

    contest = await t("contest", against="Ren", pool="str")
    mistyped = await (await contest.press("Answer", by=t.other)).submit({"pool": "dex + brwal"})
    await t.press(mistyped, "Answer", "dex + brwal", on=contest, by=t.other)


@situation("v20")
async def damage_that_was_undone(t):
    await t.inez()
    await t.other.create("Ren")
    contest = await t.other("contest", against="Inez", pool="dex + brawl", damage="aggravated")
    board = await (await contest.press("Answer", by=t.player)).submit({"pool": "dex"}, [8, 2])
    await board.press("Apply damage to Inez", dice=[8])
    await t("undo", by=t.teller)
    again = await board.press("Apply damage to Inez")
    await t.follow(again, "/damage", "2 aggravated damage", amount=2, kind="aggravated")
