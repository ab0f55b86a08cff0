"""Attacks, their defences, and the conflict's board. The transcripts play whole fights."""

import pytest

from tests import said
from tests.game import ANY, _text_of
from tests.wording import Button, Text, fact

HIT, MISS = 7, 3


@pytest.fixture
async def brawl(v5):
    await v5.player.create(traits="str=2 sta=5 dex=2 melee=1")
    await v5.other.create("Ivo", "sta=5")
    await v5.teller("conflict start")
    await v5.teller("npc create", name="Thug", count=3, pools="2/2/2", kind="mortal", health=9)
    return v5


def boards(game):
    messages = (m for m in game.channel.history() if m.embeds and m.components)
    return [
        _text_of(m.embeds[-1])
        for m in messages
        if Text(m.embeds[-1].title).startswith(said.CONFLICT_TURN)
    ]


async def test_with_nothing_to_choose_one_command_is_the_whole_attack(brawl):
    seen = await brawl.player(
        "attack", target="Thug 1", weapon="knife", dice=[HIT] * 3 + [MISS] * 2
    )
    assert fact("aggravated_to_health", amount=5) in seen
    assert list(seen.controls) == [Button("workings"), Button("adjust")]
    assert brawl.sheet().now.open_roll.rerollable is False
    await brawl.teller("next turn")
    again = await brawl.player("attack", target="Thug 2", dice=[HIT] * 3 + [MISS] * 2)
    assert said.ATTACKS_ATTACKS(name="Inez", target="Thug 2", weapon="Knife") in again
    await brawl.teller("conflict end")
    assert said.ATTACKS_UNARMED in await brawl.player("attack", target="Ivo")


async def test_a_surge_is_checked_before_the_wound_and_stays_on_the_redrawn_board(brawl):
    dice = [HIT] * 4 + [MISS] * 2 + [2]
    seen = await brawl.player("attack", target="Thug 1", surge="strength", dice=dice)
    assert [[embed.title for embed in message.embeds] for message in seen.messages] == [
        [said.ATTACKS_UNARMED],
        [fact("rouse_check", purpose="Blood Surge")],
    ]


@pytest.mark.parametrize(
    ("who", "gear", "superficial", "aggravated"),
    [
        ("kind=vampire", "Kevlar vest", 3, 0),
        ("kind=mortal", "Heavy leather", 0, 5),
        ("kind=mortal", "Kevlar vest", 2, 1),
        ("clan=Thin-blood", "Ballistic cloth", 1, 3),
    ],
)
async def test_the_target_decides_what_a_bullet_does(brawl, who, gear, superficial, aggravated):
    await brawl.other.set(who)
    await brawl.other("gear add", name=gear)
    board = await brawl.teller(
        "attack", character="Thug 1", target="Ivo", weapon="pistol", pool="3"
    )
    await board.press("defend:no_defence", by=brawl.other, dice=[HIT] * 3)
    health = brawl.sheet("Ivo").health
    assert (health.superficial, health.aggravated) == (superficial, aggravated)


async def test_one_press_answers_every_attacker_and_each_defence_loses_a_die(brawl):
    await brawl.player.set("dex=3 hunger=5")  # no die of hers can be rerolled
    board = await brawl.teller("attack", character="Thug", target="Inez")
    assert (await board.press("defend:dodge", by=brawl.other)).private
    seen = await board.press("defend:dodge", by=brawl.player, dice=[MISS] * (2 + 3 + 2 + 2 + 2 + 1))
    seen = await seen.press("workings")
    assert "Several opponents 1 = 2" in seen
    assert "Several opponents 2 = 1" in seen
    assert said.HAS_ACTED_THIS_TURN in await brawl.teller("attack", character="Thug", target="Ivo")


