"""Chronicles, characters and their sheets."""

import discord
import pytest

from rules.text import limits
from rules.text.language import name_of
from tests import said
from tests.game import ANY, Seen
from tests.wording import Button, fact


async def test_creating_a_chronicle_needs_manage_channels(game):
    assert said.MANAGE_CHANNELS_PERMISSION_THERE in await game.player(
        "chronicle create", name="A", edition="v5"
    )
    await game.teller("chronicle create", name="Zoë's Nights", edition="v5")
    assert "V5 · Casual" in await game.player("chronicle info")
    assert said.ALREADY_IT_OR_PICK in await game.teller(
        "chronicle create", name="zoes nights", edition="v20"
    )
    await game.teller("chronicle rename", name="Dawn")
    assert (await game.player("chronicle info")).titles == ["Dawn"]


async def test_threads_posts_and_categories_find_their_chronicle(v5):
    category = v5.server.create_category("Dark Ages")
    hall = v5.server.create_text_channel("hall", category=category)
    forum = v5.server.create_forum_channel("letters")
    await v5.teller.at(hall)("chronicle create", name="Old Blood", edition="v20")
    await v5.teller.at(hall)("chronicle unlink")
    await v5.teller("chronicle link", name="old", channel=category)
    await v5.teller("chronicle link", name="Harbour", channel=forum)
    await v5.player.create()
    await v5.player.at(hall).create("Ivo")

    bot = v5.env.bot
    await bot.get_channel(forum.id).create_thread(name="post", content="first")
    for parent in (hall, v5.channel):
        kind = discord.ChannelType.public_thread
        await bot.get_channel(parent.id).create_thread(name="aside", type=kind)
    await v5.env.settle()
    for parent, name in ((hall, "Ivo"), (v5.channel, "Inez"), (forum, "Inez")):
        assert (await v5.player.at(parent.threads[0])("sheet")).titles == [name]
    assert said.ITS_CATEGORY_NAME in await v5.teller.at(hall)("chronicle unlink")


async def test_taking_a_channel_needs_its_chronicles_storyteller(v5):
    rival, den = v5.join("Rival", manage_channels=True), v5.server.create_text_channel("den")
    await rival.at(den)("chronicle create", name="Rivals", edition="v5")
    for command, options in [
        ("create", {"name": "B", "edition": "v5"}),
        ("link", {"name": "Rivals"}),
    ]:
        assert said.ONLY_ITS_STORYTELLER_CAN in await rival(f"chronicle {command}", **options)
    assert (await rival.at(den)("chronicle unlink", channel=v5.channel)).private
    await v5.player.create()
    await v5.teller("chronicle unlink")
    assert said.THERE_IS_NO_CHRONICLE_HERE_YET in await v5.player("sheet")
    await v5.teller("chronicle link", name="Harbour Nights")
    assert (await v5.player("sheet")).titles == ["Inez"]


async def test_manage_server_appoints_storytellers_without_being_one(v5):
    admin = v5.join("Admin", manage_guild=True)
    assert (await admin("chronicle mode", mode="strict")).private
    await admin("chronicle storyteller", role=v5.server.roles["Other"])
    assert fact("v5_strict_0") in (await v5.other("chronicle mode", mode="strict")).public
    await admin("chronicle storyteller", user=v5.teller.member, remove=True)
    assert (await v5.teller("chronicle mode", mode="casual")).private
    seen = await admin("chronicle storyteller", role=v5.server.roles["Other"], remove=True)
    assert said.NO_STORYTELLER_APPOINT_ANOTHER in seen
    assert (await admin("chronicle storyteller", role=v5.server.default_role)).private


async def test_one_command_makes_a_playable_character(v5):
    seen = await v5.player.create()
    assert seen.private
    for line in (
        "Hunger 1",
        "Blood Potency 1",
        "Humanity 7",
        "Strength 1",
        "Health 4, undamaged",
    ):
        assert line in seen


async def test_names_are_kept_exactly_and_found_without_accents(v5):
    for name in ("Jean-Luc", "Zoë O'Neil", "Владимир"):
        await v5.player.create(name)
    assert (await v5.player("sheet", character="zoe o’neil")).titles == ["Zoë O'Neil"]
    assert (await v5.player("sheet", character="jean luc")).titles == ["Jean-Luc"]
    assert await v5.player.suggest("sheet", "character", "влад") == ["Владимир"]
    assert said.THE_NAME_IS_TAKEN_IN_THIS in await v5.other("character create", name="JEANLUC")
    assert said.THE_NAME_IS_TAKEN_IN_THIS in await v5.player("character rename", name="Jean-Luc")


