"""V20 weaknesses that only the table can judge."""


async def test_a_modifier_is_offered_in_a_contest(v20):
    await v20.player.create(clan="Setite", traits="wits=2")
    await v20.other.create("Ivo", "wits=2")
    asked = await v20.player("contest", against="Ivo", pool="wits")
    form = await asked.press("Answer", by=v20.other)
    rolled = await form.submit({"pool": "wits"}, dice=[8, 8, 8, 2])
    assert "Waiting for Inez to count a modifier or keep" in rolled
    assert "Neither wins" in await rolled.press("Inez: -1 Bright light", by=v20.player)


async def test_an_attack_waits_for_a_penalty_only_if_it_could_matter(v20):
    await v20.player.create(clan="Setite", traits="dex=2")
    await v20.other.create("Ivo")

    async def attack(dice):
        declared = await v20.player("attack", target="Ivo")
        return await declared.press("No defence", by=v20.other, dice=dice)

    assert "misses" in await attack([2, 2])
    assert "misses" in await (await attack([2, 8])).press("-1 Bright light", by=v20.player)
    hit = await (await attack([2, 8])).press("Keep", by=v20.player, dice=[2])
    assert "hits with a margin of 1" in hit


async def test_an_offer_does_not_keep_a_hunter_from_feeding(v20):
    await v20.player.create(clan="Setite", traits="blood=7")
    won = await v20.player("hunt", difficulty=6, dice=[8, 2])
    assert "Blood 7 → 9" in await won.press("Feed: 2 blood · safe")


async def test_an_npcs_weakness_is_no_public_button(v20):
    await v20.teller("npc create", name="Sheriff", traits="clan=Setite")
    seen = await v20.teller.roll("wits", [8], character="Sheriff")
    assert not seen.controls and "Bright light" in seen and "Bright light" not in seen.public


async def test_days_without_home_soil_mount_until_one_with_it(v20):
    inez = v20.player
    await inez.create(clan="Tzimisce", traits="wits=5 alertness=4")
    for left in (4, 2):
        woke = await inez("wake")
        assert "Privation" in await woke.press("The weakness applies")
        assert "settled already" in await woke.press("The weakness applies")
        rolled = await inez.roll("wits + alertness", [8] * left)
        assert f"- No home soil {9 - left}" in rolled and not rolled.controls
        await v20.teller("next night")
    sheet = await inez("sheet")
    for pasted in (sheet.text, " ".join(sheet.text.split())):
        await inez.set("privation=0")
        await inez.set(pasted)
        assert v20.sheet().state.privation == 2
    await (await inez("wake")).press("The weakness is relieved")
    await inez.roll("wits + alertness", [8] * 9)

    await inez.set("clan=Nagaraja str=4")
    await inez.set("privation=3")
    assert "- Night without flesh 3" in await inez.roll("str", [8])
    await inez.set("clan=Brujah")
    assert v20.sheet().state.privation == 0


async def test_an_urge_is_resisted_with_the_clans_own_trait(v20):
    inez = v20.player
    await inez.create(clan="Toreador", traits="self-control=2 willpower=3")
    lost = await inez("frenzy", kind="weakness", dice=[6, 1])
    assert lost.titles == ["The urge wins"] and "beauty" in lost and not v20.sheet().state.frenzy
    await inez.set("clan=Wu Zao")
    assert "is resisted" in await inez("frenzy", kind="weakness", dice=[6, 2, 2])
    await inez.set("clan=Brujah")
    assert "no weakness that a roll resists" in await inez("frenzy", kind="weakness")


async def test_weaknesses_that_follow_a_drink(v20):
    inez = v20.player
    await inez.create(clan="Assamite antitribu", traits="self-control=2 blood=1")
    assert "urge wins" in await inez("feed", source="vampire", amount=4, dice=[6, 6])
    await inez.set("clan=Lamia")
    assert "8 for a man" in await inez("feed")


async def test_only_every_second_frenzy_marks_an_anda(v20):
    await v20.player.create(clan="Anda", traits="self-control=1")
    for marks in (False, True, False, True):
        assert ("animal feature" in await v20.player("frenzy", dice=[2])) == marks
        await v20.teller("next scene")


async def test_a_lhiannan_keeps_their_stamina_in_dice(v20):
    inez = v20.player
    await inez.create(clan="Lhiannan", traits="sta=3 wits=2 alertness=3")
    await inez.set("privation=4")
    assert "home ground 4" in await inez.roll("wits + alertness + 3", [8] * 4)
    assert "home ground 2" in await inez.roll("wits + alertness", [8] * 3)
    assert "home ground" not in await inez.roll("wits", [8] * 2)


async def test_waking_in_an_attack_or_a_contest_asks_about_privation(v20):
    inez, ivo = v20.player, v20.other
    await inez.create(clan="Tzimisce", traits="dex=4")
    await ivo.create("Ivo", "clan=Nagaraja")
    await v20.teller("next night")
    await v20.teller("chronicle writing", pings=True)
    declared = await inez("attack", target="Ivo")
    assert f"<@{ivo.id}>" in declared.messages[0].content
    assert "Privation 0 → 1" in await declared.press("The weakness applies")
    missed = await declared.press("Dodge", by=ivo, dice=[2] * (2 + 1))
    assert "misses" in missed and "No home soil 2" in missed
    assert "Privation 0 → 1" in await missed.press("The weakness applies")

    await v20.teller("next night")
    form = await (await inez("contest", against="Ivo", pool="wits")).press("Answer", by=ivo)
    settled = await form.submit({"pool": "wits"}, dice=[8, 2])
    assert "Privation 1 → 2" in await settled.press("Ivo: The weakness applies")
    assert "Privation 1 → 0" in await settled.press("Inez: The weakness is relieved", by=inez)
