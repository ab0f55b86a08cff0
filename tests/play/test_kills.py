"""A drink that kills is red and asks first, on a hunt's board as on the panel."""

import pytest
from discord import ButtonStyle

from tests import said
from tests.play.test_panel import begin, labels, offers, press

HUNTS = {  # a hunter, and dice that win the hunt and find a whole human
    "v5": ("dex=3 hunger=4", [7, 7, 7, 2]),
    "v20": ("dex=3 generation=8 blood=5", [7, 7, 7, 10]),
}


@pytest.fixture(params=HUNTS)
async def board(game, request):
    traits, dice = HUNTS[request.param]
    inez = await begin(game, request.param, traits)
    return await inez("hunt", pool="dex", difficulty=3, dice=dice)


def thirst(game):
    return game.sheet().trackers()[0]


async def asked(board):
    return await board.press(labels(board, "hunt-feed")[-1])


async def test_only_the_kill_is_red(board):
    styles = [board.controls[label][1]["style"] for label in labels(board, "hunt-feed")]
    assert styles.count(ButtonStyle.danger.value) == 1
    assert styles[-1] == ButtonStyle.danger.value


async def test_a_kill_changes_nothing_until_it_is_confirmed(game, board):
    before = thirst(game)
    question = await asked(board)
    assert thirst(game) == before
    await press(question, "hunt-feed")
    assert thirst(game).value == {"hunger": 0, "blood": 15}[before.id]


async def test_cancelling_a_kill_brings_back_every_drink(board):
    assert list((await press(await asked(board), "hunt-show")).controls) == list(board.controls)


@pytest.mark.parametrize("button", ["hunt-feed", "hunt-show"])
async def test_another_player_cannot_answer_the_question(game, board, button):
    assert said.SOMEONE_ELSE_ONLY_THEY in await press(await asked(board), button, by=game.other)


async def test_a_kill_cannot_be_confirmed_after_another_drink(game, board):
    question = await asked(board)
    await press(board, "hunt-feed")
    fed = thirst(game)
    await press(question, "hunt-feed")
    assert thirst(game) == fed
    assert not offers(await press(question, "hunt-show"), "hunt-feed")
