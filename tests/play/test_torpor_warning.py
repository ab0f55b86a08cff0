"""V20's warning that a vampire with no blood is close to torpor."""

import pytest

from rules.v20.character import V20Character

WARNING = V20Character.CONDITIONS["out_of_blood"]


@pytest.mark.parametrize(("wounds", "torpor"), [(6, False), (7, True)])
async def test_waking_on_the_last_blood_point_warns_unless_it_brings_torpor(v20, wounds, torpor):
    await v20.player.create(traits=f"lethal={wounds} blood=1")
    await v20.teller("chronicle settings", nightly_blood=True)
    await v20.teller("next night")
    seen = await v20.player("wake")
    assert v20.sheet().state.torpor == torpor
    assert (WARNING in seen) != torpor


async def test_the_warning_is_not_said_to_end_when_torpor_begins(v20):
    await v20.player.create(traits="blood=0")
    await v20.teller("next night")
    seen = await v20.player("wake")
    assert v20.sheet().state.torpor
    assert WARNING not in seen


async def test_feeding_is_said_to_end_the_warning(v20):
    await v20.player.create(traits="blood=0")
    assert WARNING in await v20.player("feed", amount=1)