async def test_the_default_character_is_the_one_chosen_here_then_elsewhere_then_the_newest(v5):
    alley = v5.player.at(v5.server.create_text_channel("alley"))
    await v5.teller("chronicle link", channel=alley.channel)

    async def defaults():
        return [(await seat("sheet")).titles[0] for seat in (v5.player, alley)]

    for name in ("Ana", "Bea", "Cy"):
        await v5.player.create(name)
    assert await defaults() == ["Cy", "Cy"]
    await v5.player("character use", character="Ana")
    assert await defaults() == ["Ana", "Ana"]
    seen = await v5.player.create("Di")
    assert said.YOU_ARE_STILL_PLAYING(name="Ana") in seen
    await seen.press("use")
    assert await defaults() == ["Di", "Di"]
    await v5.player("character use", character="Ana")
    await alley("character use", character="Bea")
    assert await defaults() == ["Ana", "Bea"]
    await v5.player("character retire")
    assert await defaults() == ["Bea", "Bea"]
    assert said.CHARACTERS_RETIRED(names="Ana") in await v5.player("character list")
    assert (await v5.player("rouse", character="Ana")).private
    await v5.player("character restore")
    assert await defaults() == ["Ana", "Bea"]


async def test_a_player_can_have_only_a_limited_number_of_characters(v5):
    for number in range(limits.CHARACTERS_PER_PLAYER):
        await v5.player.create(f"Childe {number}")
    assert said.CHARACTERS_IN_PLAY_ONE(most=25) in await v5.player(
        "character create", name="One more"
    )
    await v5.player("character retire")
    await v5.player.create("One more")
    assert said.CHARACTERS_IN_PLAY_ONE(most=25) in await v5.player("character restore")


async def test_tracker_edits_are_public_and_rating_edits_private(v5):
    await v5.player.create()
    assert (await v5.player.set("str=3")).private
    seen = await v5.player.set("dex=4 hunger=0")
    assert "Hunger 1 → 0" in seen.public
    assert "Dexterity 1 → 4" in seen
    assert "Dexterity" not in seen.public
    assert seen.messages[0].ephemeral


async def test_changing_kind_cannot_clear_hunger_in_private(v5):
    await v5.player.create(traits="hunger=5")
    assert "Hunger 5 → " + said.TO_NONE in (await v5.player.set("kind=ghoul")).public
    assert "Hunger none → 0" in (await v5.player.set("kind=vampire")).public


async def test_trackers_stay_within_their_limits_and_follow_their_ratings(v5):
    await v5.player.create(traits="stains=1 sta=5 sh=7 ah=1")
    await v5.player.set("stains-5 hunger+9 sta=1")
    character = v5.sheet()
    assert (character.state.stains, character.state.hunger, character.health[1:]) == (
        0,
        5,
        (4, 3, 1),
    )


@pytest.mark.parametrize(
    ("traits", "says"),
    [
        (
            "dex=4 str=6",
            said.RUNS_FROM_TO_ON_THIS_SHEET(text="“str=6”", key="Strength", least=1, most=5),
        ),
        ("dex=4 hunger=6", said.RUNS_FROM_TO_ON_THIS_SHEET(key="Hunger", least=0, most=5)),
        ("dex=4 str", said.HAS_NO_VALUE(text="“str”")),
        ("dex=4 s=3", said.COULD_BE),
        ("dex=4 dex=3", said.BOTH_AND_GIVE_IT(first=4, second=3)),
        ("dex=4 torpor=maybe", said.IS_OR_SO_I_CANNOT_USE),
        ("dex=4 str=2.5", "str"),
        ("str - 1", said.COULD_SET_OR_SUBTRACT),
        ("clan=Brujha", said.DID_YOU_MEAN(name="Brujah")),
        ("surge=3", said.IT_MEANS_SOMETHING_IN_A_POOL),
        ("willpower 3/5", said.HAS_TWO_NUMBERS_GIVE_AS_ONE),
    ],
)
async def test_one_bad_item_refuses_the_whole_line(v5, traits, says):
    await v5.player.create()
    before = v5.everything()
    seen = await v5.player("character set", traits=traits)
    assert seen.private
    assert says in seen
    assert v5.everything() == before


