"""The Storyteller's tools."""

import discord
import pytest

from tests import said
from tests.game import ANY
from tests.wording import Button, Text, fact


@pytest.fixture
async def table(v5):
    await v5.player.create(traits="str=2 dex=2 brawl=2 wits=2 awareness=1 com=2 res=2 sta=3")
    await v5.other.create("Ivo", traits="dex=3 athletics=1 wits=1 com=2 res=2 sta=3")
    return v5


async def test_the_ledger_tells_who_when_the_dice_and_what_changed(table):
    await table.player("rouse", dice=[3])
    await table.teller("xp award", amount=3, reason="a fine lie", character="Inez")
    table.server.remove_member(table.teller.member)
    seen = await table.player("ledger")
    for words in (
        "`3` " + said.FAILED,
        "Hunger 1 → 2",
        said.LEDGER_BY(who="Player"),
        said.LEDGER_BY(who="Teller"),
        "<t:",
    ):
        assert words in seen
    assert seen.private
    assert "Rouse" not in await table.player("xp log")
    assert "a fine lie" in await table.player("xp log")


async def test_the_ledger_is_paged(table):
    for number in range(10):
        await table.player.roll(f"1 # try {number}", ANY)
    first = await table.player("ledger")
    second = await first.press(said.LEDGER_OLDER)
    assert "try 9" in first
    assert "try 1" not in first
    assert "try 1" in second
    assert list(second.controls) == [said.LEDGER_NEWER]


async def test_secrets_are_for_their_roller_and_the_storytellers(table):
    await table.player.roll("2 # my own", ANY, secret=True)
    await table.teller.roll("2 # about her", ANY, secret=True, character="Inez")
    own, tellers = await table.player("ledger"), await table.teller("ledger", everyone=True)
    assert "my own" in own
    assert "about her" not in own
    assert "my own" in tellers
    assert "about her" in tellers


async def test_the_log_gets_each_change_without_secrets(table):
    log = table.server.create_text_channel("log")
    await table.teller("chronicle log", channel=log)
    await table.player("rouse", dice=[1])
    await table.player("rouse", dice=[1], secret=True)
    await table.player.set("str=5")
    await table.teller("npc create", name="Lurker")
    embeds = [embed for message in log.history() for embed in message.embeds]
    assert [e.title for e in embeds] == [
        fact("log_started"),
        fact("rouse_check", purpose="general"),
        fact("sheet_updated"),
    ]
    assert embeds[-1].description is None


@pytest.mark.parametrize("status", [403, 404])
async def test_a_lost_log_stops_nothing_and_is_reported_once(table, status):
    await table.teller("chronicle log", channel=table.server.create_text_channel("log"))
    table.env.inject_error("POST", "/channels/*/messages", status=status, times=None)
    assert (await table.player("rouse", dice=[1])).checks
    assert "log" not in await table.player("rouse", dice=[1])
    assert said.THE_LOG_HAS_STOPPED in (await table.teller("coterie")).titles
    assert said.THE_LOG_HAS_STOPPED not in (await table.teller("coterie")).titles


async def test_undo_takes_back_one_change_after_another(table):
    await table.player("damage", amount=4, kind="superficial")
    await table.player.roll("3", ANY)
    await table.player.set("str=4")
    seen = await table.player("undo")
    assert fact("undone") in seen.public
    assert "Strength" not in seen.public
    assert (
        "2 Superficial → " + said.UNDAMAGED in (await table.teller("undo", character="Inez")).public
    )
    assert said.IS_LEFT_TO_UNDO(name="Inez") in await table.player("undo")
    assert (await table.player("ledger")).text.count("· " + said.LEDGER_UNDONE) == 2


