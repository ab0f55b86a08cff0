"""Bringing characters in, and taking them away."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.sheets import exports
from rules.chronicle import Chronicle
from tests import sheets
from tests.game import ANY


async def test_progeny(v5):
    seen = await v5.player.upload(sheets.progeny())
    zoe = v5.sheet("Zoë")
    assert seen.private and "Check Humanity" in seen and "Knock first" in seen
    assert (zoe.clan, zoe.generation, zoe.potency, zoe.hunger, zoe.stains) == (
        "Tremere",
        12,
        2,
        3,
        1,
    )
    assert [zoe.rating(t) for t in ("Blood Sorcery", "Ferromancy", "Animal Ken", "Herd")] == [
        2,
        1,
        1,
        2,
    ]
    assert zoe.specialties == {"Craft": ("Keys",), "Larceny": ("Safes",)}
    assert (zoe.health[1:], zoe.extra_health, zoe.xp, zoe.xp_earned) == ((6, 2, 0), 0, 10, 15)
    assert "Wits 2 + Ferromancy 1 + Potency 1" in await v5.player("power", name="Rust", dice=ANY)


async def test_an_early_progeny_file_has_its_zeros_worked_out(v5):
    old = sheets.progeny(maxHealth=0, willpower=0, bloodPotency=0, humanity=0, generation=0)
    for later_field in ("version", "ephemeral", "rituals"):
        del old[later_field]
    seen = await v5.player.upload(old)
    assert "Hunger 1, Blood Potency 1, Humanity 7, Health 6 and Willpower 4" in seen
    assert v5.sheet("Zoë").generation is None


async def test_foundry_v5(v5):
    seen = await v5.player.upload(sheets.foundry_v5())
    zoe = v5.sheet("Zoë")
    assert (zoe.clan, zoe.predator, zoe.generation, zoe.hunger, zoe.xp) == (
        "Tremere",
        "Sandman",
        12,
        3,
        10,
    )
    assert (zoe.health[1:], zoe.willpower[1:]) == ((5, 2, 0), (4, 0, 1))
    assert zoe.rating("Blood Sorcery") == 1 and not zoe.custom_traits
    assert zoe.story.merits == ("Beautiful 2",) and "Not for the bot" not in seen


async def test_progenys_foundry_file_has_its_discipline_dots_corrected(v5):
    file = sheets.foundry_v5()
    del file["_stats"], file["system"]["experiences"]
    assert "Blood Sorcery is 2" in await v5.player.upload(file)


async def test_an_old_foundry_v5_layout(v5):
    await v5.player.upload(sheets.foundry_v5_of_2022())
    zoe = v5.sheet("Zoë")
    assert (zoe.kind, zoe.rating("Charisma"), zoe.rating("Animal Ken")) == ("thin-blood", 4, 1)
    assert zoe.specialties == {"Larceny": ("Safes",)}


@pytest.mark.parametrize(
    "file", [sheets.foundry_v20(), sheets.foundry_v20(nested=True), sheets.foundry_v20_pc()]
)
async def test_foundry_v20(v20, file):
    await v20.player.upload(file)
    zoe = v20.sheet("Zoë")
    assert (zoe.clan, zoe.generation, zoe.path, zoe.humanity) == ("Lasombra", 10, "Night", 6)
    assert (zoe.willpower, zoe.willpower_left, zoe.blood, zoe.wounds, zoe.xp) == (6, 4, 9, 3, 5)
    assert zoe.traits == {
        "Strength": 3,
        "Dexterity": 4,
        "Perception": 2,
        "Crafts": 4,
        "Conviction": 2,
        "Self-Control": 3,
        "Courage": 5,
        "Obtenebration": 2,
    }
    assert zoe.specialties == {"Crafts": ("Keys",)}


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


REFUSED = {
    "is empty": b" \n",
    "is a PDF": b"%PDF-1.7\n\xe2\xe3",
    "cut off": CLEAN.encode()[:900],
    "broken JSON, at line 2": b'{\n"a" 1}',
    "not saved as UTF-8": CLEAN.encode("cp1252"),
    "is not JSON": b"Strength 3",
    "over 2 MB": b" " * (2 * 1024 * 1024 + 1),
    "over 10 MB": b" " * (10 * 1024 * 1024 + 1),
    "nested far deeper": b"[" * 40_000,
    "over 50,000 values": b"[" + b"0," * 50_000,
    "over 1,000 traits, items": sheets.foundry_v5(items=[{}] * 1001),
    "1,000 traits, items and": sheets.progeny(merits=[{}] * 600, flaws=[{}] * 600),
    "over 40,000 characters": sheets.progeny(skills={"ﷺ" * 45 + str(n): 0 for n in range(60)}),
    "over 12,000 values": sheets.own(injuries=[[""] * 200] * 60),
    "“powers” in that file has over 200": sheets.own(powers=[{}] * 201),
    "over 400,000 characters": sheets.own(clan="a" * 400_001),
    "“story” in that file is nested": sheets.own(story=[[[[[[[[]]]]]]]]),
    "more characters than": {"format": "nightledger", "characters": [{}] * 2001},
    "not a Vampire character": {"name": "Wizard", "system": {"abilities": {"str": 8}}},
    "download for Inconnu": {"splat": "vampire", "blood_potency": 1, "traits": []},
    "type “werewolf”": sheets.foundry_v5(type="werewolf"),
    "“mage” actor": sheets.foundry_v20_pc("mage"),
    "is a V20 character": sheets.foundry_v20(),
    "“skills.melee” in that file is “lots”": sheets.progeny(skills={"melee": "lots"}),
    "has no name": sheets.progeny(name=""),
    "newer Nightledger": {"format": "nightledger", "version": 2},
    "“hunger” in that file is wrong": {
        "format": "nightledger",
        "characters": [{"edition": "v5", "hunger": 6}],
    },
    "Strength runs from 1 to 5": {
        "format": "nightledger",
        "characters": [{"edition": "v5", "name": "A", "traits": {"Strength": 9}}],
    },
}


async def test_a_wrong_file_is_refused_with_its_cause(v5):
    before = v5.everything()
    for cause, content in REFUSED.items():
        seen = await v5.player.upload(content)
        assert seen.private and cause in seen
    assert v5.everything() == before


async def test_importing_again_updates_ratings_keeps_play_and_can_be_undone(v5):
    await v5.player.upload(sheets.progeny())
    await v5.player.set("hunger=5 sh=4 stains=2 humanity=5")
    await v5.player("macro save", name="pick", pool="dex+larceny")
    seen = await v5.player.upload(sheets.progeny(skills={"larceny": 4}))
    zoe = v5.sheet("Zoë")
    assert "Larceny 3 → 4" in seen and list(zoe.macros) == ["pick"]
    assert (zoe.hunger, zoe.health_superficial, zoe.stains, zoe.humanity) == (5, 4, 2, 5)
    await v5.player("undo")
    assert v5.sheet("Zoë").rating("Larceny") == 3


async def test_undoing_a_first_import_retires_the_character(v5):
    await v5.player.upload(sheets.progeny())
    await v5.player("undo")
    assert v5.sheet("Zoë").retired
    await v5.player.upload(sheets.progeny(skills={"larceny": 1}))
    assert (v5.sheet("Zoë").retired, v5.sheet("Zoë").rating("Larceny")) == (False, 1)


@pytest.mark.parametrize(
    ("edition", "actor"),
    [("v5", sheets.foundry_v5), ("v20", sheets.foundry_v20), ("v20", sheets.foundry_v20_pc)],
)
async def test_a_foundry_item_with_no_place_on_the_sheet_is_named(v5, edition, actor):
    await v5.teller("chronicle unlink")
    await v5.teller("chronicle create", name="Imports", edition=edition)
    file = actor()
    assert "no place on the sheet" not in await v5.player.upload(file)
    file["items"] = [*file["items"], {"type": "weapon", "name": "Fire axe", "system": {}}]
    assert "no place on the sheet: “Fire axe”." in await v5.player.upload(file)


async def test_an_import_neither_takes_over_a_namesake_nor_hides_a_cheaper_power(v5):
    await v5.other.create("Zoë")
    assert "is taken" in await v5.player.upload(sheets.progeny())
    free = {"name": "Majesty", "discipline": "Presence", "level": 5, "cost": 0}
    file = {
        "format": "nightledger",
        "characters": [{"edition": "v5", "name": "Sly", "powers": [free]}],
    }
    assert "A power costs less" in (await v5.player.upload(file)).public


async def test_a_chronicle_export_holds_every_sheet_and_the_ledger(v5):
    await v5.player.create(traits="dex=4")
    await v5.teller("npc create", name="Thug")
    await v5.player("blush")
    await v5.player("rouse", dice=[3], secret=True)
    seen = await v5.teller("chronicle export")
    name, data = await seen.file()
    export = json.loads(data)
    assert seen.private and name == "harbournights.json"
    assert {sheet["name"] for sheet in export["characters"]} == {"Inez", "Thug"}
    assert export["ledger"][-1]["events"][0]["dice"] == [3]
    assert (export["ledger"][-1]["before"], export["ledger"][-1]["after"]) == (
        {"hunger": 1},
        {"hunger": 2},
    )

    assert "Choose one with the `name`" in await v5.player.upload(data)
    await v5.player.set("dex=1")
    await v5.player.upload(data + b" " * 3_000_000, name="Inez")  # as with a long ledger
    assert v5.sheet().rating("Dexterity") == 4

    chronicle = Chronicle.model_validate(export["chronicle"])
    zipped = exports.chronicle_file(v5.path, chronicle, most_bytes=len(data) - 1)
    assert json.loads(ZipFile(BytesIO(zipped.fp.read())).read(name))["version"] == 1


async def test_privacy_export_and_delete(v5):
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
    assert b"about her" not in data and b"Hunger 1" not in data

    asked = await v5.player("privacy delete")
    assert "Second" in asked and v5.sheet("Second")
    await asked.press("Delete for good")
    left = repr(v5.everything())
    assert (
        str(v5.player.id) not in left and "Second" not in left and not re.search(r"Player\b", left)
    )
    assert "by someone" in await v5.teller("ledger", character="Ivo")
    assert "Only a Storyteller" in await v5.player("coterie")


async def test_deleting_a_chronicle_asks_first_and_leaves_the_others(v5):
    den = v5.teller.at(v5.server.create_text_channel("den"))
    await den("chronicle create", name="Other Nights", edition="v5")
    await den.create("Kept")
    await v5.player.create()
    asked = await v5.teller("chronicle delete")
    assert "1 character" in asked and v5.sheet()
    await asked.press("Delete for good")
    assert "Inez" not in repr(v5.everything()) and "Harbour" not in repr(v5.everything())
    assert "no chronicle here" in await v5.player("sheet")
    assert (await den("sheet")).titles == ["Kept"]


async def test_a_deleted_channel_or_a_left_server_loses_nothing(v5):
    await v5.player.create()
    before = v5.everything()
    v5.env.backend.emit(
        "CHANNEL_DELETE", {"id": str(v5.channel.id), "guild_id": str(v5.server.id), "type": 0}
    )
    v5.env.backend.emit("GUILD_DELETE", {"id": str(v5.server.id)})
    await v5.env.settle()
    assert not v5.env.bot.guilds and v5.everything() == before
