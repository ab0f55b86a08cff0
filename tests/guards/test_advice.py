"""Each command or button that a reply suggests does what the reply says.

A new sentence of advice fails here until a situation provokes it and follows it.
"""

import json
import logging
import re
import sqlite3
from copy import deepcopy
from unittest.mock import AsyncMock, patch

import aiosqlite

from tests import sheets
from tests.guards.advice import Table, advice_in_source, read_command

SITUATIONS = []
ANYONE = ("player", "npc", "proxy")
EVEN_LOCKED = (*ANYONE, "locked")


def situation(*editions, hands=("player",)):
    """Played once for each edition and pair of hands. With no edition there is no chronicle."""

    def add(play):
        SITUATIONS.extend((play, edition, who) for edition in editions or [None] for who in hands)
        return play

    return add


def file(content):
    return "sheet.json", json.dumps(content).encode()


# V5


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
    imported = await t.follow(refused, "/npc import", "Imported", by=t.teller, file=file(hound))
    await t.follow(imported, "/roll", "Hound", by=t.teller, character="Hound")


# V20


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
    await t.teller("chronicle settings", blush_by_humanity=True)
    costly = await t("blush")
    await t.follow(costly, "/blood spend", "Blood 10 → 9", amount=1)
    await t.follow(costly, "/character set", "Now: Blush")


@situation("v20", hands=("player", "locked"))
async def v5_commands_in_v20(t):
    await t.inez("generation=8 bashing=1 blood=10")
    await t.follow(await t("rouse"), "/blood spend", "Blood 10 → 9", amount=1)
    learn = await t("character learn", power="Awe")
    await t.follow(learn, "/character set", "Presence 0 → 1", traits="presence=1")
    await t.follow(learn, "/blood spend", "Blood 9 → 8", amount=1)
    await t("next turn")
    power = await t("power", name="Awe")
    await t.follow(power, "/blood spend", "Blood 8 → 7", amount=1)
    await t.follow(power, "/roll", "Presence 1", pool="cha + presence")
    surge = await t("roll", pool="str + brawl + surge")
    await t.follow(surge, "/blood boost", "Strength boosted", attribute="strength")
    await t("next turn")
    await t.follow(await t("mend", cancel=True), "/mend", "Mended: 1 bashing")
    await t("next turn")
    dotted = await t("roll", pool="cha + presence.awe")
    await t.follow(dotted, "/blood spend", "1 blood spent", amount=1)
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


@situation("v20")
async def who_may_undo(t):
    await t.inez()
    await t("blood spend", amount=1)
    await t.follow(await t.player("chronicle info"), "/undo", "Blood 9 → 10")
    strict = await t.teller("chronicle mode", mode="strict")
    await t("blood spend", amount=1)
    assert "Only a Storyteller" in await t("undo")
    await t.follow(strict, "/undo", "Blood 9 → 10", by=t.teller, character="Inez")


@situation("v20", hands=ANYONE)
async def a_full_turn(t):
    await t.inez()
    await t("blood spend", amount=1)
    await t.follow(await t("blood spend", amount=1), "/next turn", "nothing spent")
    assert "Blood 9 → 8" in await t("blood spend", amount=1)
    await t.teller("conflict start")
    await t("blood spend", amount=1)
    await t.follow(await t("blood spend", amount=1), "/next turn", "turn 2", by=t.teller)
    assert "Blood 7 → 6" in await t("blood spend", amount=1)


# Characters


@situation("v5", "v20")
async def nobody_yet(t):
    empty, none = await t.teller("coterie"), await t.player("sheet")
    await t.follow(empty, "/character create", "Character created", by=t.other, name="Ivo")
    await t.follow(none, "/character create", "Character created", name="Inez")
    copy = await (await t.other("character export")).file()
    await t.follow(none, "/character import", "Imported", file=copy, name="Ines")


@situation("v5", "v20", hands=("locked",))
async def nobody_yet_under_locked_sheets(t):
    for command in ("sheet", "help", "character list"):
        seen = await t.player(command)
        assert "Storyteller" in seen and "`/character" not in seen
    empty = await t.teller("coterie")
    assert "`player`" in empty
    made = {"by": t.teller, "name": "Inez", "player": t.player.member}
    await t.follow(empty, "/character create", "Character created", **made)
    assert "Inez" in await t.player("sheet")