async def test_dice_and_other_peoples_changes_are_the_storytellers_to_undo(table):
    await table.player("rouse", dice=[2])
    assert said.ONLY_A_STORYTELLER_CAN in await table.player("undo")
    await table.teller("stain", character="Inez")
    assert said.ONLY_A_STORYTELLER_CAN in await table.player("undo")
    for _ in range(2):
        await table.teller("undo", character="Inez")
    assert (table.sheet().state.hunger, table.sheet().state.stains) == (1, 0)
    assert "`2` " + said.FAILED in await table.player("ledger")
    await table.strict()
    await table.player("stain")
    assert said.UNDO_ONLY_A_STORYTELLER_CAN in await table.player("undo")


@pytest.mark.parametrize("span", ["turn", "scene", "night", "session"])
@pytest.mark.parametrize("change", ["blush", "character set", "character retire"])
async def test_nothing_is_undone_across_the_clock(table, span, change):
    await table.player(change, **{"traits": "str=3"} if change == "character set" else {})
    await table.teller(f"next {span}")
    assert said.THE_CLOCK_HAS_MOVED in await table.teller("undo", character="Inez")


async def test_undoing_a_secret_is_secret_and_a_paid_check_is_not_owed_again(table):
    await (await table.player.roll("str+brawl+surge", ANY, secret=True)).press(
        "roll:keep", dice=[1]
    )
    seen = await table.teller("undo", character="Inez")
    assert seen.private
    assert "Hunger 2 → 1" in seen
    assert not (await table.player("blush")).checks


async def test_undoing_a_v20_spend_refunds_the_turn(v20):
    await v20.player.create()
    await v20.player("blood boost", attribute="strength")
    await v20.player("undo")
    assert fact("blood_this_turn", spent=1, limit=1) in await v20.player("blush")
    assert (v20.sheet().state.blood, v20.sheet().standing.boosts) == (9, {})


async def test_an_npcs_ratings_and_trackers_stay_hidden(table):
    await table.teller("npc create", name="Thug", traits="str=4 brawl=3 hunger=3 potency=4")
    await table.teller("character use", character="Thug")
    shown = [
        await table.teller.roll("str+brawl vs 2", [7] * 7),
        await table.teller("rouse", level=1, dice=[2, 3]),
        await table.teller("damage", amount=3, kind="aggravated"),
        await table.teller("feed"),
        await table.teller("frenzy", dice=ANY),
        await table.teller("character set", traits="hunger=5 str=5"),
        await table.teller("rouse"),
        await table.teller("sheet", share=True),
    ]
    public = "\n".join(seen.public for seen in shown)
    assert said.EVENTS_SUCCESSES(count=7) in Text(public)
    assert said.FAILED in Text(public)
    assert not [label for label in shown[0].controls if label.address.endswith(":pick")]
    for hidden in ("Strength", "Hunger", "Potency", "[hunger", "→", "Willpower", "🟥"):
        assert hidden not in public
    assert "Strength 4 + Brawl 3" in await table.teller("ledger")


async def test_a_storyteller_acting_for_a_player_is_named(table):
    assert said.DONE_BY_AS_STORYTELLER(user="Teller") in await table.teller.roll(
        "3", ANY, character="Inez"
    )
    assert (
        said.APPROVAL_DONE_BY_AS_STORYTELLER | said.DONE_BY_AS_STORYTELLER
        not in await table.player.roll("3", ANY)
    )


async def test_ask_gathers_rolls_from_each_sheet_in_one_message(table):
    board = await table.teller("ask", pool="wits+aware vs 2", note="a noise")
    await board.press("ask", by=table.other, dice=[2])
    seen = await board.press("ask:surge", by=table.player, dice=[2, 2, 7, 2, 2])
    assert seen.messages[0].id == board.messages[0].id
    assert len(seen.messages) == 1
    assert "Ivo · " + fact("action_total_failure") in seen
    assert (
        "Inez · "
        + fact("action_failure")
        + " · "
        + said.VS_MARGIN(successes=said.EVENTS_SUCCESSES(count=1), target=2)
        in seen
    )
    assert said.HAS_ROLLED_SWITCHES_TO_SOMEONE_ELSE in await board.press("ask", by=table.player)
    await table.restart()
    after = await seen.press("ask-again:failures", by=table.player, dice=[8, 8, 2, 4])
    assert "Inez · " + fact("action_win") + " · " + said.EVENTS_SUCCESSES(count=3) in after
    assert "Hunger 1 → 2" in after.checks[0]
    assert (await seen.press("ask-again:failures", by=table.other)).private
    assert table.sheet().state.willpower_superficial == 1


