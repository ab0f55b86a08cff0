"""Importing, exporting and deleting characters and chronicles."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.files import exports
from rules.model.chronicle import Chronicle
from rules.text import limits
from tests import moving_in, said, sheets
from tests.game import ANY
from tests.wording import fact


async def test_a_progeny_file_is_imported(v5):
    seen = await v5.player.upload(sheets.progeny())
    zoe = v5.sheet("Zoë")
    assert seen.private
    assert fact("progeny_humanity") in seen
    assert "Knock first" in seen
    assert (zoe.sheet.clan, zoe.sheet.generation, zoe.sheet.potency) == ("tremere", 12, 2)
    assert (zoe.state.hunger, zoe.state.stains) == (3, 1)
    rated = map(zoe.rating, ("blood_sorcery", "Ferromancy", "animal_ken", "herd"))
    assert list(rated) == [2, 1, 1, 2]
    assert zoe.sheet.specialties == {"craft": ("Keys",), "larceny": ("Safes",)}
    assert (zoe.health[1:], zoe.sheet.extra_health, zoe.xp, zoe.state.xp_earned) == (
        (6, 2, 0),
        0,
        10,
        15,
    )
    assert "Wits 2 + Ferromancy 1 + Blood Potency bonus 1" in await v5.player(
        "power", name="Rust", dice=ANY
    )


async def test_an_early_progeny_file_has_its_zeros_worked_out(v5):
    old = sheets.progeny(maxHealth=0, willpower=0, bloodPotency=0, humanity=0, generation=0)
    for later_field in ("version", "ephemeral", "rituals"):
        del old[later_field]
    seen = await v5.player.upload(old)
    assert "Hunger 1, Blood Potency 1, Humanity 7, Health 6 and Willpower 4" in seen
    assert v5.sheet("Zoë").sheet.generation is None


async def test_a_foundry_v5_file_is_imported(v5):
    seen = await v5.player.upload(sheets.foundry_v5())
    zoe = v5.sheet("Zoë")
    assert (zoe.sheet.clan, zoe.sheet.predator, zoe.sheet.generation) == ("tremere", "Sandman", 12)
    assert (zoe.state.hunger, zoe.xp) == (3, 10)
    assert (zoe.health[1:], zoe.willpower[1:]) == ((5, 2, 0), (4, 0, 1))
    assert zoe.rating("blood_sorcery") == 1
    assert not zoe.custom_traits
    assert zoe.sheet.dots_in("beautiful") == 2
    assert "Not for the bot" not in seen


async def test_progenys_foundry_file_has_its_discipline_dots_corrected(v5):
    file = sheets.foundry_v5()
    del file["_stats"], file["system"]["experiences"]
    file["system"]["hasSkillAttributeData"] = True
    assert fact(
        "progeny_discipline", discipline="Blood Sorcery", count=2
    ) in await v5.player.upload(file)

    old = sheets.foundry_v5_of_2022() | {"items": file["items"]}
    del old["data"]["experiences"]
    for stamped in (old | {"token": {}}, file | {"flags": {"exportSource": {"system": "vtm5e"}}}):
        name = stamped["type"].title()
        assert "Progeny" not in await v5.player.upload(stamped, name=name)
        assert v5.sheet(name).rating("blood_sorcery") == 1


async def test_a_background_with_a_qualifier_is_rated_and_the_qualifier_kept(v5):
    held = {"Status (Anarchs)": 2, "Status: Camarilla": 1, "Contact [Mo]": 3, "•• Haven - Loft": 2}
    merits = [{"name": name, "level": dots} for name, dots in held.items()]
    flaws = [{"name": "Fame (Infamous)", "level": 1}]
    await v5.player.upload(sheets.progeny(merits=merits, flaws=flaws, clan="Tremere (Carna)"))
    zoe = v5.sheet("Zoë")
    assert [zoe.rating(name) for name in ("status", "contacts", "haven", "fame")] == [2, 3, 2, 0]
    assert zoe.story.merits[:2] == ("Status (Anarchs) 2", "Status: Camarilla 1")
    assert zoe.sheet.clan == "tremere"


async def test_a_v20_discipline_or_background_with_a_qualifier_is_rated(v20):
    file = sheets.foundry_v20()
    held = {"Thaumaturgy (Blood)": "discipline", "Status (Sabbat)": "background"}
    held |= {
        "Neptune's Might": "disciplinepath",
        "Awe": "disciplinepower",
        "Zap": "disciplinepower",
    }
    file["items"] = [
        {"name": name, "system": {"type": f"wod.types.{kind}", "value": 2}}
        for name, kind in held.items()
    ]
    file["system"]["advantages"]["path"] = {"permanent": 0}
    seen = await v20.player.upload(file)
    for line in (
        "Path of Blood 2",
        "Neptune's Might 2",
        "Awe (Presence 1",
        "Status (Sabbat) 2",
        fact("file_assumed", things=["Humanity 7"]),
        fact("file_v20_powers", items="“Zap”"),
    ):
        assert line in seen
    rated = map(v20.sheet("Zoë").rating, ("thaumaturgy", "status"))
    assert list(rated) == [2, 2]


async def test_a_foundry_power_keeps_its_pool_and_what_is_not_read_is_named(v5):
    def power(name, *paths, **more):
        pool = {path: {"path": path} for path in paths}
        details = {"discipline": "sorcery", "level": 1, "cost": 0, "dicepool": pool} | more
        return {"type": "power", "name": name, "system": details}

    powers = [
        power("Rust", "attributes.wits", "disciplines.sorcery"),
        power("Tarnish", rollable=True, dice1="charisma", dice2="discipline"),
        power("Howl", "renown.glory", bonuses=[{"value": 1}]),
    ]
    seen = await v5.player.upload(sheets.foundry_v5(items=powers))
    assert fact("file_odd_pool", power="Howl", typed="“glory”") in seen
    assert (
        fact(
            "file_not_read",
            parts=fact("unread_private_notes") + " and " + fact("unread_bonuses", item="“Howl”"),
        )
        in seen
    )
    crowd = [power(f"{n} " + "long " * 12, "renown.glory", bonuses=[1]) for n in range(30)]
    crowd += [{"type": "gear", "name": f"{n} " + "bag " * 20} for n in range(30)]
    seen = await v5.player.upload(sheets.foundry_v5(items=crowd), name="Packed")
    assert fact("file_no_place", items=["“0 bag"]) in seen
    assert fact("file_not_read") in seen
    await v5.player("character use", character="Zoë")
    assert "Wits 2 + Blood Sorcery 1" in await v5.player("power", name="Rust", dice=ANY)
    assert "Charisma 4 + Blood Sorcery 1" in await v5.player("power", name="Tarnish", dice=ANY)


async def test_foundrys_untouched_defaults_are_ignored(v5):
    file = sheets.foundry_v5()
    file["system"]["attributes"] |= {"composure": {"value": 1}, "stamina": {"value": 4}}
    file["system"] |= {"willpower": {"max": 5}, "blood": {"potency": 0}}
    seen = await v5.player.upload(file)
    zoe = v5.sheet("Zoë")
    assert (zoe.willpower.size, zoe.health.size, zoe.sheet.potency) == (2, 7, 1)

    for advice in ("willpower=5", "potency=0"):
        assert f"`/character set {advice}`" in seen
        await v5.player.set(advice)
    file["system"]["health"]["max"] = 8
    await v5.player.upload(file)
    zoe = v5.sheet("Zoë")
    assert (zoe.willpower.size, zoe.health.size, zoe.sheet.potency) == (5, 8, 0)

    await v5.player.upload(file | {"items": [{"type": "clan", "name": "Thin-Blooded"}]}, name="Di")
    assert v5.sheet("Di").sheet.potency == 0


async def import_npc(seat, content, **options):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return await seat("npc import", file=("npc.json", data), **options)


async def test_a_foundry_spc_comes_in_as_an_npc(v5):
    file = sheets.foundry_spc()
    assert "`/npc import`" in await v5.teller.upload(file)
    assert said.NPCS_ONLY_A_STORYTELLER_CAN in await import_npc(v5.player, file)
    seen = await import_npc(v5.teller, file)
    hound = v5.sheet("Hound")
    assert seen.private
    assert "Brawl 8" in await v5.teller("sheet", character="Hound")
    assert (hound.is_npc, hound.health.size, hound.willpower.size) == (True, 7, 5)
    assert (hound.sheet.pools, hound.sheet.traits) == ((6, 4, 3), {"potence": 2, "brawl": 8})
    await v5.teller.roll("str + brawl", [7] * 8, character="Hound")

    file["system"]["standarddicepools"]["social"]["value"] = 5
    seen = await import_npc(v5.teller, file)
    assert seen.private
    assert "6/4/3 → 6/5/3" in seen


async def test_an_elder_comes_in_as_an_npc_and_survives_an_export(v20):
    file = sheets.foundry_v20()
    file["system"] |= {"generation": 8, "abilities": {"occult": {"value": 6}}}
    assert "`/npc import`" in await v20.player.upload(file)
    assert (await import_npc(v20.teller, file)).private
    elder = v20.sheet("Zoë")
    assert (elder.is_npc, elder.sheet.generation, elder.rating("occult")) == (True, 7, 6)

    exported = await v20.teller("character export", character="Zoë")
    _, data = await exported.file()
    assert "`/npc import`" in exported
    assert "`/npc import`" in await v20.player.upload(data)
    await import_npc(v20.teller, data, name="Twin")
    assert v20.sheet("Twin").but(id=elder.id, name="Zoë") == elder


async def test_an_odd_character_survives_an_export(v5):
    story = "A locksmith.\n\nShe knocks first."
    await v5.player.upload(sheets.progeny(description=story))
    await v5.player("macro save", name="pick", pool="dex + larceny.safes - 1 vs 3 # softly")
    zoe = v5.sheet("Zoë")
    assert zoe.story.description == story
    assert zoe.sort_of("Ferromancy") == "discipline"
    _, data = await (await v5.player("character export")).file()
    await v5.player.upload(data, name="Twin")
    assert v5.sheet("Twin").but(id=zoe.id, name="Zoë") == zoe

    link = "https://example.com/a`b%20100%.png?size=2"
    framed = await v5.player.upload(sheets.own(name="Framed", story={"portrait": link}))
    assert framed.embeds[-2].thumbnail.url == "https://example.com/a%60b%20100%25.png?size=2"
    assert v5.sheet("Framed").story.portrait == link


async def test_an_old_foundry_v5_layout_is_imported(v5):
    await v5.player.upload(sheets.foundry_v5_of_2022())
    zoe = v5.sheet("Zoë")
    assert (zoe.sheet.kind, zoe.rating("charisma"), zoe.rating("animal_ken")) == (
        "thin-blood",
        4,
        1,
    )
    assert zoe.sheet.specialties == {"larceny": ("Safes",)}


@pytest.mark.parametrize(
    "file", [sheets.foundry_v20(), sheets.foundry_v20(nested=True), sheets.foundry_v20_pc()]
)
async def test_a_foundry_v20_file_is_imported(v20, file):
    await v20.player.upload(file)
    zoe = v20.sheet("Zoë")
    path = "Path of the Feral Heart"
    assert (zoe.sheet.clan, zoe.sheet.generation, zoe.sheet.path, zoe.sheet.humanity) == (
        "lasombra",
        10,
        path,
        6,
    )
    assert (zoe.sheet.willpower, zoe.state.willpower_left, zoe.state.blood, zoe.wounds, zoe.xp) == (
        6,
        4,
        9,
        3,
        5,
    )
    assert zoe.sheet.traits == {
        "strength": 3,
        "dexterity": 4,
        "perception": 2,
        "crafts": 4,
        "conviction": 2,
        "instinct": 3,
        "courage": 5,
        "obtenebration": 2,
    }
    assert zoe.sheet.specialties == {"crafts": ("Keys",)}


CLEAN = json.dumps(sheets.progeny(), indent=1, ensure_ascii=False)


@pytest.mark.parametrize(
    "resaved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        re.sub(r": (\d+)", r': "\1"', CLEAN).encode(),
        re.sub(r": (\d+)", r": \1.0", CLEAN).encode(),
    ],
    ids=["notepad", "utf-16", "numbers as strings", "numbers as floats"],
)
async def test_a_resaved_file_gives_the_same_character(v5, resaved):
    await v5.player.upload(CLEAN.encode(), name="Clean")
    await v5.player.upload(resaved, "notes.txt")
    assert v5.sheet("Zoë").but(id=0) == v5.sheet("Clean").but(id=0, name="Zoë")


REFUSED = [
    (said.THAT_FILE_IS_EMPTY, b" \n"),
    (said.CUT_OFF_BEFORE_ITS, CLEAN.encode()[:900]),
    (said.BROKEN_JSON_AT_LINE(line=2), b'{\n"a" 1}'),
    (said.NOT_SAVED_AS_UTF_8, CLEAN.encode("cp1252")),
    (moving_in.FOUND_NO_RATINGS, b"Hello"),
    (said.OVER_MB_AND_NO(megabytes=2), b" " * (2 * 1024 * 1024 + 1)),
    (said.OVER_MB_AND_NO(megabytes=10), b" " * (10 * 1024 * 1024 + 1)),
    (said.NESTED_FAR_DEEPER_THAN, b"[" * 40_000),
    (said.OVER_VALUES_AS_NO(most=50_000), b"[" + b"0," * 50_000),
    (said.OVER_TRAITS_ITEMS(most=1000), sheets.foundry_v5(items=[{}] * 1001)),
    (said.OVER_TRAITS_ITEMS(most=1000), sheets.progeny(merits=[{}] * 600, flaws=[{}] * 600)),
    (
        said.OVER_CHARACTERS_OF_NAMES(most=40_000),
        sheets.progeny(skills={"ﷺ" * 45 + str(n): 0 for n in range(60)}),
    ),
    (
        said.THAT_CHARACTER_HAS_OVER_VALUES(most=18_000),
        sheets.own(state={"injuries": [[""] * 200] * 90}),
    ),
    (
        said.IN_THAT_FILE_HAS_OVER(where="“sheet.powers”", most=200),
        sheets.own(sheet={"powers": [{}] * 201}),
    ),
    (said.OVER_CHARACTERS_OF_TEXT(most=400_000), sheets.own(sheet={"clan": "a" * 400_001})),
    (said.IN_THAT_FILE_IS_NESTED(where="“story”"), sheets.own(story=[[[[[[[[]]]]]]]])),
    (
        said.MORE_CHARACTERS_THAN,
        {"format": "nightledger", "characters": [{}] * (limits.CHARACTERS_PER_CHRONICLE + 1)},
    ),
    (said.NOT_A_VAMPIRE_CHARACTER, {"name": "Wizard", "system": {"abilities": {"str": 8}}}),
    (moving_in.HAS_NO_ATTRIBUTES, {"splat": "vampire", "blood_potency": 1, "traits": []}),
    (said.IS_OF_THE_TYPE(actor="“werewolf”"), sheets.foundry_v5(type="werewolf")),
    (said.THAT_FOUNDRY_FILE_IS_A_ACTOR(actor="“mage”"), sheets.foundry_v20_pc("mage")),
    (said.THAT_IS_A_CHARACTER(theirs="V20"), sheets.foundry_v20()),
    (
        said.IN_THAT_FILE(where="“skills.melee”", text="“lots”"),
        sheets.progeny(skills={"melee": "lots"}),
    ),
    (said.HAS_NO_NAME_GIVE, sheets.progeny(name="")),
    (said.A_NEWER_NIGHTLEDGER_WROTE, sheets.own(version=4)),
    (said.IN_THAT_FILE_IS_WRONG(where="“state.hunger”"), sheets.own(state={"hunger": 6})),
    (
        said.IN_THAT_FILE_IS_WRONG(where="“sheet.traits”"),
        sheets.own(version=1, traits=["Strength"]),
    ),
    (
        said.RUNS_FROM(trait="Strength", least=1, most=5),
        sheets.own(sheet={"traits": {"strength": 9}}),
    ),
    (said.IN_THAT_FILE_CANNOT_NAME(name="“Wits”"), sheets.own(sheet={"traits": {"Wits": 2}})),
]


async def test_a_wrong_file_is_refused_with_its_cause(v5):
    before = v5.everything()
    for cause, content in REFUSED:
        seen = await v5.player.upload(content)
        assert seen.private
        assert cause in seen
    assert v5.everything() == before


async def test_importing_again_updates_ratings_keeps_play_and_can_be_undone(v5):
    await v5.player.upload(sheets.progeny())
    await v5.player.set("hunger=5 sh=4 stains=2 humanity=5")
    await v5.player("macro save", name="pick", pool="dex+larceny")
    seen = await v5.player.upload(sheets.progeny(skills={"animal ken": 1, "larceny": 4}))
    zoe = v5.sheet("Zoë")
    assert "Larceny 3 → 4" in seen
    assert list(zoe.macros) == ["pick"]
    assert (
        zoe.state.hunger,
        zoe.state.health_superficial,
        zoe.state.stains,
        zoe.sheet.humanity,
    ) == (5, 4, 2, 5)
    await v5.player("undo")
    assert v5.sheet("Zoë").rating("larceny") == 3


async def test_undoing_a_first_import_retires_the_character(v5):
    await v5.player.upload(sheets.progeny())
    await v5.player("undo")
    assert v5.sheet("Zoë").retired
    asked = await v5.player.upload(sheets.progeny(skills={"larceny": 1}))
    await asked.press("import-anyway")
    assert (v5.sheet("Zoë").retired, v5.sheet("Zoë").rating("larceny")) == (False, 1)


@pytest.mark.parametrize(
    ("edition", "actor"),
    [("v5", sheets.foundry_v5), ("v20", sheets.foundry_v20), ("v20", sheets.foundry_v20_pc)],
)
async def test_a_foundry_item_with_no_place_on_the_sheet_is_named(v5, edition, actor):
    await v5.teller("chronicle unlink")
    await v5.teller("chronicle create", name="Imports", edition=edition)
    file = actor()
    assert fact("file_no_place") not in await v5.player.upload(file)
    file["items"] = [*file["items"], {"type": "gear", "name": "Fire axe", "system": {}}]
    assert fact("file_no_place", items="“Fire axe”") in await v5.player.upload(file)


async def test_an_import_neither_takes_over_a_namesake_nor_hides_a_cheaper_power(v5):
    await v5.other.create("Zoë")
    assert said.THE_NAME_IS_TAKEN_IN_THIS in await v5.player.upload(sheets.progeny())
    free = {"id": "Majesty", "discipline": "presence", "level": 5, "cost": 0}
    file = sheets.own(name="Sly", sheet={"clan": "Brujah", "powers": [free]})
    assert fact("power_costs_less") in (await v5.player.upload(file)).public
    assert v5.sheet("Sly").sheet.clan == "brujah"


async def test_a_version_1_export_still_imports(v5):
    await v5.player.upload(sheets.own(version=1, traits={"Animal Ken": 2}, hunger=3))
    zoe = v5.sheet("Zoë")
    assert (zoe.sheet.traits, zoe.state.hunger) == ({"animal_ken": 2}, 3)


async def test_a_chronicle_export_holds_every_sheet_and_the_ledger(v5):
    await v5.player.create(traits="dex=4")
    await v5.teller("npc create", name="Thug")
    await v5.player("blush")
    await v5.player("rouse", dice=[3], secret=True)
    seen = await v5.teller("chronicle export")
    name, data = await seen.file()
    export = json.loads(data)
    assert seen.private
    assert name == "harbournights.json"
    assert {sheet["name"] for sheet in export["characters"]} == {"Inez", "Thug"}
    assert export["ledger"][-1]["events"][0]["dice"] == [3]
    assert export["ledger"][-1]["before"]["state"] == {"hunger": 1}
    assert export["ledger"][-1]["after"]["state"] == {"hunger": 2}

    assert said.CHOOSE_ONE in await v5.player.upload(data)
    await v5.player.set("dex=1")
    await v5.player.upload(data + b" " * 3_000_000, name="Inez")  # as with a long ledger
    assert v5.sheet().rating("dexterity") == 4

    chronicle = Chronicle.model_validate(export["chronicle"])
    zipped = exports.chronicle_file(v5.path, chronicle, most_bytes=len(data) - 1)
    assert json.loads(ZipFile(BytesIO(zipped.fp.read())).read(name))["version"] == 3


async def test_any_character_of_the_largest_chronicle_imports_by_name(v5):
    await v5.player.upload(sheets.progeny())
    _, data = await (await v5.teller("chronicle export")).file()
    line = data.splitlines()[2]
    names = (f'No. {n} \\"Zoë\\"' for n in range(limits.CHARACTERS_PER_CHRONICLE))
    lines = b",\n".join(line.replace("Zoë".encode(), name.encode()) for name in names)
    city = data.replace(line, lines, 1)
    assert len(city) > 2 * 2**20

    await v5.other.upload(city, name='No. 1999 "Zoë"')
    assert v5.sheet('No. 1999 "Zoë"').sheet == v5.sheet("Zoë").sheet
    unlisted = said.LANGUAGE_MORE(count=limits.CHARACTERS_PER_CHRONICLE - 12)
    assert said.CHOOSE_ONE(names=[unlisted]) in await v5.other.upload(city)
    assert said.AS_THE_BOT_WROTE_IT in await v5.other.upload(json.loads(city), name='No. 1 "Zoë"')


async def test_a_user_can_export_and_delete_their_data(v5):
    await v5.player.create()
    await v5.other.create("Ivo")
    await v5.teller("chronicle storyteller", user=v5.player.member)
    await v5.player("rouse", dice=[3], character="Ivo", secret=True)
    await v5.teller.roll("1 # about her", ANY, character="Inez", secret=True)
    await v5.player("character transfer", player=v5.other.member)
    await v5.player.create("Second")
    await v5.player("character use", character="Second")
    await v5.player("ask", pool="wits")
    _, data = await (await v5.player("privacy export")).file()
    assert [sheet["name"] for sheet in json.loads(data)["characters"]] == ["Second"]
    assert b"about her" not in data
    ledger, own = json.loads(data)["ledger"], v5.sheet("Second").id
    assert {entry["character"] for entry in ledger if entry["after"]} == {own}
    assert [entry["id"] for entry in ledger] == list(range(1, len(ledger) + 1))
    assert any(event["type"] == "rouse" for entry in ledger for event in entry["events"])

    asked = await v5.player("privacy delete")
    assert "Second" in asked
    assert v5.sheet("Second")
    await asked.press("forget-me")
    left = repr(v5.everything())
    assert str(v5.player.id) not in left
    assert "Second" not in left
    assert not re.search(r"Player\b", left)
    assert said.LEDGER_BY(who="someone") in await v5.teller("ledger", character="Ivo")
    assert (await v5.player("chronicle mode", mode="strict")).private


async def test_deleting_a_chronicle_asks_first_and_leaves_the_others(v5):
    den = v5.teller.at(v5.server.create_text_channel("den"))
    await den("chronicle create", name="Other Nights", edition="v5")
    await den.create("Kept")
    await v5.player.create()
    asked = await v5.teller("chronicle delete")
    assert said.WOULD_GO_FOR_GOOD(count=1) in asked
    assert v5.sheet()
    await asked.press("delete-chronicle")
    assert "Inez" not in repr(v5.everything())
    assert "Harbour" not in repr(v5.everything())
    assert said.THERE_IS_NO_CHRONICLE_HERE_YET in await v5.player("sheet")
    assert (await den("sheet")).titles == ["Kept"]


async def test_a_deleted_channel_or_a_left_server_loses_nothing(v5):
    await v5.player.create()
    before = v5.everything()
    v5.env.backend.emit(
        "CHANNEL_DELETE", {"id": str(v5.channel.id), "guild_id": str(v5.server.id), "type": 0}
    )
    v5.env.backend.emit("GUILD_DELETE", {"id": str(v5.server.id)})
    await v5.env.settle()
    assert not v5.env.bot.guilds
    assert v5.everything() == before