async def test_a_custom_trait_needs_confirming_and_an_exact_word_beats_it(v5):
    seen = await v5.player("character create", name="Inez", traits="dex=2 surgery=3")
    assert seen.private
    assert v5.sql("SELECT * FROM characters") == []
    await seen.press("confirm")
    assert "Surgery 3 + Surge 2" in await v5.player.roll("dex+surger+surge", ANY)
    seen = await v5.player("character set", traits="athletiks=2")
    assert said.DID_YOU_MEAN(name="Athletics") in seen
    assert "athletiks" not in map(str.lower, v5.sheet().sheet.traits)


async def test_specialties_are_added_removed_and_cleared(v5):
    await v5.player.create(traits="melee=3 (swords, axes)")
    for traits, held in (("melee (knives, -axes)", ("swords", "knives")), ("melee ()", None)):
        await v5.player.set(traits)
        assert v5.sheet().sheet.specialties.get("melee") == held


async def test_learning_overriding_and_forgetting_powers(v5):
    await v5.player.create(traits="fortitude=2")
    seen = await v5.player("character learn", power="feral w")
    assert said.COULD_BE(names="Feral Whispers or Feral Weapons") in seen
    assert (await v5.player("character learn", power="Feral Weapons", cost=2)).private
    assert (
        fact("power_costs_less")
        in (await v5.player("character learn", power="Feral Weapons", cost=0)).public
    )
    assert "`discipline`" in await v5.player("character learn", power="Moonwalk")
    await v5.player("character learn", power="Rouse Rabble", discipline="Presence", level=1, cost=0)
    assert (await v5.player("power", name="rouse")).titles == ["Rouse Rabble"]
    await v5.player("character learn", power="Resilience")
    assert v5.sheet().health.size == 6
    await v5.player("character forget", power="Feral Weapons")
    assert "/character learn" in await v5.player("power", name="Feral Weapons")


async def test_a_lowered_power_is_compared_with_the_book_and_then_with_the_sheet(v5):
    await v5.player.create(traits="auspex=3")
    first = await v5.player("character learn", power="Scry the Soul", level=2)
    assert fact("differs_from_book", before="Auspex 3", after="Auspex 2") in first.public
    second = await v5.player("character learn", power="Scry the Soul", level=1)
    assert fact("numbers_changed", before="Auspex 2", after="Auspex 1") in second.public


async def test_a_huge_sheet_splits_within_discords_limits(v5):
    await v5.player.create()
    for skill in ("melee", "craft", "drive", "occult"):
        held = ", ".join(f"{skill} {letter * 40}" for letter in "abcdefghijklmnopqrstuvwxy")
        await v5.player.set(f"{skill}=3 ({held})")
    await v5.player.set(
        " ".join(f"{name_of(key)}=5" for key in v5.sheet().TRAITS.of_sort("discipline"))
    )
    for number in range(20):
        await v5.player(
            "character learn", power=f"{number}{'_' * 48}", discipline="Auspex", level=1, cost=1
        )
    for plain_text in (False, True):
        await v5.house(plain_text=plain_text)
        seen = await v5.player("sheet")
        pages = [seen]
        while said.PAGES_MORE in pages[-1].controls:
            pages.append(await pages[-1].press(said.PAGES_MORE))
        assert len(pages) > 1
        assert all(len(page.messages) == 1 and page.private for page in pages)
        assert any("Thin-Blood Alchemy 5" in page for page in pages)
    shared = await v5.player("sheet", share=True)
    assert len(shared.messages) == 1
    assert (await shared.press("sheet:all")).public
    assert said.SOMEONE_ELSE_ONLY_THEY in await shared.press("sheet:all", by=v5.other)


async def test_twenty_commands_at_once_lose_nothing(v5):
    await v5.player.create(traits="hunger=0")
    v5.dice.load([9, 9, 9, 1, 9] * 4)
    results = await v5.together(*(v5.player.command_payload("rouse") for _ in range(20)))
    replies = [Seen(v5.player, result).text for result in results]
    assert [sum(f"Hunger {n} → {n + 1}" in text for text in replies) for n in range(4)] == [1] * 4
    assert v5.sheet().state.hunger == 4
    assert v5.sql("SELECT count(*) FROM ledger WHERE rolled") == [(20,)]