@situation("v5", "v20")
async def a_new_character(t):
    first = await t.player.create()
    await t.follow(first, "/roll", "Dexterity 1 + Athletics 0")
    await t.press(first, "Edit", "Editing Inez")
    second = await t.player.create("Ren")
    await t.follow(second, "/character use", "You are playing Inez", character="Inez")
    handed = await t.teller.create("Ivo", player=t.other.member)
    await t.press(handed, "Play", "You are playing Ivo")
    taken = await t.player("character create", name="Inez")
    await t.follow(taken, "/character list", "Inez")
    await t.follow(await t.player("sheet", character="Nobody"), "/character list", "Inez")


@situation("v20")
async def too_many_characters(t):
    for number in range(25):
        await t.player.create(f"Childe {number}")
    await t.follow(await t.player("character create", name="Inez"), "/character retire", "etired")
    await t.player.create()


@situation("v5", hands=EVEN_LOCKED)
async def retiring(t):
    await t.inez()
    panel = await t("roll", pool="5", dice=[2] * 5)
    await t.follow(await t("character retire"), "/character restore", "Inez")
    assert "Strength 1" in await t("roll", pool="str")
    await t("character retire")
    await t.follow(await panel.press("Reroll failures"), "/character restore", "Inez")
    assert "Strength 1" in await t("roll", pool="str")


@situation("v5", "v20", hands=EVEN_LOCKED)
async def out_cold(t):
    await t.inez("torpor=yes")
    asleep = await t("roll", pool="str")
    await t.follow(asleep, "/character set", "Ended: Torpor", by=t.teller, character="Inez")
    await t.set("kind=ghoul unconscious=yes")
    await t.follow(await t("roll", pool="str"), "/character set", "Ended: Unconscious")
    assert "Strength 1" in await t("roll", pool="str")


@situation("v5", "v20", hands=EVEN_LOCKED)
async def specialties_and_macros(t):
    await t.inez("melee=4")
    await t.follow(await t("roll", pool="dex + melee.name"), "/character set", "Melee")
    assert "Melee 4" in await t("roll", pool="dex + melee.name")
    none = await t("macro list")
    saved = await t.follow(none, "/macro save", "stab", name="stab", pool="dex + melee")
    await t.follow(saved, "/roll stab", "Melee 4")
    await t.follow(await t("macro delete", name="shoot"), "/macro list", "stab")


@situation("v5")
async def the_form(t):
    await t.inez()
    unrated = await t("character set", traits="concept: painter")
    panel = await t.follow(unrated, "/character edit", "Editing Inez")
    hint = (await panel.press("Powers")).form["components"][0]
    own = {"power": "Hex", "discipline": "auspex", "level": 1, "cost": 1}
    await t.follow(json.dumps(hint), "/character learn", "Hex: Auspex 1", **own)

    form = await panel.press("Attributes")
    await t.set("cha=4")
    stale = await form.submit(form.blanks | {"physical": "Strength 3\nDexterity 1\nStamina 1"})
    form = await t.press(stale, "Fix it", "Strength 3")
    await form.submit(form.blanks)
    sheet = await t("sheet")
    assert "Strength 3" in sheet and "Charisma 4" in sheet


@situation("v5")
async def pasting_a_sheet(t):
    async def paste(panel, text):
        return await (await panel.press("Paste")).submit({"text": text})

    await t.other.create("Ivo", "auspex=2", powers=["Premonition"])
    story = await (await t.other("character edit")).press("Story")
    await story.submit({"description": "A painter."})
    await t.inez()
    printed = (await t.other("sheet")).text
    run_on = await t("character set", traits=printed.replace("\n", " "))
    panel = await t.follow(run_on, "/character edit", "Editing Inez")
    await paste(panel, printed)
    assert "A painter." in await t("sheet")

    unreadable = await paste(panel, printed.replace("• ", ""))
    afresh = await t.follow(unreadable, "/sheet", "Premonition")
    assert "Paste saved" in await paste(panel, afresh.text)
    garbled = await paste(panel, printed.replace("Premonition (", "Sense the Unseen "))
    await t.follow(garbled, "/character learn", "Power learned", power="Sense the Unseen")


