"""Every setting, reached from the one panel."""

import pytest

from rules.model.chronicle import DAY, Chronicle
from tests.wording import Button


def stored(game):
    return Chronicle.model_validate_json(game.sql("SELECT data FROM chronicles")[0][0])


async def change(game, which, **answers):
    """Send one of the panel's forms, with all else left as it opens."""
    form = await (await game.teller("chronicle settings")).press("settings", which)
    return await form.submit(as_it_opens(game, form) | answers)


def as_it_opens(game, form):
    answers = {}
    for part in (each["component"] for each in form.form["components"]):
        picked = [each["value"] for each in part.get("options", ()) if each.get("default")]
        ids = [int(each["id"]) for each in part.get("default_values", ())]
        channels = [each for each in game.server.channels.values() if each.id in ids]
        answers[part["custom_id"]] = part.get("value") or picked or channels
    return answers


async def test_strict_and_casual_come_first(v5):
    panel = await v5.teller("chronicle settings")
    assert list(panel.controls)[:2] == [Button("mode:strict"), Button("mode:casual")]
    await panel.press("mode:strict", by=v5.player)
    assert not stored(v5).strict
    await panel.press("mode:strict")
    assert stored(v5).strict


async def test_the_forms_reach_every_setting_and_change_nothing_unasked(v5):
    staff, dice, log = map(v5.server.create_text_channel, ("staff", "dice", "log"))
    await change(v5, "nights", nights=["scheduled"], days="2", at="20:00")
    await change(v5, "sessions", session_days="7", session_xp="3")
    await change(v5, "approval", channel=[staff], purchases=["all"])
    await change(v5, "caps", session="5", lifetime="200")
    await change(v5, "limits", characters="2", hunts="1")
    await change(v5, "writing", dice_channel=[dice], pings=["on"], header=["place"])
    await change(v5, "log", channel=[log])
    now = stored(v5)
    clock, writing = now.calendar, now.writing
    assert (clock.nights, clock.days, clock.at) == ("scheduled", 2, "20:00")
    assert (clock.session_days, clock.session_xp) == (7, 3)
    assert dict(now.joining).items() >= {"approval_channel": staff.id, "purchases": "all"}.items()
    assert (now.joining.characters_each, now.joining.hunts_a_night) == (2, 1)
    assert (now.xp_caps.session, now.xp_caps.lifetime) == (5, 200)
    assert (writing.dice_channel, writing.pings, writing.header) == (dice.id, True, {"place"})
    assert now.log_channel == log.id

    before = v5.everything()
    for which in ("nights", "sessions", "approval", "caps", "limits", "writing", "log", "language"):
        await change(v5, which)
    assert v5.everything() == before

    await change(v5, "approval", on=["off"])
    await change(v5, "log", channel=[])
    assert (stored(v5).joining.approval_channel, stored(v5).log_channel) == (None, None)
    await v5.env.advance_time(2 * DAY)
    assert stored(v5).night == 2
    await change(v5, "language", language=["de"])
    assert stored(v5).language == "de"


@pytest.mark.parametrize(
    ("which", "answers"),
    [
        ("caps", {"session": "5", "lifetime": "lots"}),
        ("limits", {"characters": "2", "hunts": "-1"}),
        ("nights", {"nights": ["scheduled"], "days": "0"}),
        ("approval", {"on": ["on"]}),
    ],
)
async def test_a_bad_answer_changes_nothing(v5, which, answers):
    before = v5.everything()
    assert (await change(v5, which, **answers)).private
    assert v5.everything() == before


async def test_the_panel_reaches_the_starting_point(v5):
    await change(v5, "start", xp="15")
    assert stored(v5).start.xp == 15
    assert "15" in await v5.player("chronicle info")


async def test_the_panel_reaches_the_tenets(v5):
    form = await (await v5.teller("chronicle settings")).press("tenets")
    await form.submit({next(iter(form.blanks)): "Never kill a child"})
    assert "Never kill a child" in await v5.player("chronicle info")
    assert "Never kill a child" in await v5.teller("chronicle settings")


async def test_info_tells_players_what_affects_them(v5):
    assert (await v5.player("chronicle info")).embeds[0].fields == []
    await v5.teller("chronicle clock", nights="scheduled")
    await v5.teller("chronicle approval", channel=v5.server.create_text_channel("staff"))
    await v5.teller("xp caps", lifetime=240)
    info = await v5.player("chronicle info")
    assert f"<t:{stored(v5).calendar.next_night.moment}:F>" in info
    assert "/character submit" in info
    assert "240" in info


async def test_a_forms_chosen_channel_is_sent_as_a_string(v5):
    log = v5.server.create_text_channel("log")
    await change(v5, "log", channel=[log])
    form = await (await v5.teller("chronicle settings")).press("settings", "log")
    menu = form.form["components"][0]["component"]
    assert menu["default_values"] == [{"id": str(log.id), "type": "channel"}]