async def test_only_the_first_to_be_fought_back_is_wounded(brawl):
    await brawl.player.set("str=4 hunger=5")
    board = await brawl.teller("attack", character="Thug", target="Inez")
    dice = [MISS] * 2 + [HIT] * 4 + [MISS] * 2 + [HIT] * 3 + [MISS] * 2 + [HIT] * 2
    seen = await board.press("defend:fight_back", by=brawl.player, dice=dice)
    assert seen.text.count(said.HAS_ACTED_AND_SO_ONLY_DEFENDS) == 2
    assert [brawl.sheet(f"Thug {n}").health.superficial for n in (1, 2, 3)] == [2, 0, 0]


async def test_a_storyteller_says_how_an_npc_defends(brawl):
    await brawl.player.set("hunger=5")
    assert (await brawl.player("conflict defence", character="Inez", how="dodge")).private
    await brawl.teller("conflict defence", character="Thug", how="ask")
    board = await brawl.player("attack", target="Thug 1")
    assert (await board.press("defend:no_defence")).private
    assert said.TRIES_TO_DODGE(name="Thug 1") in await board.press(
        "Dodge", by=brawl.teller, dice=ANY
    )
    await brawl.teller("conflict defence", character="Thug 2", how="no_defence")
    assert said.DOES_NOT_DEFEND in await brawl.player("attack", target="Thug 2", dice=[HIT, HIT])


async def test_a_helpless_target_is_hit_and_a_fallen_character_cannot_attack(brawl):
    waiting = await brawl.other("attack", target="Inez")
    await brawl.teller.set("torpor=yes", character="Ivo")
    assert said.THE_ATTACK_CAN_NO_LONGER_BE_MADE in waiting.as_it_is_now()
    board = await brawl.player("attack", target="Ivo", weapon="sword")
    seen = await board.press("defend:no_defence", by=brawl.other, dice=[HIT] * 3)
    assert said.IS_HELPLESS(name="Ivo") in seen
    assert brawl.sheet("Ivo").health.superficial == 3


async def test_a_custom_defence_accepts_a_pool_a_surge_and_cover(brawl):
    board = await brawl.teller("attack", character="Thug 1", target="Inez", weapon="pistol")
    form = await board.press("defend-other", by=brawl.player)
    seen = await form.submit({"pool": "+ surge", "cover": ["no_cover"]}, [HIT, MISS, MISS, HIT])
    assert "Dexterity 2 + Athletics 0 + Surge 2 - No cover 2 = 2" in await seen.press("workings")
    assert not seen.checks
    rerolled = await seen.press("attack-again:pick", "0", dice=[MISS, 8])
    assert len(rerolled.checks) == 1
    assert said.FIGHT_HITS(name="Thug 1", score=said.SUCCESSES_TO(count=1, other=1)) in rerolled


async def test_adjust_replaces_the_wound_and_undo_takes_it_back(brawl):
    board = await brawl.teller("attack", character="Thug 1", target="Inez", weapon="axe")
    hit = await board.press("defend:no_defence", by=brawl.player, dice=[HIT, HIT])
    assert brawl.sheet().health.superficial == 2
    assert (await hit.press("adjust", by=brawl.player)).private
    form = await hit.press("adjust", by=brawl.teller)
    assert said.NUMBER_FROM_0 in await form.submit({"amount": "x", "kind": ["aggravated"]})
    form = await hit.press("adjust", by=brawl.teller)
    adjusted = await form.submit({"amount": "3", "kind": ["aggravated"]})
    assert said.TAKES_A_WOUND(wounds=fact("aggravated_to_health", amount=3)) in adjusted
    assert brawl.sheet().health[2:] == (0, 3)
    await brawl.teller("undo", character="Inez")
    assert brawl.sheet().health[2:] == (2, 0)
    await brawl.teller("undo", character="Inez")
    assert brawl.sheet().health[2:] == (0, 0)


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"target": "Inez"}, said.NOBODY_ATTACKS_THEMSELVES_CHOOSE_ANOTHER_TARGET),
        ({"target": "Thug"}, said.COULD_BE(names="Thug 1, Thug 2 or Thug 3")),
        ({"target": "Ivo", "pool": "com + firearms"}, said.THAT_POOL_NEEDS_A_WEAPON_NAME),
        ({"target": "Ivo", "pool": "str + brawl vs 2"}, said.NO_DIFFICULTY_THE_OTHER),
        ({"target": "Ivo, Thug 1, Thug 2"}, said.THAT_LEAVES_LESS_THAN_A_DIE),
        ({"target": "Ivo", "weapon": "Kevlar vest"}, said.THERE_IS_NO_WEAPON_CALLED),
    ],
)
async def test_a_mistaken_attack_changes_nothing(brawl, options, refusal):
    before = brawl.everything()
    seen = await brawl.player("attack", **options)
    assert seen.private
    assert refusal in seen
    assert brawl.everything() == before


