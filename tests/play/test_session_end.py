"""Ending a session does not end the night. The recap's buttons do that, and reward Ambitions."""

import pytest

from tests.game import ANY
from tests.wording import Button, fact

NEXT_NIGHT, AMBITIONS = Button("next-night"), Button("ambitions")
DESIRE = "Desire"


def night(game):
    return game.sql("SELECT json_extract(data, '$.night') FROM chronicles")[0][0]


@pytest.mark.parametrize("nights", ["storyteller", "personal", "scheduled"])
async def test_the_blush_the_scene_and_the_conflict_outlast_a_session(v5, nights):
    await v5.teller("chronicle clock", nights=nights)
    await v5.strict()
    await v5.player.create(traits="hunger=1 frenzy=yes")
    await v5.teller("conflict start")
    await v5.player("blush", dice=[8])
    before = v5.sheet()
    recap = await v5.teller("next session")
    assert v5.sheet() == before
    assert night(v5) == 1
    assert (NEXT_NIGHT in recap.controls) == (nights != "personal")
    assert (await v5.player.roll("1", [6])).checks == []


async def test_a_v20_boost_outlasts_a_session(v20):
    await v20.player.create(traits="str=2 wp-1")
    await v20.player("blood boost", attribute="strength")
    recap = await v20.teller("next session")
    assert v20.sheet().boost("strength") == 1
    assert AMBITIONS not in recap.controls


async def test_the_recap_begins_one_night_and_only_for_a_storyteller(v5):
    recap = await v5.teller("next session")
    await recap.press(NEXT_NIGHT, by=v5.player)
    assert night(v5) == 1
    assert Button("wake") in (await recap.press(NEXT_NIGHT)).controls
    assert (await recap.press(NEXT_NIGHT)).private
    assert night(v5) == 2


async def test_a_scheduled_recap_leaves_the_night_and_has_the_buttons(v5):
    await v5.teller("chronicle clock", nights="storyteller", session_days=1)
    await v5.env.advance_time(25 * 60 * 60)
    await v5.env.settle()
    (row,) = v5.channel.history()[-1].components
    assert [item.custom_id for item in row.children] == ["next-night:1", "ambitions:1:0"]
    assert night(v5) == 1


async def test_an_ambition_heals_one_aggravated_willpower_for_each_session(v5):
    await v5.player.create(traits="com=3 res=3 aw=3")
    await v5.other.create("Ivo", "aw=1")
    inez = str(v5.sheet().id)
    recap = await v5.teller("next session")
    assert AMBITIONS not in (await recap.press(AMBITIONS, by=v5.player)).controls
    menu = await recap.press(AMBITIONS)
    assert menu.private
    await menu.press(AMBITIONS, inez, by=v5.player)
    assert v5.sheet().willpower.aggravated == 3
    assert fact("worked_toward_ambition") in (await menu.press(AMBITIONS, inez)).public
    await menu.press(AMBITIONS, inez)
    assert v5.sheet().willpower.aggravated == 2
    assert v5.sheet("Ivo").willpower.aggravated == 1

    latest = await v5.teller("next session")
    await menu.press(AMBITIONS, inez)
    assert v5.sheet().willpower.aggravated == 2
    await (await latest.press(AMBITIONS)).press(AMBITIONS, inez)
    assert v5.sheet().willpower.aggravated == 1


async def test_a_desire_heals_one_superficial_willpower_a_session(v5):
    await v5.player.create(traits="com=1 res=3 sw=4")
    assert DESIRE not in (await v5.player("sheet")).controls
    _, file = await (await v5.player("character export")).file()
    await v5.player.upload(file.replace(b'"desire": ""', b'"desire": "Humble the Sheriff"'))
    panel, stale = await v5.player("sheet"), await v5.player("sheet")
    healed = await panel.press(DESIRE)
    assert fact("acted_on_desire") in healed.public
    assert "Sheriff" not in healed.public
    assert DESIRE not in healed.controls
    await stale.press(DESIRE)
    assert v5.sheet().willpower.superficial == 3

    await v5.teller("next session", dice=ANY)
    await v5.player.set("sw=2")
    await (await v5.player("sheet")).press(DESIRE)
    assert v5.sheet().willpower.superficial == 1