async def test_a_hidden_difficulty_reaches_no_player(table):
    board = await table.teller("ask", pool="wits+awareness", difficulty=7, secret=True)
    assert board.messages[0].ephemeral
    seen = await board.press("ask", by=table.player, dice=[6, 6, 6])
    _, export = await (await table.player("privacy export")).file()
    for text in (board.public, seen.text, (await table.player("ledger")).text):
        assert "margin" not in text
        assert said.VS_MARGIN not in text
        assert "vs 7" not in text
        assert "ifficulty 7" not in text
    assert b'"margin"' not in export
    assert b'"difficulty"' not in export
    assert said.VS_MARGIN(target=7) in await table.teller("ledger", character="Inez")


async def test_a_v20_ask_offers_willpower_and_hides_dice_that_reveal_the_difficulty(v20):
    await v20.player.create()
    board = await v20.teller("ask", pool="per+alertness vs 8", secret=True)
    seen = await board.press("ask:wp", by=v20.player, dice=[7])
    assert said.EVENTS_SUCCESSES(count=1) in seen
    assert "[miss" not in seen
    assert v20.sheet().state.willpower_left == 4


async def test_a_contest_is_settled_after_rerolls_and_its_damage_applied_once(table):
    board = await table.player("contest", against="ivo", pool="str+brawl", weapon=2)
    assert (await board.press("contest-answer")).private
    form = await board.press("contest-answer", by=table.other)
    await table.restart()
    rolled = await form.submit({"pool": "dex+athletics"}, dice=[6, 2, 2, 2, 6, 6, 2, 2])
    assert said.WAITING_FOR_TO_REROLL_OR_KEEP(names="Inez and Ivo") in rolled
    assert said.APPLY_DAMAGE_TO(name="Inez") not in rolled.controls
    assert said.BOTH_SIDES_HAVE_ROLLED_ALREADY in await board.press("contest-cancel")
    assert (await rolled.press("Inez: " + said.REROLL)).private
    await rolled.press("Inez: " + said.REROLL, by=table.player, dice=[7, 7])
    settled = await rolled.press("attack-keep")
    assert said.WINS_BY_A_MARGIN_OF(name="Inez", margin=1) in settled
    assert (await settled.press("contest-hit", by=table.player)).private
    assert fact("halved_up", before=3) in await (await settled.press("contest-hit")).press(
        "workings"
    )
    assert (await settled.press("contest-hit", by=table.teller)).private
    assert table.sheet("Ivo").state.health_superficial == 2


@pytest.mark.parametrize(
    ("answer", "dice", "hurt"),
    [
        ({"weapon": "0"}, [6, 6], ["Ivo", "Inez"]),
        ({}, [6, 6], ["Ivo"]),
        ({}, [2, 6], []),
        ({"weapon": "1"}, [2, 6], ["Inez"]),
    ],
)
async def test_ties_hit_both_attackers_and_a_dodger_deals_nothing(table, answer, dice, hurt):
    board = await table.player("contest", against="Ivo", pool="1", weapon=0)
    seen = await (await board.press("contest-answer", by=table.other)).submit(
        {"pool": "1"} | answer, dice
    )
    assert list(seen.controls) == [said.APPLY_DAMAGE_TO(name=name) for name in hurt]


