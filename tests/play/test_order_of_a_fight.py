"""A fight tells each thing once, in the order that a reader needs it."""

import pytest

from tests import said
from tests.wording import fact

HIT, MISS = 9, 2


@pytest.fixture
async def waiting(v5):
    """Return the board of Ivo's stab, which waits for Inez to reroll or keep her dodge."""
    await v5.player.create(traits="dex=3 sta=5 athletics=2")
    await v5.other.create("Ivo", "str=3 brawl=1")
    board = await v5.other("attack", target="Inez", weapon="Knife", pool="str + brawl")
    board = await board.press("defend:dodge", by=v5.player, dice=[HIT] * 4 + [MISS] * 5)
    return await board.press("attack-keep", by=v5.other)


async def test_a_board_gives_the_hit_and_the_wound_before_the_defence(v5, waiting):
    text = (await waiting.press("attack-keep", by=v5.player)).text
    hit, wound = said.FIGHT_HITS(name="Ivo"), said.TAKES_A_WOUND(name="Inez")
    assert text.index(hit) < text.index(wound)
    assert text.index(wound) < text.index(said.TRIES_TO_DODGE(name="Inez"))


async def test_a_wound_that_the_next_action_lands_is_told_only_on_its_board(v5, waiting):
    wound = fact("superficial_to_health", amount=3)
    assert wound not in await v5.player("roll", pool="dex", dice=[HIT] * 3)
    assert wound in waiting.as_it_is_now()


async def test_rerolls_have_the_same_names_in_a_fight_and_under_a_roll(v5, waiting):
    rolled = await v5.player("roll", pool="dex + athletics", dice=[MISS] * 5)
    assert rolled.controls
    assert set(rolled.controls) <= set(waiting.controls)


async def test_a_board_says_what_a_reroll_costs(waiting):
    assert said.REROLL_PRICE in waiting


async def test_an_attackers_initiative_comes_before_the_board(v20):
    await v20.player.create()
    await v20.other.create("Ivo")
    await v20.teller("conflict start")
    attacked = await v20.player("attack", target="Ivo", dice=[5])
    assert attacked.titles == [fact("initiative"), said.ATTACKS_UNARMED]