async def test_an_attack_shows_a_player_none_of_an_npcs_numbers(brawl):
    await brawl.player.set("hunger=5")
    seen = await brawl.player("attack", target="Thug 1", dice=[HIT, HIT, 2, 4])
    assert "Physical" not in seen
    assert "[miss 2]" not in seen
    assert "→" not in seen
    typed = await brawl.teller("attack", character="Thug 2", target="Ivo", pool="9")
    assert [message.ephemeral for message in typed.messages] == [True, False]
    assert "9" not in typed.public


async def test_the_one_board_follows_the_fight_through_a_restart(brawl):
    await brawl.restart()
    await brawl.player("attack", target="Thug 1", weapon="sword", dice=[HIT] * 3 + [MISS] * 2)
    await brawl.teller("damage", character="Thug 2", amount=9, kind="aggravated")
    (board,) = boards(brawl)
    assert "Engaged in melee: Inez *(" + said.CONFLICTS_ACTED in Text(board)
    assert said.CONFLICTS_DOWN + ": ~~Thug 2~~" in Text(board)

    calls = len(brawl.env.http_requests)
    await brawl.player.roll("dex", ANY)
    assert len(brawl.env.http_requests) == calls + 1

    await brawl.teller("conflict show")
    await brawl.teller("next turn")
    (board,) = boards(brawl)
    assert said.CONFLICT_TURN(turn=2) in Text(board)
    assert "acted" not in board
    waiting = await brawl.player("attack", target="Ivo")
    await brawl.teller("conflict end")
    assert boards(brawl) == []
    assert said.GROUP_ROLLS_SO_IT_HAS_EXPIRED in await waiting.press("defend:dodge", by=brawl.other)


async def test_a_contest_deals_damage_only_on_request_and_the_recap_records_the_loser(v5):
    await v5.player.create()
    await v5.other.create("Ivo")
    board = await v5.player("contest", against="Ivo", pool="dex + stealth + 1")
    rolled = await (await board.press("contest-answer", by=v5.other)).submit(
        {"pool": "2"}, [7, 7, 7, 1]
    )
    settled = await rolled.press("attack-keep", by=v5.teller)
    assert said.WINS_BY_A_MARGIN_OF(name="Inez") in settled
    assert list(settled.controls) == ["Ivo: " + said.OFFER_COMPULSION]
    assert fact("recap_bestial_failures", names="Ivo") in await v5.teller("next session")


async def test_fighting_back_against_a_shot_needs_a_ranged_weapon(brawl):
    await brawl.player.set("hunger=5")
    shot = await brawl.teller("attack", character="Thug 1", target="Inez", weapon="pistol")
    assert said.TRIES_TO_DODGE(name="Inez") in await shot.press(
        "Fight back", by=brawl.player, dice=[MISS] * 4
    )
    await brawl.player("gear add", name="Rifle")
    shot = await brawl.teller("attack", character="Thug 2", target="Inez", weapon="pistol")
    assert said.FIGHTS_BACK(weapon="Rifle") in await shot.press(
        "Fight back", by=brawl.player, dice=ANY
    )


