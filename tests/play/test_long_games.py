"""Two whole sessions, each with a restart in the middle."""

import json
import re

from tests import said
from tests.wording import Text, fact


async def test_a_strict_v5_session(v5):
    teller, inez, ivo = v5.teller, v5.player, v5.other
    await v5.strict()
    log = v5.server.create_text_channel("log")
    await teller("chronicle log", channel=log)
    traits = "str=3 dex=3 sta=3 com=2 res=3 wits=2 brawl=3 athletics=2 protean=2 potency=3"
    await inez.create(clan="Gangrel", traits=traits, powers=["Feral Weapons"])
    await ivo.create("Ivo", "cha=3 com=2 res=2 presence=3 hunger=3", ["Dread Gaze"], clan="Ventrue")
    await teller("npc create", name="Hunter", kind="mortal", traits="str=3 melee=2")
    await inez("macro save", name="claw", pool="str+brawl")

    # Dusk, and a hunt.
    night = await teller("next night")
    await night.press("wake", by=inez, dice=[4])
    await ivo("blush", dice=[8, 2])  # Ivo wakes first
    await ivo("feed", source="safe")
    assert (v5.sheet().state.hunger, v5.sheet("Ivo").state.hunger) == (2, 2)
    asked = await teller("ask", pool="wits+awareness", difficulty=2, secret=True)
    await asked.press("ask", by=inez, dice=[7, 8])
    assert "Ivo · " + fact("action_bestial") in await asked.press("ask", by=ivo, dice=[1])

    # A fight, which the bot restarts in the middle of.
    board = await teller("conflict start")
    await board.press("conflict-join", "engaged", by=inez)
    await inez("power", name="Feral Weapons", dice=[3, 2])
    contest = await teller(
        "contest",
        character="Hunter",
        against="Inez",
        pool="str+melee",
        weapon=2,
        damage="aggravated",
    )
    form = await contest.press("contest-answer", by=inez)
    rolled = await form.submit({"pool": "claw+surge", "weapon": "2"}, [6, 7, 8, 9, 2, 6, *[2] * 8])
    await v5.restart()
    await v5.env.advance_time(8 * 3600)
    await rolled.press("Inez: " + said.REROLL, dice=[6, 3, 3, 5])
    settled = await rolled.press("attack-keep", by=teller)
    assert said.WINS_BY_A_MARGIN_OF(name="Hunter", margin=2) in settled
    await settled.press("contest-hit", by=inez)
    assert (v5.sheet().state.hunger, v5.sheet().state.health_aggravated) == (4, 4)
    assert (await inez("rouse", level=2)).titles == [said.NOT_THIS_TURN]

    await teller("next turn")
    await ivo("power", name="Dread Gaze", difficulty=2, dice=[9, 6, 6, 6, 6, 2, 2])
    await inez("rouse", count=2, dice=[1, 2, *[3] * 5])
    assert (v5.sheet().state.hunger, v5.sheet().state.frenzy) == (4, "hunger_frenzy")
    await inez("feed", source="kill")
    await teller("stain", count=3, character="Inez")
    await teller("undo", character="Inez")
    await teller("stain", count=2, character="Inez")
    await teller("next scene")
    await inez("mend", damage="aggravated")

    # Dawn, and the night after.
    recap = await teller("next session", xp=5, dice=[2])
    for line in (
        fact("recap_kills", names="Inez"),
        fact("recap_frenzies", names="Inez"),
        fact("recap_stains", names="Inez (2)"),
        fact("recap_bestial_failures", names="Ivo"),
    ):
        assert line in recap
    await recap.press("next-night")
    assert len((await inez("wake", dice=[6, 1, 1, 9])).checks) == 4
    await inez("xp spend", trait="stealth")
    character = v5.sheet()
    assert (
        character.state.hunger,
        character.state.health_aggravated,
        character.state.willpower_superficial,
    ) == (2, 3, 0)
    assert (
        character.sheet.humanity,
        character.state.stains,
        character.xp,
        character.state.frenzy,
    ) == (6, 0, 2, "")

    _, data = await (await teller("chronicle export")).file()
    checks = [
        e for entry in json.loads(data)["ledger"] for e in entry["events"] if e["type"] == "rouse"
    ]
    logged = [
        e
        for message in log.history()
        for e in message.embeds
        if fact("rouse_check") | fact("rouse_check_of_several") in Text(e.title)
    ]
    assert len(checks) == len(logged) == 12


async def test_a_v20_session(v20):
    teller, ivo, inez = v20.teller, v20.player, v20.other
    traits = "str=3 dex=5 sta=3 wits=2 brawl=3 celerity=2 potence=1 blood=9 willpower=6"
    await ivo.create("Ivo", traits, clan="Brujah", generation=8)
    await inez.create(traits="dex=2 sta=2 fortitude=2 wits=3", clan="Ventrue")
    await teller("npc create", name="Elder", generation=6, traits="str=6 sta=4 dex=3 brawl=2")

    await inez("blush")
    board = await teller("conflict start")
    await board.press("conflict-join", by=ivo, dice=[5])
    await board.press("conflict-join", by=inez, dice=[9])
    await teller("conflict join", character="Elder", dice=[1])
    order = await teller("conflict show")
    assert re.findall("Ivo|Inez|Elder", order.text) == [
        "Ivo",
        "Inez",
        "Elder",
    ]

    await ivo("blood boost", attribute="dexterity")
    await ivo("blood celerity", actions=2)
    contest = await ivo("contest", against="Elder", pool="dex+brawl+wp", weapon=0)
    await v20.restart()
    await v20.env.advance_time(86400)
    assert not (await ivo("blood spend", amount=1)).private
    assert fact("blood_tally", spent=3, limit=3) in await inez("conflict show")
    form = await contest.press("contest-answer", by=teller)
    rolled = await form.submit({"pool": "dex+brawl"}, [6, 6, 6, 6, 1, 2, 2, 2, 2, 7, 7, 2, 2, 2])
    await rolled.press("contest-hit", dice=[6, 6, 6, 6, 6, 6, 2, 2, 2])
    assert (v20.sheet("Elder").state.bashing, v20.sheet("Ivo").state.willpower_left) == (2, 5)

    await teller("next turn")
    await teller("damage", character="Inez", amount=4, kind="fire", dice=[8, 3])
    await teller("damage", character="Inez", amount=3, kind="lethal", dice=[8, 2, 2, 2])
    await inez("frenzy", kind="Being burned", dice=[2, 3, 4])
    await inez("mend")
    assert (await inez.roll("dex+athletics")).titles == [said.NOT_THIS_TURN]
    assert said.CHARACTER_FRENZY(of="Rötschreck") in await teller("coterie")
    ended = await teller("next scene")
    assert said.TRACKERS_ENDED(condition=said.BOOSTED_TO(of="Dexterity", amount=6)) in ended
    assert said.TRACKERS_ENDED(condition=said.CHARACTER_BLUSHING) in ended

    await ivo("feed", amount=6)
    await ivo("remorse", dice=[2, 2, 7])
    assert fact("recap_blood_spent", count=5) in await teller("next session", xp=4)
    await ivo("xp spend", trait="alertness")
    character = v20.sheet("Ivo")
    assert (
        character.state.blood,
        character.sheet.humanity,
        character.state.willpower_left,
        character.xp,
    ) == (12, 6, 6, 1)
    assert (v20.sheet().state.blood, v20.sheet().state.lethal, v20.sheet().state.aggravated) == (
        8,
        1,
        3,
    )