@situation("v5", "v20")
async def xp_by_hand(t):
    await t.inez()
    await t("roll", pool="str")
    refused = await t("character set", traits="experience=5")
    await t.follow(refused, "/xp award", "XP 0 → 5", by=t.teller, amount=5, character="Inez")


@situation("v5")
async def too_long_for_the_form(t):
    await t.inez()
    panel = await t("character edit")
    for batch in "ab":
        names = ", ".join(f"{batch}{number} {'long' * 11}" for number in range(45))
        await t.set(f"brawl=1 ({names})")
    await t.follow(await panel.press("Skills"), "/character set", "Melee 0 → 2", traits="melee=2")


@situation("v5")
async def nothing_to_undo(t):
    await t.inez()
    await t("character set", traits="hunger=3")
    await t.teller("next night")
    await t.follow(await t("undo"), "/character set", "Hunger 3 → 1", traits="hunger=1")

    await t("character transfer", player=t.other.member)
    await (await t.player("privacy delete")).press("Delete for good")
    gone = await t("undo", by=t.teller)
    back = {"by": t.teller, "character": "Inez", "player": t.player.member}
    await t.follow(gone, "/character transfer", "Inez now belongs", **back)


@situation("v5")
async def privacy(t):
    await t.inez()
    warning = await t.player("privacy delete")
    _, copy = await (await t.follow(warning, "/privacy export", "Your data")).file()
    assert b"Inez" in copy
    theirs = await warning.press("Delete for good", by=t.other)
    own = await t.follow(theirs, "/privacy delete", "Delete your data?", by=t.other)
    assert "is deleted" in await own.press("Delete for good")
    alone = await t.teller("privacy delete")
    heir = {"by": t.teller, "user": t.player.member}
    await t.follow(alone, "/chronicle storyteller", "Storyteller appointed", **heir)
    await alone.press("Delete for good")
    assert "Harbour: night 1" in await t.player("coterie")


# The table


@situation("v5", "v20")
async def nights(t):
    await t.inez()
    await t("wake")
    dawn = await t.follow(await t("wake"), "/next night", "Night 2", by=t.teller)
    await t.press(dawn, "Wake", "Night 2 begins", by=t.player)
    await t.teller("next night")
    await t.follow(await dawn.press("Wake", by=t.player), "/wake", "Night 3 begins")
    await t.teller("next session")
    unplayed = await t.teller("xp award", amount=2)
    await t.follow(unplayed, "/xp award", "XP 0 → 2", by=t.teller, amount=2, character="Inez")


@situation("v5", "v20")
async def waking_as_a_ghoul_or_in_torpor(t):
    await t.inez(kind="ghoul")
    await t.press(await t.teller("next night"), "Wake", "Night 2 begins", by=t.player)
    await t.set("kind=vampire torpor=yes")
    dawn = await t.teller("next night")
    asleep = await dawn.press("Wake", by=t.player)
    await t.follow(asleep, "/character set", "Ended: Torpor", by=t.teller, character="Inez")
    assert "Strength 1" in await t("roll", pool="str")


@situation("v20")
async def a_crowded_dawn(t):
    for number in range(16):
        await t.player.create(f"Childe {number}", "blush=yes")
    await t.follow(await t.teller("next night"), "/ledger", "Ended: Blush")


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
    early = await board.press("Reroll failures", by=t.player)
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


@situation()
async def no_chronicle(t):
    teller, made = t.teller, {"name": "Harbour", "edition": "v5"}
    none, unlinkable = await teller("sheet"), await teller("chronicle link")
    await t.follow(none, "/roll", "[hunger", by=t.player)
    begun = await t.follow(none, "/chronicle create", "A chronicle begins", by=teller, **made)
    await t.follow(begun, "/help", "Getting started", by=t.player)
    await t.follow(begun, "/character create", "Character created", by=t.player, name="Inez")
    haven = teller.at(t.server.create_text_channel("haven"))
    await t.follow(none, "/chronicle link", "Harbour has a new place", by=haven)
    await t.follow(await haven("chronicle unlink"), "/chronicle link", "Harbour", by=haven)
    await t.follow(await haven("chronicle create", **made), "/chronicle link", "Linked", by=haven)

    doomed = await haven("chronicle delete")
    made["name"] = "Docks"
    moved = await t.follow(unlinkable, "/chronicle create", "Docks plays", by=haven, **made)
    stale = await doomed.press("Delete for good")
    await t.follow(stale, "/chronicle delete", "Docks would go", by=haven)
    await t.follow(moved, "/chronicle link", "Harbour has a new place", by=haven, name="Harbour")
    _, copy = await (await t.follow(doomed, "/chronicle export", "exported", by=haven)).file()
    assert b"Inez" in copy
    await t.follow(await t.player("coterie"), "/chronicle info", f"<@{teller.id}>")
    nobody = await teller("chronicle storyteller")
    await t.follow(nobody, "/chronicle info", f"<@{teller.id}>", by=teller)


