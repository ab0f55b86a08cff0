"""A reply says what happened, and nothing that did not."""

import pytest


@pytest.fixture(params=["v5", "v20"])
async def either(game, request):
    await game.teller("chronicle create", name="Harbour Nights", edition=request.param)
    return game


async def test_nobody_in_frenzy_resists_another(either):
    await either.player.create(traits="frenzy=yes")
    assert (await either.player("frenzy", kind="terror")).titles == ["In frenzy"]
    assert either.sheet().frenzy == "fury"


async def test_overflow_tests_nobody_who_is_in_frenzy(v5):
    await v5.strict()
    await v5.player.create(traits="frenzy=yes hunger=5")
    assert len((await v5.player("rouse", forced=True, dice=[1])).embeds) == 1


async def test_a_conflicts_turn_holds_one_roll_against_a_v20_frenzy(v20):
    await v20.player.create()
    await v20.teller("conflict start")
    await v20.player("frenzy", dice=[6, 6, 6])
    assert (await v20.player("frenzy")).titles == ["Not this turn"]
    await v20.teller("next turn")
    assert (await v20.player("frenzy", dice=[6, 6, 6])).titles == ["Frenzy overcome"]


async def test_sunlight_spares_the_living(either):
    for kind in ("mortal", "ghoul"):
        await either.player.create(kind.title(), kind=kind)
        seen = await either.player("damage", amount=3, kind="sunlight", character=kind)
        assert seen.titles == ["No damage"]
        assert "Health undamaged" in await either.player("sheet", character=kind)


async def test_every_v20_roll_says_when_a_one_cancels_and_soak_never_botches(v20):
    await v20.player.create(traits="sta=3")
    for command, options in [
        ("damage", {"amount": 2, "kind": "lethal"}),
        ("frenzy", {}),
        ("remorse", {}),
    ]:
        assert "each 1 cancels" in await v20.player(command, dice=[9, 9, 1], **options)
    seen = await v20.player("damage", amount=1, kind="lethal", dice=[1, 1, 2])
    assert "Botch" not in seen and "cancels" not in seen and v20.sheet().lethal == 2


async def test_a_drink_a_mend_and_a_power_claim_only_what_they_did(v5):
    await v5.player.create(traits="potency=3 hunger=4 sh=1")
    seen = await v5.player("feed", source="bag", resonance="choleric")
    assert "no Resonance" in seen and not v5.sheet().resonance
    assert "needs 1 success on" in await v5.player("feed", source="harmful", amount=1)
    assert "mends 1 Superficial" in await v5.player("mend")
    await v5.player(
        "character learn", power="Arouse Passion", discipline="Presence", level=1, cost=0
    )
    assert (await v5.player("power", name="arouse")).titles == ["Arouse Passion"]