async def test_a_settled_contest_names_its_outcomes_and_offers_the_beast_only_then(table):
    board = await table.player("contest", against="Ivo", pool="3", weapon=0)
    form = await board.press("contest-answer", by=table.other)
    assert said.YOU_TYPED_IS_KEPT in await form.submit({"pool": "dex+brwl", "weapon": "2"})
    form = await board.press("contest-answer", by=table.other)
    assert form.blanks["pool"] == "dex+brwl"
    rolled = await form.submit({"pool": "2"}, dice=[10, 10, 1, 6, 1])
    assert not any("Compulsion" in label for label in rolled.controls)
    settled = await rolled.press("attack-keep", by=table.teller)
    assert "Inez · " + fact("action_critical") + " · 4" in settled
    assert "Ivo · " + fact("action_bestial") in settled
    assert list(settled.controls) == ["Ivo: Compulsion", said.APPLY_DAMAGE_TO(name="Ivo")]
    assert "if it" not in settled
    hit = await settled.press("contest-hit")
    assert fact("blow_from", name="Inez", margin=3, weapon=0) in await hit.press("workings")
    assert "Ivo: " + said.OFFER_COMPULSION in hit.controls
    assert said.CONTEST_AGAINST(name="Ivo") in await table.player("ledger")


async def test_either_side_may_cancel_and_nothing_is_spent(table):
    board = await table.player("contest", against="Ivo", pool="str+brawl+surge")
    await table.player.set("hunger=5")
    before = table.everything()
    seen = await (await board.press("contest-answer", by=table.other)).submit({"pool": "dex"})
    assert seen.private
    assert "Hunger" not in seen
    assert table.everything() == before
    assert said.CONTEST_CALLED_OFF in await board.press("contest-cancel", by=table.other)
    assert said.EXPIRED_RUN_THE_COMMAND in await board.press("contest-answer", by=table.other)


async def test_a_storyteller_settles_a_social_contest_against_willpower(table):
    board = await table.player(
        "contest", against="Ivo", pool="cha+intimidation+3", track="willpower"
    )
    form = await board.press("contest-answer", by=table.other)
    rolled = await form.submit({"pool": "com"}, dice=[6, 6, 6, 2, 2, 2])
    await (await rolled.press("attack-keep", by=table.teller)).press("contest-hit")
    assert table.sheet("Ivo").state.willpower_superficial == 2


async def test_a_v20_contest_rolls_damage_and_soak(v20):
    await v20.player.create(traits="str=2 potence=1 melee=2")
    await v20.other.create("Ivo")
    board = await v20.player("contest", against="Ivo", pool="dex+melee", weapon=1)
    seen = await (await board.press("contest-answer", by=v20.other)).submit(
        {"pool": "dex"}, [6, 6, 6, 7]
    )
    hit = await seen.press("contest-hit", dice=[6, 6, 6, 2, 2, 9])
    assert len(hit.embeds) == 1
    assert fact("lethal_to_health_levels", amount=2) in hit
    workings = await hit.press("workings")
    assert workings.text.index(fact("damage")) < workings.text.index(fact("soak"))


async def test_a_city_of_two_hundred_is_one_message_a_night_and_twenty_pages(v5):
    await v5.player.create("Zed")
    await v5.player("blush")
    for number in range(199):
        await v5.teller("npc create", name=f"Kindred {number}", traits="blush=yes")
    page = await v5.teller("coterie")
    assert page.embeds[0].fields[0].name == "Zed · " + said.THIS_SCENE
    assert said.PAGE_OF(page=1, pages=20) in page
    assert said.PAGE_OF(page=2, pages=20) in await page.press("coterie")
    night = await v5.teller("next night")
    assert len(night.messages) == 1
    assert list(night.controls) == [Button("wake")]
    assert "Kindred" not in night
    assert "Blush" not in await v5.teller("sheet", character="Kindred 198")