async def test_a_repeated_interaction_counts_once_even_after_a_restart(v5):
    await v5.player.create()
    rouse = v5.player.command_payload("rouse")
    v5.dice.load([1])
    (result, _) = await v5.together(rouse, rouse)
    await v5.player("blush")
    await v5.restart()
    await v5.together(rouse)
    assert v5.sheet().state.hunger == 2
    assert not result.followups


async def test_the_form_fills_in_a_whole_sheet(v5):
    panel = await (await v5.player.create()).press("form")

    async def fill(step, **answers):
        form = await panel.press(f"form-step:{step}")
        return await form.submit(
            {key: text for key, text in (form.blanks | answers).items() if text}
        )

    await fill("Basics", clan="toreador", generation="12", humanity="6")
    attributes = await panel.press("form-step:Attributes")
    assert attributes.blanks["physical"] == "Strength 1\nDexterity 1\nStamina 1"
    await fill("Attributes", physical="Strength 2\nDexterity 4\nStamina 1")
    await fill("Skills", physical_skills="Melee 3 (swords)")
    await fill("Advantages", disciplines="Auspex 2")
    await fill("Powers", powers="premonition\nSense the Unseen")
    await fill("Merits", merits="Beautiful 2", flaws="Prey Exclusion 1")
    await fill(
        "Story",
        description="A painter.",
        convictions="Keep a promise",
        portrait="https://example.com/i.png",
    )
    await fill("Paste", text="## Skills\n- **Stealth**: ●●○○○\nName: Inez\nOccult - 2")
    seen = await (await fill("Powers", powers="Premonition")).press("form-done")
    for line in (
        "Toreador · 12th",
        "Dexterity 4",
        "Melee 3 (swords)",
        "Premonition",
        "Beautiful 2",
        "A painter.",
        "Keep a promise",
        "Stealth 2",
        "Occult 2",
    ):
        assert line in seen
    assert seen.embeds[0].thumbnail.url == "https://example.com/i.png"
    assert [power.id for power in v5.sheet().sheet.powers] == ["premonition"]


async def test_a_cancelled_or_refused_form_changes_nothing_and_keeps_the_typing(v5):
    await v5.player.create()
    panel, before = await v5.player("character edit"), v5.sheet()
    form = await panel.press("form-step:Paste")
    await v5.restart()
    refusal = await form.submit({"text": "dex 3\nHaggling 2"})
    refused_powers = await (await panel.press("form-step:Powers")).submit(
        {"powers": "Daunt\nMoonwalk"}
    )
    assert "Moonwalk" in refused_powers
    assert v5.sheet() == before
    assert (await refusal.press("form-fix")).blanks == {"text": "dex 3\nHaggling 2"}
    await refusal.press("form-confirm")
    assert v5.sheet().sheet.traits == {"dexterity": 3, "Haggling": 2}


async def test_the_v20_form_has_its_own_steps(v20):
    await v20.player.create()
    panel = await v20.player("character edit")
    assert Button("form-step:Powers") in panel.controls
    assert "Self-Control 3" in (await panel.press("form-step:Advantages")).blanks["virtues"]
    form = await panel.press("form-step:Basics")
    await form.submit(
        form.blanks | {"generation": "10th", "path": "Path of Night", "willpower": "7"}
    )
    assert (v20.sheet().vitae.pool, v20.sheet().sheet.path, v20.sheet().sheet.willpower) == (
        13,
        "Path of Night",
        7,
    )


async def fill(seat, step, **answers):
    form = await (await seat("character edit")).press(step)
    return await form.submit(form.blanks | answers)


async def test_a_path_and_starting_humanity_are_private_until_the_character_has_played(v20):
    await v20.player.create()
    asked = await v20.player.set("path=Blood, humanity=5")
    seen = await asked.press("confirm")
    assert seen.private
    assert fact("reworded", trait="Path", before=fact("none"), after="Path of Blood") in seen
    assert "Blood 7 → 5" in seen
    spent = await v20.player("blood spend", amount=1)
    assert [line for line in spent.text.splitlines() if "→" in line] == ["Blood 10 → 9/10"]
    assert "Blood 5 → 6" in (await v20.player.set("humanity+1")).public
    assert "/xp award" in await v20.player("character set", traits="xp=9")
    assert fact("left_out", things=[fact("xp_is_awarded")]) in await fill(
        v20.player, "form-step:Paste", text="Experience: 9\nBrawl 1"
    )
    assert (v20.sheet().xp, v20.sheet().rating("brawl")) == (0, 1)


