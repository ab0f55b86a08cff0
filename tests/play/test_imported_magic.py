"""Rites, paths and powers: from other tools' files, bought by name, and through an export."""

from tests import sheets


async def comes_back_whole(game):
    _, exported = await (await game.player("character export")).file()
    await game.other.upload(exported, name="Twin")
    assert game.sheet("Twin").sheet == game.sheet("Zoë").sheet


async def test_a_v20_thaumaturge(v20):
    def item(name, kind, **details):
        return {"name": name, "system": {"type": f"wod.types.{kind}", **details}}

    file = sheets.foundry_v20()
    file["system"] |= {"nature": "Architect", "demeanor": "Judge"}
    file["items"] = [
        item("Path of Blood", "disciplinepath", value=1),
        item("The Lure of Flames", "disciplinepath", value=3),
        item("Defense of the Sacred Haven", "ritual"),
        item("Salt the Door", "ritual", category="wod.power.thaumaturgy", level=2),
        item("Calm Heart", "merit", level=3),
    ]
    await v20.player.upload(file)
    zoe = v20.sheet("Zoë").sheet
    assert (zoe.nature, zoe.demeanor, zoe.traits["thaumaturgy"]) == ("Architect", "Judge", 3)
    assert zoe.paths == (("lure_of_flames", 3), ("path_of_blood", 1))
    rituals = [(power.id, power.level) for power in zoe.powers]
    assert rituals == [("defense_of_the_sacred_haven", 1), ("Salt the Door", 2)]
    assert zoe.dots_in("calm_heart") == 3

    await v20.teller("xp award", amount=4, character="Zoë")
    assert await v20.player.suggest("xp spend", "trait", "path of bl") == ["Path of Blood"]
    assert "4 XP spent" in await v20.player("xp spend", trait="Path of Blood")
    await v20.player.set("nature=Rebel")
    assert v20.sheet("Zoë").sheet.nature == "Rebel"
    await comes_back_whole(v20)
