"""Work for a whole chronicle reaches everyone it should, though it loads only some of them."""

from tests import said
from tests.game import ANY


async def test_a_sessions_end_reaches_an_npc_who_has_been_idle_for_nights(v5):
    await v5.teller("npc create", name="Thug", traits="composure=2 resolve=2 sw=3")
    await v5.teller("next night")
    await v5.teller("next session")
    assert v5.sheet("Thug").state.willpower_superficial == 1


async def test_a_scene_that_dawn_ended_does_not_return_under_another_clock(v5):
    await v5.teller("npc create", name="Thug")
    await v5.teller.roll("dex", ANY, character="Thug")
    await v5.teller("next night")
    await v5.teller("chronicle clock", nights="personal")
    now = v5.sheet("Thug").now
    assert (now.night, now.scene) == (2, None)


async def test_ending_conflicts_everywhere_frees_the_fighters_of_each(v20):
    docks = v20.server.create_text_channel("docks")
    await v20.teller.at(docks)("chronicle link", name="Harbour Nights")
    for name, player, channel in (("Inez", v20.player, v20.channel), ("Ivo", v20.other, docks)):
        await player.create(name)
        await v20.teller.at(channel)("conflict start")
        await player.at(channel)("conflict join", dice=ANY)
        assert v20.sheet(name).standing.conflict
    await v20.teller("conflict end", everywhere=True)
    assert [v20.sheet(name).standing.conflict for name in ("Inez", "Ivo")] == [None, None]


async def test_a_group_is_refused_whole_if_a_player_has_a_later_members_name(v5):
    await v5.player.create("Thug 3")
    assert said.NOT_DONE in (await v5.teller("npc create", name="Thug", count=3)).titles
    assert v5.sql("SELECT name FROM characters") == [("Thug 3",)]
