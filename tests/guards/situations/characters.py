import json

from tests.guards.situations import ANYONE, EVEN_LOCKED, situation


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
    await t.follow(await t("blood spend", amount=1), "/next turn", "Turn 2", by=t.teller)
    assert "Blood 7 → 6" in await t("blood spend", amount=1)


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
    await t.follow(await panel.press("Reroll (1 Willpower)"), "/character restore", "Inez")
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
