import re

from tests import sheets
from tests.guards.situations import file, situation


@situation()
async def getting_started(t):
    page = await t.player("help")
    await t.follow(page, "/roll 7 2", "[hunger", by=t.player)
    await t.follow(page, "/roll 7@6", "difficulty 6", by=t.player)
    await t.follow(page, "/chronicle create", "begins", by=t.teller, name="Harbour", edition="v5")
    page = await t.player("help")
    await t.follow(page, "/roll 7 vs 3", "vs 3")
    await t.follow(page, "/character import", "Imported", file=file(sheets.progeny()))
    await t.follow(page, "/character create", "Character created", name="Inez")
    await t.follow(page, "/roll dex", "+ Athletics 0")


@situation("v5")
async def help_on_rolling(t):
    page = await t.player("help", topic="rolling")
    await t.follow(page, "/roll 7 2 3", "vs 3")
    await t.inez("dex=3 melee=2 (swords)")
    await t.other.create("Ivo")
    await t.follow(page, "/roll dex + athletics", "[hunger")
    await t.follow(page, "/roll str+brawl", "vs 3")
    await t.follow(page, "/roll dex+melee", "= 5")
    await t.follow(page, "/roll wits+occult", "the sigil")
    await t.follow(page, "/macro save", "stab", name="stab", pool="dex + melee")
    await t.follow(page, "/odds", "5 dice", pool="stab")
    await t.follow(page, "/contest", "Inez against Ivo", against="Ivo", pool="stab")
    elsewhere = t.player.at(t.server.create_text_channel("lobby"))
    await t.follow(page, "/roll 7@6", "difficulty 6", by=elsewhere)


@situation("v5", "v20")
async def help_on_the_sheet(t):
    await t.inez()
    page = await t.player("help", topic="sheet")
    await t.press(page, "Edit", "Editing Inez", on=await t.follow(page, "/sheet", "Strength 1"))
    await t.follow(page, "/character set str", "Strength 1 → 3")
    await t.teller("xp award", amount=20, character="Inez")
    await t.follow(page, "/xp spend", "Dexterity 1 → 2", trait="dexterity")
    await t.follow(page, "/undo", "Dexterity 2 → 1")
    await t.follow(page, "/ledger", "Strength 1 → 3")
    await t.follow(page, "/privacy", "Your data", subcommand="export")
    copy = await (await t.follow(page, "/character export", "exported")).file()
    await t.follow(page, "/character import", "Imported", file=copy, name="Ines")
    await t.follow(page, "/character use", "You are playing Inez", character="Inez")
    await t("roll", pool="str")
    tracker = re.search(r"`(.*)` corrects trackers", page.text)[1]
    assert (await t.follow(page, tracker, "Edited by hand")).public


@situation("v5")
async def help_on_v5(t):
    await t.inez("auspex=2 sta=3")
    await t.teller("chronicle mode", mode="strict")
    page = await t.player("help", topic="v5")
    surged = await t.follow(page, "/roll", "Surge 2")
    await t.press(page, "Keep", "Rouse Check", on=surged, dice=[6])
    await t.follow(page, "/character learn", "Power learned", power="Premonition")
    await t.follow(page, "/power", "Rouse Check", name="Premonition", dice=[6] * 4)
    await t.follow(page, "/damage", "Superficial", amount=2, kind="superficial")
    await t.teller("next night")
    for command in ("/wake", "/rouse", "/blush", "/mend"):
        await t.follow(page, command, "Rouse Check", dice=[6])
    await t.set("hunger=3")
    await t.follow(page, "/feed", "Hunger 3 → 2")
    await t.follow(page, "/resonance", "Resonance")
    await t.follow(page, "/injury", "Injury")
    await t.follow(page, "/compulsion", "Compulsion")
    await t.follow(page, "/stain", "Stains 0 → 1")
    await t.follow(page, "/remorse", "Stains 1 → 0")
    await t.follow(page, "/frenzy", "renzy")
    await t.follow(page, "/rules", "Rouse", topic="Rouse")


@situation("v20")
async def help_on_v20(t):
    await t.inez("generation=8 celerity=1 blood=10")
    page = await t.player("help", topic="v20")
    await t.follow(page, "/roll", "Willpower 5 → 4")
    await t("next turn")
    await t.follow(page, "/blood boost", "1 of 3 this turn", attribute="strength")
    await t.follow(page, "/blood celerity", "2 of 3 this turn")
    await t.follow(page, "/blood spend", "3 of 3 this turn", amount=1)
    await t.follow(page, "/damage", "Soak", amount=1, kind="lethal", dice=[2])
    await t.teller("next night")
    await t.follow(page, "/wake", "Night 2 begins")
    await t.follow(page, "/mend", "Mended: 1 lethal")
    await t.follow(page, "/blush", "until the scene ends")
    await t.follow(page, "/feed", "Blood 5 → 6")
    await t.follow(page, "/remorse", "Conscience 3")
    await t.follow(page, "/frenzy", "Self-Control 3")
    await t.follow(page, "/blood chart", "13th")
    await t.follow(page, "/rules", "Generation", topic="Generation")


@situation("v5")
async def help_on_a_night_out(t):
    await t.inez()
    await t.other.create("Ivo")
    page = await (await t.player("help")).press("More help", "night")
    await t.follow(page, "/gear add", "Gear added", name="Knife")
    await t.follow(page, "/hunt", "vs 2", difficulty=2, pool="wits + survival")
    await t.follow(page, "/attack", "Inez attacks Ivo", target="Ivo")
    await t.follow(page, "/bond drink", "Ivo", regnant="Ivo")
    await t.follow(page, "/boon owe", "Minor boon", creditor="Ivo", level="minor")
    await t.follow(page, "/stats", "Inez: statistics")


@situation("v5")
async def help_on_play_by_post(t):
    await t.inez()
    page = await (await t.player("help")).press("More help", "posts")
    await t.follow(page, "/post", "prose")
    await t.follow(page, "/header", "Hunger 1")
    await t.follow(page, "/profile", "Inez")
    staff = t.server.create_text_channel("staff")
    await t.follow(page, "/chronicle clock", "/wake", by=t.teller, nights="personal")
    await t.follow(page, "/chronicle approval", "/character submit", by=t.teller, channel=staff)
    await t.follow(page, "/chronicle writing", "ping whoever", by=t.teller, pings=True)


@situation("v5")
async def help_on_storytelling(t):
    await t.inez()
    page = await t.teller("help", topic="storytelling")
    haven = t.server.create_text_channel("haven")
    for command, promised, filled in [
        ("/chronicle mode", "Strict mode", {"mode": "strict"}),
        ("/chronicle settings", "Blush", {}),
        ("/chronicle link", "Linked", {"channel": haven}),
        ("/chronicle storyteller", "Storyteller appointed", {"user": t.other.member}),
        ("/chronicle log", "Log started", {"channel": haven}),
        ("/coterie", "Inez", {}),
        ("/ask", "calls for a roll", {"pool": "wits"}),
        ("/conflict start", "turn 1", {}),
        ("/next turn", "Turn 2", {}),
        ("/npc create", "Character created", {"name": "Sheriff"}),
        ("/xp award", "XP 0 → 3", {"amount": 3, "character": "Inez"}),
        ("/undo", "XP 3 → 0", {"character": "Inez"}),
        ("/chronicle language", "Deutsch", {"language": "de"}),
    ]:
        await t.follow(page, command, promised, by=t.teller, **filled)
