"""V20's manoeuvres and cover, each shown as a labelled modifier of the roll."""

import pytest

from tests import said
from tests.wording import fact

HIT, MISS = 9, 2


@pytest.fixture
async def duel(v20):
    """Create Inez, who shoots with four dice, and Ivo, who soaks with one."""
    await v20.player.create(traits="dex=2 firearms=2 perception=3")
    await v20.other.create("Ivo")
    return v20


async def shoot(game, manoeuvre, dice, weapon="Small SMG"):
    board = await game.player("attack", target="Ivo", weapon=weapon, manoeuvre=manoeuvre)
    return await board.press("defend:no_defence", by=game.other, dice=dice)


@pytest.mark.parametrize(
    ("manoeuvre", "dice", "difficulty"),
    [
        ("Burst", 6, 7),
        ("Full auto", 14, 8),
        ("Aim 3", 7, 6),
        ("Called shot (limb)", 4, 7),
        ("Called shot (head)", 4, 8),
        ("Called shot (heart)", 4, 9),
        ("Long range", 4, 8),
        ("Point blank", 4, 4),
        ("Flanking", 5, 6),
        ("From behind", 6, 6),
        ("Burst, Aim, Long range", 7, 9),
    ],
)
async def test_a_manoeuvre_sets_the_dice_and_the_difficulty(duel, manoeuvre, dice, difficulty):
    workings = await (await shoot(duel, manoeuvre, [MISS] * dice)).press("workings")
    assert said.AT_DIFFICULTY(target=difficulty) in workings
    assert all(name in workings for name in manoeuvre.split(", "))


async def test_a_bullet_to_the_head_is_lethal_and_rolls_one_more_die(duel):
    await shoot(duel, "head", [HIT, MISS, MISS, MISS] + [HIT] * (4 + 1) + [MISS])
    assert duel.sheet("Ivo").health_track == {"bashing": 0, "lethal": 5, "aggravated": 0}


async def test_a_bullet_to_the_heart_stakes_nobody(duel):
    await shoot(duel, "heart", [HIT, MISS, MISS, MISS] + [HIT] * (4 + 2) + [MISS])
    assert duel.sheet("Ivo").state.bashing == 3
    assert not duel.sheet("Ivo").state.staked


@pytest.mark.parametrize(
    ("weapon", "manoeuvre"),
    [
        ("Rifle", "burst"),
        ("Sword", "long range"),
        ("Small SMG", "full auto, head"),
        ("Small SMG", "head, full auto"),
        ("Small SMG", "burst, burst"),
        ("Small SMG", "burst 2"),
        ("Rifle", "aim 4"),
        ("Rifle", "aim 0"),
        ("Rifle", "behind a wall"),
        ("Rifle", "somersault"),
    ],
)
async def test_an_impossible_manoeuvre_is_refused_and_changes_nothing(duel, weapon, manoeuvre):
    before = duel.everything()
    seen = await duel.player("attack", target="Ivo", weapon=weapon, manoeuvre=manoeuvre)
    assert seen.titles == [said.NOT_DONE]
    assert duel.everything() == before


async def test_cover_makes_both_the_shot_and_return_fire_harder(duel):
    await duel.other("gear add", name="Rifle")
    board = await duel.player("attack", target="Ivo", weapon="Rifle")
    form = await board.press("defend-other", by=duel.other)
    assert "surge" not in str(form.form)
    board = await form.submit({"weapon": ["rifle"], "cover": ["behind_a_wall"]}, [7] * 4 + [6])
    workings = await board.press("workings")
    assert said.FIGHT_MISSES_BY(score=said.SUCCESSES_TO(count=0, other=0)) in board
    assert fact("difficulty_raised", source="Behind a wall", amount=2) in workings
    assert fact("difficulty_raised", source="Behind a wall", amount=1) in workings


async def test_full_auto_at_two_targets_shares_its_dice(duel):
    await duel.other.create("Ada")
    board = await duel.player(
        "attack", target="Ivo, Ada", weapon="Small SMG", manoeuvre="full auto"
    )
    for _ in range(2):
        board = await board.press("defend:no_defence", by=duel.other, dice=[MISS] * 7)
    assert board.text.count(said.THE_ATTACK_MISSES) == 2


async def test_manoeuvres_are_suggested_one_after_another(duel):
    assert await duel.player.suggest("attack", "manoeuvre", "Aim 2, bur") == ["Aim 2, Burst"]