@situation()
async def a_direct_message(t):
    user = t.player.member.user
    seen = await t.player.expect(user.slash("sheet"))

    async def in_private(command, dice, **options):
        return await t.player.expect(user.slash(command, **options), dice)

    await t.follow(seen, "/roll", "[hunger", by=in_private)


@situation()
async def too_many_chronicles(t):
    for number in range(50):
        await t.teller("chronicle create", name=f"Tale {number}", edition="v5")
    full = await t.teller("chronicle create", name="Harbour", edition="v5")
    await (await t.follow(full, "/chronicle delete", "Delete", by=t.teller)).press(
        "Delete for good"
    )
    assert "begins" in await t.teller("chronicle create", name="Harbour", edition="v5")


@situation("v5")
async def the_log(t):
    await t.inez()
    log, env = t.server.create_text_channel("log"), t.game.env
    await t.teller("chronicle log", channel=log)
    env.inject_error("POST", "/channels/*/messages", status=403)
    await t("rouse")
    lost = await t.teller("coterie")
    await t.follow(lost, "/ledger", "Rouse Check", by=t.teller, everyone=True)
    await t.follow(lost, "/chronicle log", "Log started", by=t.teller, channel=log)
    stopped = await t.teller("chronicle log", off=True)
    await t.follow(stopped, "/ledger", "Rouse Check", by=t.teller, everyone=True)


@situation("v5")
async def a_lost_reply(t):
    await t.inez()
    env = t.game.env
    env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    t.game.dice.load([1])
    await t.player.member.slash(t.channel, "rouse", secret=True)
    await t.follow(t.channel.last_message.content, "/ledger", "Hunger 1 → 2")


@situation("v5")
async def a_failing_disk(t):
    await t.inez()
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
    fail = AsyncMock(side_effect=error)
    with (
        patch.multiple(aiosqlite.Connection, commit=fail, execute=fail),
        patch.object(logging.Logger, "error"),
    ):
        unsure = await t("rouse", dice=[1])
    assert "Rouse" not in await t.follow(unsure, "/ledger", "Inez: ledger")
    assert "Hunger 1 → 2" in await t("rouse", dice=[1])


# /help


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
        ("/next turn", "turn 2", {}),
        ("/npc create", "Character created", {"name": "Sheriff"}),
        ("/xp award", "XP 0 → 3", {"amount": 3, "character": "Inez"}),
        ("/undo", "XP 3 → 0", {"character": "Inez"}),
    ]:
        await t.follow(page, command, promised, by=t.teller, **filled)


def is_no_reply(advice):
    """The demo's welcome, and what the host reads in a terminal. Their commands need only exist."""
    return "demo" in advice.file.with_suffix("").parts or "Tell your servers" in advice.sentence


async def test_all_advice_is_followed_and_works(game):
    taken, failures = set(), []
    for play, edition, hands in SITUATIONS:
        table = Table(game, hands, taken)
        try:
            if edition:
                await table.begin(edition)
            await play(table)
        except Exception as error:  # one failure must not hide the rest
            failures.append(f"{play.__name__}, {edition}, {hands}: {type(error).__name__}: {error}")

    found = list(advice_in_source())
    assert found
    for advice in found:
        if is_no_reply(advice):
            if advice.suggests.startswith("/"):
                read_command(game.player, advice.suggests)
        elif not advice.is_among(taken):
            failures.append(f"No situation follows {advice}")
    assert not failures, "\n".join(failures)
