"""How many steps a round of combat takes, who is asked about rerolls, and which weapon is used."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.migrations.upgrade import upgrade
from tests import said
from tests.game import ANY
from tests.play.test_transcripts import TRANSCRIPTS, steps_of
from tests.wording import Button, fact, sentence

HIT, MISS = 7, 3
KEEP = Button("attack-keep")


@pytest.fixture
async def brawl(v5):
    await v5.player.create(traits="str=3 dex=3 sta=5 com=3 melee=1 firearms=1 hunger=0")
    await v5.other.create("Ivo", "sta=5 hunger=0")
    await v5.teller("conflict start")
    await v5.teller("npc create", name="Thug", count=3, pools="2/2/2", kind="mortal", health=9)
    return v5


def test_a_round_of_four_against_six_takes_12_steps_and_only_2_by_the_storyteller():
    (transcript,) = (each for each in TRANSCRIPTS if each.stem == "v5-fight")
    lines = [line for line, _ in steps_of(transcript)]
    start, end = lines.index("teller conflict start"), lines.index('teller presses "Next turn"')
    assert "count=6" in lines[start + 1]
    steps = [line.split()[0] for line in lines[start + 2 : end + 1]]
    assert len(set(steps)) == 5
    assert len(steps) <= 12
    assert steps.count("teller") <= 2


@pytest.mark.parametrize(("always_keep", "most"), [(True, 10), (False, 12)])
async def test_a_round_in_which_everyone_shoots_takes_few_steps(v5, always_keep, most):
    """Each player hits for little, all six thugs shoot back, and two of their shots land."""
    names = ("Ada", "Bo", "Cy", "Di")
    seats = {name: v5.join(name) for name in names}
    for name, seat in seats.items():
        await seat.create(name, "dex=3 com=3 sta=5 firearms=1 athletics=1 hunger=0")
        await seat("conflict keep", always=always_keep)
    conflict = await v5.teller("conflict start")
    await v5.teller("npc create", name="Thug", count=6, pools="2/2/2", kind="mortal", health=9)
    steps = []

    for number, seat in enumerate(seats.values(), 1):
        dice = [HIT, HIT, MISS, MISS, HIT, MISS]
        seen = await seat("attack", target=f"Thug {number}", weapon="Pistol", dice=dice)
        assert KEEP not in seen.controls
        steps.append(seat)
    board = await v5.teller("attack", character="Thug", target=", ".join(names), weapon="Pistol")
    steps.append(v5.teller)
    dodged, second, shot = (
        [MISS, MISS, HIT, MISS, MISS, MISS],
        [MISS, MISS, HIT, MISS, MISS],
        [HIT] * 2 + [MISS] * 4,
    )
    for seat, dice in zip(
        seats.values(), (dodged + second, dodged + second, shot, shot), strict=True
    ):
        board = await board.press("defend:dodge", by=seat, dice=dice)
        steps.append(seat)
        if KEEP in board.controls:
            board = await board.press("attack-keep", by=seat)
            steps.append(seat)
    await conflict.press("conflict-turn")
    steps.append(v5.teller)
    assert board.text.count(said.TAKES_A_WOUND) == 2
    assert len(steps) == most
    assert steps.count(v5.teller) == 2


async def test_a_winner_is_not_waited_for_and_can_still_deepen_the_wound(brawl):
    dice = [HIT, HIT, MISS, MISS, HIT, MISS]
    board = await brawl.player("attack", target="Thug 1", weapon="Knife", dice=dice)
    assert KEEP not in board.controls
    assert brawl.sheet("Thug 1").health.aggravated == 3
    deeper = await board.press("attack-again:failures", dice=[HIT, HIT])
    assert brawl.sheet("Thug 1").health.aggravated == 5
    assert brawl.sheet().willpower.superficial == 1
    assert deeper.titles == [said.ATTACKS_ATTACKS]
    assert said.TAKES_A_WOUND(wounds=fact("aggravated_to_health", amount=5)) in deeper
    assert list(deeper.controls) == [Button("workings"), Button("adjust")]


@pytest.mark.parametrize("closing", ["next turn", "roll"])
async def test_the_winners_reroll_is_removed_after_the_turn_or_their_next_roll(brawl, closing):
    dice = [HIT, HIT, MISS, MISS, HIT, MISS]
    board = await brawl.player("attack", target="Thug 1", weapon="Knife", dice=dice)
    await (brawl.teller(closing) if closing == "next turn" else brawl.player.roll("1", ANY))
    assert board.buttons_now() == [Button("workings"), Button("adjust")]
    assert (await board.press("attack-again:failures")).private


async def test_no_reroll_is_offered_for_a_miss_that_it_could_not_change(brawl):
    await brawl.teller.set("pools=9/2/2", character="Thug 1")
    board = await brawl.other("attack", target="Thug 1", weapon="Pistol", dice=[MISS] + [HIT] * 9)
    assert KEEP not in board.controls


async def test_a_blow_lands_once_its_victim_rolls_for_something_else(brawl):
    first = await brawl.teller("attack", character="Thug 1", target="Inez", weapon="Club")
    second = await brawl.teller("attack", character="Thug 2", target="Inez")
    first = await first.press("defend:dodge", by=brawl.player, dice=[HIT, HIT] + [MISS] * 3)
    await second.press("defend:dodge", by=brawl.player, dice=[MISS] * 2 + [HIT] * 2)
    assert brawl.sheet().health.superficial == 2
    assert first.buttons_now() == [Button("workings"), Button("adjust")]


async def test_a_plain_roll_can_be_rerolled_after_it_settles_an_attack(brawl):
    board = await brawl.teller("attack", character="Thug", target="Inez")
    board = await board.press("defend:dodge", by=brawl.player, dice=[HIT, HIT] + [MISS] * 3)
    rolled = await brawl.player.roll("1", [MISS])
    await rolled.press("roll:failures", dice=[HIT])
    assert KEEP in board.buttons_now()  # which goes on to the other two
    await board.press("attack-keep", dice=[MISS] * (2 + 2 + 2 + 1))


async def test_a_bestial_failure_against_the_first_attacker_keeps_its_compulsion(brawl):
    await brawl.player.set("hunger=1")
    board = await brawl.teller("attack", character="Thug", target="Inez")
    board = await board.press("defend:dodge", by=brawl.player, dice=[HIT, HIT, MISS, MISS, 1])
    board = await board.press("attack-keep", dice=[HIT, HIT, MISS, MISS])
    board = await board.press("attack-again:compulsion", dice=[1])
    assert brawl.sheet().state.compulsion == "hunger"
    assert Button("attack-again:compulsion") not in board.controls
    assert Button("attack-again:failures") in board.controls


async def test_with_no_weapon_named_it_is_the_last_used_or_else_the_best_carried(v5):
    await v5.player.create(traits="dex=3 melee=3")
    await v5.other.create("Ivo")

    async def uses(weapon, **options):
        return said.ATTACKS_ATTACKS(weapon=weapon) in await v5.player(
            "attack", target="Ivo", **options
        )

    for name in ("Knife", "Sword", "Magnum"):
        await v5.player("gear add", name=name)
    assert await uses("Sword")
    assert await uses("Magnum", pool="wits + firearms")
    assert await uses("Magnum")
    await v5.player("gear remove", name="Magnum")
    assert await uses("Sword")
    assert said.ATTACKS_UNARMED in await v5.player("attack", target="Ivo", pool="str + brawl")


async def test_a_swordsman_fights_back_with_his_sword_and_riflemen_shoot(brawl):
    for name in ("Magnum", "Sword"):
        await brawl.player("gear add", name=name)
    board = await brawl.teller("attack", character="Thug 1", target="Inez")
    board = await board.press("defend:fight_back", by=brawl.player, dice=[MISS] * 2 + [HIT] * 4)
    assert sentence("bot.render.fights:_score", 8)(weapon="Sword") in board
    await brawl.teller("gear add", name="Rifle", character="Thug")
    board = await brawl.teller("attack", character="Thug", target="Ivo")
    assert board.text.count(said.ATTACKS_ATTACKS(weapon="Rifle")) == 2


async def test_the_conflicts_board_is_posted_again_with_each_turn(v5):
    first = await v5.teller("conflict start")
    second = await first.press("conflict-turn")
    await v5.teller("next turn")
    assert first.buttons_now() == []
    assert second.buttons_now() == []
    assert v5.channel.last_message.embeds[0].title == said.CONFLICT_TURN(turn=3)


async def test_an_unanswered_attack_lapses_with_its_conflict(brawl):
    board = await brawl.teller("attack", character="Thug 1", target="Inez")
    await brawl.teller("conflict end")
    assert said.THE_ATTACK_CAN_NO_LONGER_BE_MADE in board.as_it_is_now()
    assert board.buttons_now() == []


async def test_unanswered_attacks_are_redrawn_only_when_they_change(v5):
    await v5.player.create()
    await v5.other.create("Ivo")
    first, *_ = [await v5.other("attack", target="Inez") for _ in range(3)]
    calls = len(v5.env.http_requests)
    await v5.player.roll("dex", ANY)
    assert len(v5.env.http_requests) == calls + 1
    await v5.teller.set("torpor=yes", character="Inez")
    assert first.buttons_now() == [Button("defend:no_defence")]


def test_the_upgrade_expires_open_fights_and_keeps_other_buttons(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures/format-2/games.sqlite", tmp_path))
    upgrade(path, 2)
    with closing(sqlite3.connect(path)) as database:
        ((call,),) = database.execute("SELECT data FROM prompts").fetchall()
    assert "pool" in json.loads(call)


async def test_actions_are_counted_and_going_over_the_limit_is_reported(v20):
    await v20.player.create(generation=8, traits="celerity=2")
    await v20.other.create("Ivo")
    await v20.teller("conflict start")
    await v20.player("blood celerity", actions=2)
    boards = [await v20.player("attack", target="Ivo", dice=ANY) for _ in range(5)]
    assert said.ACTION_OF(number=3, held=3) in boards[2]
    assert said.ACTION_TOO_MANY(number=4, held=3) in boards[3]
    assert said.ACTIONS_TOO_MANY(taken=5, over=2) in await v20.player("conflict show")


@pytest.mark.parametrize(("anew", "initiative"), [(True, 2 + 9), (False, 2 + 1)])
async def test_a_v20_attacker_rolls_initiative_and_a_house_rule_rolls_it_each_turn(
    v20, anew, initiative
):
    await v20.house(initiative_each_turn=anew)
    await v20.player.create()
    await v20.other.create("Ivo")
    conflict = await v20.teller("conflict start")
    await v20.player("attack", target="Ivo", dice=[1])
    await conflict.press("conflict-turn", dice=[9] * anew)
    assert v20.sheet().standing.conflict.rank[0] == initiative


async def test_a_group_attacks_by_its_name_and_skips_members_who_cannot(v20):
    teller = v20.teller
    await v20.player.create()
    await teller("npc create", name="Thug", count=3, pools="3/3/3")
    await teller.set("lethal=6", character="Thug 1")
    await teller("conflict start")
    await teller("conflict join", character="Thug", dice=[1, 2, 3])
    board = await teller("attack", character="Thug", target="Inez")
    assert board.public.count(said.WAITING_FOR_A_DEFENCE) == 2
    assert fact("skipped_for", names="Thug 1") in board
    assert "Thug 1" not in board.public

    await teller("damage", character="Thug", amount=1, kind="aggravated")
    assert [v20.sheet(f"Thug {n}").state.aggravated for n in (1, 2, 3)] == [1, 1, 1]
    assert fact("skipped_for", names="Thug 1") in await teller.roll("str", ANY, character="Thug")
    await teller("conflict leave", character="Thug")
    assert [v20.sheet(f"Thug {n}").standing.conflict for n in (1, 2, 3)] == [None] * 3


async def test_a_storyteller_can_have_one_group_attack_another(brawl):
    await brawl.teller("npc create", name="Cop", count=2, pools="2/2/2")
    board = await brawl.teller("attack", character="Cop", target="Thug", dice=[MISS] * 8)
    assert said.ATTACKS_UNARMED(name="Cop 2", target="Thug 2") in board


async def test_a_group_and_one_character_cannot_share_a_name(brawl):
    assert (await brawl.teller("npc create", name="Thug")).titles == [said.NOT_DONE]
    await brawl.teller("npc create", name="Cop")
    assert (await brawl.teller("npc create", name="Cop", count=2)).titles == [said.NOT_DONE]


async def test_an_npc_with_no_dice_left_says_that_it_cannot_defend(v20):
    await v20.player.create()
    await v20.teller("npc create", name="Thug", pools="2/2/2", traits="lethal=6")
    await v20.teller("conflict defence", character="Thug", how="dodge")
    board = await v20.teller("attack", character="Inez", target="Thug", dice=[MISS])
    assert said.TOO_HURT_TO_DEFEND(name="Thug") in board


async def test_the_ledger_does_not_credit_an_npcs_attack_to_the_player_who_pressed(brawl):
    board = await brawl.teller("attack", character="Thug 1", target="Inez", weapon="Club")
    await board.press("defend:no_defence", by=brawl.player, dice=[HIT, HIT])
    ledger = await brawl.teller("ledger", character="Thug 1")
    assert said.ATTACK_ON(name="Inez") in ledger
    assert said.LEDGER_BY(who="Player") not in ledger


async def test_a_challenge_says_what_damage_it_would_deal(brawl):
    board = await brawl.player("contest", against="Ivo", pool="str", damage="aggravated")
    assert said.A_WIN_DEALS(track="Health", harm="aggravated") in board


async def test_a_board_shows_the_wound_that_a_deletion_landed(brawl):
    board = await brawl.teller("attack", character="Thug", target="Inez, Ivo")
    board = await board.press("defend:dodge", by=brawl.player, dice=[HIT, HIT] + [MISS] * 3)
    await (await brawl.other("privacy delete")).press("forget-me")
    assert said.TAKES_A_WOUND(name="Inez") in board.as_it_is_now()
    assert (
        said.WAITING_FOR_TO_REROLL_OR_KEEP | said.WAITING_FOR_A_DEFENCE not in board.as_it_is_now()
    )
    assert board.buttons_now() == []
