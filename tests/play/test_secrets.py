"""The consequences of a secret roll are as secret as the roll."""

import pytest

from tests import said
from tests.game import ANY
from tests.wording import fact, fact_text


@pytest.fixture
async def inez(v5):
    await v5.player.create(traits="str=2 brawl=2")
    return v5


async def test_a_private_command_answers_privately_first_even_when_a_public_check_is_owed(inez):
    await inez.player.roll("str+brawl+surge", ANY)
    seen = await inez.player.roll("dex # the safe", ANY, secret=True)
    assert [message.ephemeral for message in seen.messages] == [True, False]
    assert fact("rouse_check") in seen.public
    assert "the safe" not in seen.public


async def test_boards_show_neither_a_secret_spend_nor_a_secret_npc(inez):
    await inez.other.create("Ivo")
    await inez.teller("npc create", name="Assassin")
    await inez.teller("conflict start")
    await inez.player("conflict join")
    await inez.player.roll("str+brawl+surge", ANY, secret=True)
    await inez.teller.roll("dex+stealth", ANY, secret=True, character="Assassin")
    for seen in (await inez.other("conflict show"), await inez.player("sheet", share=True)):
        assert "Inez" in seen
        assert "Surge" not in seen
        assert "Assassin" not in seen
    assert fact("used_this_turn", spends="Blood Surge") in await inez.player("sheet")
    assert await inez.other.suggest("contest", "against") == ["Inez", "Ivo"]
    await inez.teller.roll("dex", ANY, character="Assassin")
    assert "Assassin" in await inez.other.suggest("contest", "against")


async def test_a_secret_condition_ends_unannounced(inez):
    rolled = await inez.player.roll("str+brawl vs 3", [2, 2, 2, 1], secret=True)
    await rolled.press("roll:compulsion", dice=[4])
    assert "Dominance" in await inez.player("sheet")
    assert "Dominance" not in await inez.player("sheet", share=True)
    assert "Dominance" not in await inez.player.roll("str", ANY)
    assert "Dominance" not in await inez.teller("next scene")
    assert not inez.sheet().state.compulsion
    assert not inez.sheet().standing.hushed


async def test_a_storytellers_secret_roll_leaves_the_players_night_as_it_was(inez):
    await inez.strict()
    rolled = await inez.player.roll("str+brawl+surge", [2] * 6)
    seen = await inez.teller.roll("str", [2, 2], secret=True, character="Inez")
    assert seen.private
    assert not seen.checks
    assert not seen.controls
    await rolled.press("roll:failures", dice=[6, 6, 6, 9])
    await inez.teller("next night")
    await inez.teller.roll("str", [2, 2], secret=True, character="Inez")
    assert said.HAS_NOT_WOKEN_TONIGHT in await inez.player("sheet")


async def test_a_player_can_read_what_a_storytellers_secret_cost_them_and_no_more(inez):
    await inez.teller.roll("str+brawl+surge # moonrise", [2] * 7, secret=True, character="Inez")
    ledger = await inez.player("ledger")
    assert "Hunger 1 → 2" in ledger
    assert "moonrise" not in ledger
    assert "Surge" not in ledger
    _, data = await (await inez.player("privacy export")).file()
    assert b"Rouse" not in data
    assert b"moonrise" not in data


async def test_an_npcs_damage_roll_keeps_its_numbers_out_of_the_victims_export(v20):
    await v20.player.create()
    await v20.teller("npc create", name="Thug", traits="str=4 brawl=1")
    board = await v20.teller(
        "contest", character="Thug", against="Inez", pool="dex+brawl", weapon=0
    )
    form = await board.press("contest-answer", by=v20.player)
    rolled = await form.submit({"pool": "1"}, [6, 2, 2])
    await rolled.press("contest-hit", dice=[9, 9, 3, 3, 2])
    _, data = await (await v20.player("privacy export")).file()
    assert b'"test":"damage"' in data
    assert b"strength" not in data
    assert b"9,9" not in data


async def test_an_npcs_numbers_are_answered_in_private_first(inez):
    await inez.teller("npc create", name="Thug")
    for command, options, only_private in [
        ("roll", {"pool": "8"}, said.EVENTS_DICE(count=8)),
        ("damage", {"amount": 3, "kind": "superficial"}, fact("halved_up")),
        ("contest", {"against": "Inez", "pool": "9"}, fact_text("pool_declared", pool=9)),
    ]:
        seen = await inez.teller(command, character="Thug", dice=ANY, **options)
        assert [message.ephemeral for message in seen.messages] == [True, False]
        assert only_private in seen
        assert only_private not in seen.public


async def test_a_hidden_npc_looks_the_same_as_one_that_does_not_exist(inez):
    await inez.teller("npc create", name="Assassin")
    await inez.teller.set("frenzy=yes", character="Assassin")
    assert await inez.player.suggest("contest", "against") == ["Inez"]
    real, unreal = [
        (await inez.player("contest", against=name, pool="1")).text.replace(name, "")
        for name in ("Assassin", "Poisoner")
    ]
    assert real == unreal
    await inez.other.create("Assassin")
    assert said.ROSTER_NPC(name="Assassin") + " or " + said.ROSTER_PLAYER(
        name="Assassin"
    ) in await inez.teller("sheet", character="Assassin")
    assert said.CHARACTER_FRENZY in await inez.teller("sheet", character="assassin npc")
    assert fact("undone") in await inez.teller("undo", character="assassin npc")


def the_order(game):
    return next(m for m in game.channel.history() if m.components).embeds[-1].description


async def test_a_secret_action_counts_toward_the_turn_and_stays_off_the_board(v20):
    await v20.player.create()
    await v20.teller("conflict start")
    await v20.player.roll("dex", [2], secret=True)
    assert "Inez" not in the_order(v20)
    assert said.IN_A_CONFLICT in await v20.player("sheet")
    assert said.ONLY_A_STORYTELLER_MOVES in await v20.player("next turn")
    await v20.teller("next turn")
    assert "Inez" not in the_order(v20)
    await v20.player.roll("dex", [2])
    assert "Inez" in the_order(v20)


async def test_a_secret_roll_elsewhere_leaves_a_player_where_they_were_seen(v5):
    alley = v5.server.create_text_channel("alley")
    await v5.teller("chronicle link", name="Harbour Nights", channel=alley)
    await v5.teller("chronicle writing", pings=True)
    await v5.player.create()
    await v5.player.roll("dex", [2])
    await v5.player.at(alley).roll("dex", [2], secret=True)
    assert f"<@{v5.player.id}>" in await v5.teller("ask", pool="wits")
    assert f"<@{v5.player.id}>" not in await v5.teller.at(alley)("ask", pool="wits")


async def test_a_secret_spend_that_is_undone_hides_no_later_one(v5):
    await v5.player.create(traits="potence=2", powers=["Prowess"])
    await v5.teller("conflict start")
    await v5.player("power", name="Prowess", dice=[2], secret=True)
    await v5.teller("undo", character="Inez")
    await v5.player("power", name="Prowess", dice=[2])
    assert fact("used_this_turn") in await v5.player("sheet", share=True)