async def test_a_v20_split_gives_each_target_a_share(v20):
    await v20.player.create(traits="dex=3 melee=3 athletics=3")
    await v20.teller("conflict start")
    await v20.teller("npc create", name="Thug", count=3, pools="1/1/1", dice=ANY)
    sword = {"weapon": "sword", "target": "Thug 1, Thug 2, Thug 3"}
    assert (await v20.player("attack", pool="+ split 2", **sword)).private
    assert said.NEVER_SPLIT_NAME_ONE in await v20.player("attack", pool="+ extra action", **sword)
    await v20.player.roll("dex + athletics + split 3", [MISS] * 2)
    await v20.player("attack", weapon="sword", target="Thug 1, Thug 2", dice=[MISS] * (1 + 6))


async def test_a_v20_attack_holds_its_share_until_it_is_answered(v20):
    inez, ivo = v20.player, v20.other
    await inez.create(traits="dex=3 melee=3 athletics=3 bashing=1")
    await ivo.create("Ivo")
    await v20.teller("conflict start")
    waiting = await inez("attack", target="Ivo", weapon="sword", pool="+ split 4/2", dice=ANY)
    shot = await ivo("attack", target="Inez", dice=ANY)
    dodged = await shot.press("defend:dodge", by=inez, dice=[MISS] * (1 + 2))
    assert fact("action_of_several", number=2, of=2) in await dodged.press("workings")
    await v20.teller("next turn")
    missed = await waiting.press("defend:no_defence", by=ivo, dice=[MISS] * 4)
    assert fact("action_of_several", number=1, of=2) in await missed.press("workings")

    waiting = await inez("attack", target="Ivo")  # the late answer took nothing of this turn
    assert said.FIRST_ACTION_AND_HAS in await inez.roll("dex + athletics + split 2")
    assert said.NOT_THIS_TURN in await inez("mend")
    await v20.teller("next turn")
    await inez.roll("dex + athletics + split 2", [MISS] * 3)
    await waiting.press("defend:no_defence", by=ivo, dice=[MISS] * 6)


async def test_a_v20_attack_answered_late_keeps_what_its_own_turn_bought(v20):
    async def next_turn():
        await v20.env.advance_time(1)  # a turn is known by when it began
        await v20.teller("next turn")

    inez, ivo = v20.player, v20.other
    await inez.create(generation=8, traits="dex=2 celerity=2 potence=2")
    await ivo.create("Ivo", kind="mortal")
    await v20.teller("conflict start")
    await inez("blood celerity")
    await inez("blood potence")
    bought = await inez("attack", target="Ivo", weapon="knife", pool="+ wp", dice=ANY)
    await next_turn()
    plain = await inez("attack", target="Ivo", weapon="knife", pool="+ wp")
    hit = await bought.press("defend:no_defence", by=ivo, dice=[MISS] * (3 + 2))
    hit = await hit.press("workings")
    assert "Celerity 1" in hit
    assert fact("source_succeeds", source="Potence", count=2) in hit

    await next_turn()
    await inez("blood celerity")
    await inez("blood potence")
    hit = await plain.press("defend:no_defence", by=ivo, dice=[MISS] * (4 + 4))
    hit = await hit.press("workings")
    assert "Celerity 2" in hit
    assert fact("source_succeeds", source="Potence") not in hit
    assert "Willpower 3 → 2" in await inez.roll("wits + wp", [MISS])

    await next_turn()
    waiting = await inez("attack", target="Ivo", weapon="knife")
    await inez("blood potence")
    hit = await waiting.press("defend:no_defence", by=ivo, dice=[HIT] + [MISS] * (3 + 2))
    assert fact("source_succeeds", source="Potence", count=2) in await hit.press("workings")


@pytest.mark.parametrize("ending", ["next turn", "next scene", "conflict end"])
async def test_a_rolled_attack_deals_its_damage_when_the_clock_moves(brawl, ending):
    dice = [MISS, 10, 10, HIT, HIT]  # a messy critical, which a reroll could avoid
    board = await brawl.player("attack", target="Thug 1", weapon="sword", dice=dice)
    assert Button("attack-keep") in board.controls
    assert "5 Aggravated" in await brawl.teller(ending)
    await board.press("attack-keep")
    assert brawl.sheet("Thug 1").health.aggravated == 5
