"""Replies say why a blow came to nothing and what a button did, and ping nobody twice."""

import pytest

from rules.parsing.printed_sheet import read_conditions
from tests import said
from tests.play.test_coteries import INVITE, START, fill_in
from tests.wording import fact

HIT, MISS = 9, 2


@pytest.fixture
async def shot(v20):
    """Have Inez shoot with two dice at Ivo, who dodges with two and soaks with five."""
    await v20.player.create(traits="dex=1 firearms=1")
    await v20.other.create("Ivo", "dex=1 athletics=1 stamina=5")
    return await v20.player("attack", target="Ivo", weapon="Small SMG")


async def test_a_miss_with_level_successes_says_why(v20, shot):
    assert said.A_TIE_MISSES in await shot.press("defend:dodge", by=v20.other, dice=[HIT] * 4)


async def test_a_hit_that_is_soaked_says_so(v20, shot):
    dice = [HIT, MISS] + [HIT] * 9
    assert said.NO_DAMAGE_AFTER_SOAK in await shot.press(
        "defend:no_defence", by=v20.other, dice=dice
    )


async def test_confirming_final_death_is_not_called_an_edit(v5):
    await v5.player.create(traits="stamina=1 ah=4")
    asked = await v5.player("damage", amount=1, kind="aggravated")
    assert fact("final_death_confirmed") in await asked.press("final-death", by=v5.teller)


async def test_a_second_invitation_pings_nobody(v5):
    await v5.player.create()
    await v5.other.create("Ivo")
    first = await fill_in(v5.player, START, name="Rats", invite="Ivo")
    second = await fill_in(v5.player, INVITE, invite="Ivo")
    assert "<@" in first.public
    assert "<@" not in second.public


async def test_being_close_to_torpor_is_not_read_back_as_torpor(v20):
    await v20.player.create()
    character = v20.sheet()
    assert not read_conditions(character.CONDITIONS["out_of_blood"], character)["torpor"]