@pytest.mark.parametrize(
    ("edition", "prices"),
    [
        (
            "v5",
            {
                "dex": 15,
                "melee": 3,
                "celerity": 10,
                "auspex": 7,
                "melee (axes)": 3,
                "blood potency": 20,
                "herd": 3,
            },
        ),
        (
            "v20",
            {
                "dex": 8,
                "melee": 3,
                "celerity": 5,
                "auspex": 10,
                "willpower": 5,
                "humanity": 14,
                "courage": 6,
            },
        ),
    ],
)
async def test_xp_buys_at_the_editions_prices(game, edition, prices):
    await game.teller("chronicle create", name="Harbour Nights", edition=edition)
    await game.player.create(clan="Brujah", traits="dex=2 celerity=1 str=5")
    await game.teller("xp award", amount=sum(prices.values()), character="Inez")
    for trait, price in prices.items():
        assert (await game.player("xp spend", trait=trait)).titles == [fact("xp_spent", xp=price)]
    assert (game.sheet().xp, game.sheet().rating("dexterity")) == (0, 3)
    assert said.THAT_COSTS_XP_AND_HAS(xp=0) in await game.player("xp spend", trait="dex")
    assert said.IS_ALREADY_AT_ITS_HIGHEST in await game.player("xp spend", trait="str")


async def test_xp_for_all_goes_to_those_who_played(table):
    assert (await table.teller("xp award", amount=2)).private
    await table.other.roll("3", ANY, secret=True)
    await table.player.set("str=3")
    assert fact("xp_earners", names="Ivo") in await table.teller("xp award", amount=2)
    assert (table.sheet().xp, table.sheet("Ivo").xp) == (0, 2)


async def test_a_transfer_moves_every_right(table):
    rolled = await table.player.roll("dex+brawl", [2] * 4)
    await table.teller("character transfer", player=table.other.member, character="Inez")
    assert said.YOU_HAVE_NO_CHARACTER_IN_YET in await table.player("sheet")
    assert said.SOMEONE_ELSE_ONLY_THEY in await rolled.press("roll:failures")
    assert (await table.other("sheet", character="Inez")).titles == ["Inez"]


async def test_locked_sheets_stop_edits_and_not_play(table):
    _, export = await (await table.player("character export")).file()
    await table.player.set("str=3")
    await table.other("character retire")
    await table.house(locked_sheets=True)
    before = table.everything()
    for seen in (
        await table.player("character create", name="New"),
        await table.player("character set", traits="hunger=0"),
        await table.player("character learn", power="Daunt"),
        await table.player("character edit"),
        await table.player.upload(export),
        await table.player("undo"),
        await table.other("character restore"),
    ):
        assert seen.private
        assert said.SHEETS_ARE_LOCKED_IN_THIS_CHRONICLE | said.TO_A_LOCKED_SHEET in seen
    assert table.everything() == before
    assert (await table.player("rouse", dice=[1])).checks
    await table.teller.create("New", player=table.player.member)
    assert (await table.player("sheet")).titles == ["New"]


async def test_settings_show_only_this_editions_switches(table):
    await table.house(reroll_every_check=True)
    seen = await table.teller("chronicle settings")
    assert seen.private
    assert said.CHRONICLES_ON(switch="Reroll every check") in seen
    assert said.CHRONICLES_OFF(switch="Locked sheets") in seen
    assert "Nightly blood" not in seen


async def test_the_log_needs_a_channel_that_both_may_post_in_and_can_be_stopped(table):
    closed = {table.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    vault = table.server.create_text_channel("vault", overwrites=closed)
    assert said.YOU_CANNOT_POST in await table.teller("chronicle log", channel=vault)
    log = table.server.create_text_channel("log")
    await table.teller("chronicle log", channel=log)
    await table.teller("chronicle log", off=True)
    await table.player("blush")
    assert len(log.history()) == 1


async def test_plain_text_has_no_embeds_and_still_rerolls(table):
    await table.house(plain_text=True)
    seen = await table.player.roll("str+brawl+surge vs 2", [2] * 6)
    after = await seen.press("roll:failures", dice=[6, 6, 6, 1])
    assert not after.embeds
    assert "<:" not in after
    assert fact("action_total_failure") not in after
    assert "Inez · " + fact("action_win") in after
    assert fact("rouse_check", purpose="Blood Surge") in after
    assert "owed" not in after