async def test_relearning_a_power_at_a_lower_cost_is_public(v5):
    await v5.player.create()
    moonwalk = {"power": "Moonwalk", "discipline": "alchemy", "level": 1}
    seen = await v5.player("character learn", cost=2, **moonwalk)
    assert seen.private
    assert "Thin-Blood Alchemy 1" in seen
    for cost, private in ((2, True), (1, False)):
        await v5.player("character forget", power="Moonwalk")
        assert (await v5.player("character learn", cost=cost, **moonwalk)).private == private
    cheaper = (await v5.player("sheet")).text.replace("1 Rouse Check", "free")
    assert (
        fact("power_costs_less") in (await fill(v5.player, "form-step:Paste", text=cheaper)).public
    )


async def test_filling_health_by_hand_brings_torpor(v5):
    await v5.player.create()
    assert (
        said.TRACKERS_NOW(condition=said.CHARACTER_TORPOR)
        in (await v5.player.set("ah+6 torpor=no")).public
    )
    await v5.teller.set("torpor=no", character="Inez")
    await v5.player.set("dex=2")
    assert not v5.sheet().state.torpor


async def test_submitting_the_form_makes_the_sheet_match_it(v5):
    await v5.player.create(traits="melee=2 (swords, axes) drive=1 (vans) stealth=3 occult=1")
    lines = "Brawl 0\nBrawl 3\nMelee 2 (axes)\nDrive 1"
    assert fact("removed") in await fill(v5.player, "form-step:Skills", physical_skills=lines)
    assert v5.sheet().sheet.traits == {"brawl": 3, "melee": 2, "drive": 1, "occult": 1}
    assert v5.sheet().sheet.specialties == {"melee": ("axes",)}
    twice = await fill(v5.player, "form-step:Skills", physical_skills="Brawl 1\nBrawl 2")
    assert said.BOTH_AND_GIVE_IT(first=1, second=2) in twice

    for clan, generation, expected in (
        ("Thin-blood", "14", ("thin-blood", 0, 14)),
        ("Brujah", "", ("vampire", 1, None)),
    ):
        assert (await fill(v5.player, "form-step:Basics", clan=clan, generation=generation)).private
        assert (
            v5.sheet().sheet.kind,
            v5.sheet().sheet.potency,
            v5.sheet().sheet.generation,
        ) == expected


async def test_fixing_a_stale_form_keeps_both_sets_of_changes(v5):
    await v5.player.create()
    panel = await v5.player("character edit")
    for step, meanwhile, typed, fixed in (
        ("form-step:Basics", "humanity=5", {"clan": "Brujah"}, {"clan": "Brujah", "humanity": "5"}),
        (
            "form-step:Attributes",
            "str=4",
            {"physical": "Strength 1\nDexterity 3\nStamina 1"},
            {"physical": "Strength 4\nDexterity 3\nStamina 1"},
        ),
        ("form-step:Merits", "Merits: Calm", {"merits": "Lucky"}, {"merits": "Calm\nLucky"}),
    ):
        form = await panel.press(step)
        await v5.teller.set(meanwhile, character="Inez")
        again = await (await form.submit(form.blanks | typed)).press("form-fix")
        assert again.blanks == form.blanks | fixed
        assert said.FORM_SAVED in await again.submit(again.blanks)
    assert (v5.sheet().sheet.humanity, v5.sheet().sheet.traits["strength"]) == (5, 4)


async def test_a_v20_story_asks_for_v5s_lists_only_if_the_sheet_has_them(game):
    async def story():
        return await (await game.player("character edit")).press("form-step:Story")

    await game.teller("chronicle create", name="Harbour", edition="v20")
    await game.player.create()
    bare = await story()
    assert list(bare.blanks) == ["description", "history", "portrait"]

    await game.player.set("Touchstones: Marta")
    await bare.submit({"description": "Tall."})
    form = await story()
    assert form.blanks["touchstones"] == "Marta"
    assert "convictions" not in form.blanks
    await form.submit(form.blanks | {"description": "Short."})
    kept = game.sheet().story
    assert (kept.description, kept.touchstones) == ("Short.", ("Marta",))
