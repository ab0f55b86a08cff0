from tests.guards.situations import ANYONE, EVEN_LOCKED, situation


@situation("v20", hands=ANYONE)
async def an_empty_pool(t):
    await t.inez("blood=0")
    for kind in ("vampire", "ghoul"):
        await t.set(f"kind={kind} blood=0")
        await t("next turn")
        await t.follow(await t("blood spend", amount=1), "/feed", "Blood 0 → 1")
        assert "Blood 1 → 0" in await t("blood spend", amount=1)
    await t.set("kind=vampire generation=8 blood=1")
    await t("next turn")
    await t.follow(await t("blood spend", amount=3), "/feed", "Blood 1 → 3")


@situation("v20", hands=EVEN_LOCKED)
async def by_hand_in_v20(t):
    await t.inez("humanity=5 aggravated=1")
    hurt = await t("damage", amount=1, kind="bashing", track="willpower")
    await t.follow(hurt, "/character set", "Willpower 5 → 4")
    await t.follow(await t("mend", damage="aggravated"), "/character set", "→ undamaged")


@situation("v20", hands=ANYONE)
async def an_extra_action_not_yet_bought(t):
    await t.inez("celerity=1")
    refused = await t("roll", pool="str + brawl + extra action")
    await t.follow(refused, "/blood celerity", "1 extra action")


@situation("v20", hands=("player", "locked"))
async def v5_commands_in_v20(t):
    await t.inez("generation=8 bashing=1 blood=10")
    await t.follow(await t("rouse"), "/blood spend", "Blood 10 → 9", amount=1)
    await t("next turn")
    surge = await t("roll", pool="str + brawl + surge")
    await t.follow(surge, "/blood boost", "Strength boosted", attribute="strength")
    await t("next turn")
    await t.follow(await t("mend", cancel=True), "/mend", "Mended: 1 bashing")
    await t("next turn")
    dotted = await t("roll", pool="cha + presence.awe")
    await t.set("presence=1")
    await t.follow(dotted, "/power", "Awe", name="Awe")
    await t.follow(await t("resonance"), "/feed", "Fed")
    await t.follow(await t("stain"), "/remorse", "Conscience 3")
    await t.follow(await t("injury"), "/damage", "-1", amount=2, kind="lethal", soak=False)
    await t.follow(await t("compulsion"), "/frenzy", "Self-Control 3")


@situation("v20", hands=ANYONE)
async def holding_off_a_frenzy(t):
    await t.inez()
    held = await t("frenzy", dice=[9, 9, 9])
    await t("next turn")
    await t.follow(held, "/frenzy", "Frenzy overcome", dice=[9, 9, 9])


@situation("v20")
async def an_elder(t):
    refused = await t.player("character create", name="Inez", generation=5)
    await t.follow(refused, "/blood chart", "5th", by=t.player)
