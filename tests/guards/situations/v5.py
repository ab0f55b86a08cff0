from tests.guards.situations import ANYONE, EVEN_LOCKED, situation


@situation("v5", hands=ANYONE)
async def too_hungry(t):
    await t.inez()
    for blood in ("potency=1", "potency=4", "potency=8"):
        await t.set(f"{blood} hunger=5")
        await t.follow(await t("rouse"), "/feed", "Hunger 5 → ")
        assert (await t("rouse")).checks


@situation("v5", hands=ANYONE)
async def a_ghoul_with_a_wound(t):
    await t.inez("ah=1", kind="ghoul")
    assert "`/mend" not in await t("mend")  # which would be refused in turn


@situation("v5", hands=ANYONE)
async def booking_a_mend(t):
    await t.inez("ah=1")
    booking = "/mend damage"
    await t.follow(await t("mend"), booking, "Mend booked")
    await t.follow(await t("mend", damage="aggravated"), "/mend cancel", "Mend cancelled")
    await t.follow(await t("mend", cancel=True), booking, "Mend booked")
    await t.set("hunger=5")
    await t.teller("next night")
    failed = await t("wake", dice=[1, 1, 1])
    await t("feed")
    await t.follow(failed, "/mend", "Mend booked")


@situation("v5", hands=ANYONE)
async def stains(t):
    await t.inez("hunger=3 humanity=9")
    await t.follow(await t("remorse"), "/stain", "Stains 0 → 1")
    await t.follow(await t("feed", source="kill"), "/stain", "Stains 1 → 2")
    await t.set("stains=1")
    await t.follow(await t("stain"), "/remorse", "Ended: Degeneration")
    await t.set("humanity=9 stains=0")
    await t.follow(await t("stain", count=3), "/remorse", "Ended: Degeneration")


@situation("v5", hands=ANYONE)
async def resonance(t):
    await t.inez()
    for blood in ("potency=1", "potency=4", "kind=thin-blood potency=0"):
        await t.set(f"{blood} hunger=4 resonance=no")
        await t.follow(await t("resonance", dice=[9, 1, 1]), "/feed", "Resonance (Phlegmatic)")


@situation("v5", hands=EVEN_LOCKED)
async def powers(t):
    await t.inez("auspex=2")
    unknown = await t("power", name="Premonition")
    await t.follow(unknown, "/character learn", "2 checks", power="Premonition", cost=2)
    cheap = await t("power", name="Premonition", checks=1)
    await t.follow(cheap, "/character learn", "1 check", power="Premonition", cost=1)
    dotted = await t("roll", pool="res + auspex.telepathy")
    await t.follow(dotted, "/power", "Rouse Check", name="Premonition")
    await t("next turn")
    await t("macro save", name="peek", power="Premonition")
    doubled = await t("power", name="Premonition", pool="peek")
    await t.follow(doubled, "/roll", "Rouse Check: Premonition", pool="peek")


@situation("v5", hands=EVEN_LOCKED)
async def a_compulsion(t):
    await t.inez()
    await t.follow(await t("compulsion", dice=[4]), "/character set", "Ended: Compulsion")


@situation("v5", hands=("player", "proxy", "locked"))
async def the_wrong_hunger(t):
    await t.inez()
    await t.follow(await t("roll", pool="7 3"), "/character set", "Hunger 1 → 3")
    assert "success" in (await t("roll", pool="7 3")).text.lower()


@situation("v5", hands=ANYONE)
async def an_owed_surge(t):
    await t.inez()
    await t.press(await t("roll", pool="dex + brawl + surge"), "Keep", "Rouse Check")
    await t("next turn")
    owed = await t("roll", pool="dex + brawl + surge")
    assert (await t("roll", pool="dex")).checks
    late = await owed.press("Keep")
    assert late.private and not late.checks and "check" in late


@situation("v5")
async def v20_commands_in_v5(t):
    await t.inez("celerity=2")
    await t("character learn", power="Fleetness")
    spend = await t("blood spend", amount=1)
    await t.follow(spend, "/rouse", "Rouse Check", dice=[6])
    await t.follow(spend, "/power", "Rouse Check", name="Fleetness")
    await t("next turn")
    await t.follow(await t("blood celerity"), "/power", "Fleetness", name="Fleetness")
    boost = await t("blood boost", attribute="strength")
    await t.follow(boost, "/roll", "Surge 2", pool="str + brawl", surge="strength")
    await t.follow(await t("blood chart"), "/rules", "Generation")


@situation("v5")
async def casual_mode(t):
    await t.inez()
    await t.follow(await t.player("chronicle info"), "/rouse", "Rouse Check")
