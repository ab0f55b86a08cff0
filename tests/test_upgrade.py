"""Playing on from a database that the first release wrote."""

import asyncio
import csv
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import archive, backups, files, ledger
from bot.store.migrations import format_1
from bot.store.migrations.format_1.ids import ids
from bot.store.migrations.upgrade import upgrade
from rules.model.audience import STORYTELLER, TABLE, Reader, Whose, seen_by
from rules.model.character import Character
from rules.v5 import catalogue
from rules.v5.character import V5Character
from tests.game import ANY, Game
from tests.test_database import opened, sql
from tests.wording import fact, sentence

BUSY = Path(__file__).parent / "fixtures" / "format-1-busy"
UNCHANGED_COLUMNS = (
    "id, interaction, chronicle, session, character, channel, at, user, who, kind, secret, undoes"
)
OPEN_AND_DIE = """
import asyncio, os, pathlib, sys
from bot.store import database, shredder
from bot.store.migrations import upgrade
{victim} = lambda *_: os.kill(os.getpid(), 9)
asyncio.run(database.Database(pathlib.Path(sys.argv[1])).open())
"""


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(BUSY / "games.sqlite", tmp_path / "old.db"))


@pytest.fixture
async def upgraded(path):
    """Start a game on the old database, with the users and channels that it was played by.

    simcord gives out ids in order, so making them in the same order gives them the same ids.
    """
    game = Game(path)
    ((server,),) = {*sql(path, "SELECT server FROM chronicles")}
    await game.start(first_id=server)
    game.crypt, game.lobby, _ = map(game.server.create_text_channel, ("crypt", "lobby", "docks"))
    game.third, game.fourth = game.join("Third"), game.join("Fourth")
    del game.env.backend.snowflake  # from here on, ids tell the time again
    await game.env.advance_time(5)
    try:
        yield game
    finally:
        await game.stop()
    game.env.raise_errors()
    assert archive.disagreements(path)[1] == []


async def press_old(user, message, label, *values, dice=()):
    """Press a button by the address that the old release gave it, on a new public message."""
    with (BUSY / "buttons.csv").open(encoding="utf-8") as file:
        (old,) = (b for b in csv.DictReader(file) if (b["message"], b["label"]) == (message, label))
    carrier = (await user.game.teller.at(user.channel).roll("1", [7])).messages[0]
    item = {"custom_id": old["custom_id"], "type": int(old["type"])}
    return await user.send(*user.press_payload(carrier, item, values), dice=dice)


def dump(path):
    """Return the SQL statements that would rebuild a database."""
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def history(path, name):
    """Return every event in a character's ledger, oldest first."""
    ((key,),) = sql(path, f"SELECT id FROM characters WHERE name = '{name}'")
    rows = sql(path, f"SELECT * FROM ledger WHERE character = {key} ORDER BY id")
    return [event for row in rows for event in ledger.parse(row).events]


def event_titled(events, title):
    return next(event for event in events if getattr(event, "values", {}).get("title") == title)


async def test_the_upgrade_preserves_the_ledger_the_links_and_every_sheet(path):
    unchanged = [
        f"SELECT {UNCHANGED_COLUMNS} FROM ledger",
        "SELECT * FROM choices",
        "SELECT * FROM links",
    ]
    unchanged += ["SELECT id, player, name, retired FROM characters WHERE chronicle ORDER BY id"]
    before = [sql(path, query) for query in unchanged]
    original = dump(path)
    await opened(path)
    assert [sql(path, query) for query in unchanged] == before
    assert dump(backups.listing(path)[0]) == original
    assert sql(path, "PRAGMA freelist_count") == [(0,)]

    chronicles = [key for (key,) in sql(path, "SELECT id FROM chronicles")]
    records = [record for key in chronicles for record in archive.of_chronicle(path, key)]
    sheets = {record.name: record for record in records if isinstance(record, Character)}
    inez, marcus, ivo = sheets["Inez"], sheets["Marcus"], sheets["Ivo"]
    assert inez.sheet.clan == "banu_haqim"
    assert marcus.sheet.clan == "Daughters of Cacophony"
    assert [(power.id, power.pool and power.pool.text) for power in inez.sheet.powers] == [
        ("feral_weapons", None),
        ("fluent_swiftness", None),
        ("Quick Cut", "Dexterity + Melee (swords) - 1"),
    ]
    assert marcus.sheet.powers[0].terms[0].instead == ("resolve",)
    assert marcus.state.injuries == ("head_trauma",)
    assert marcus.state.resonance == "phlegmatic"
    assert inez.standing.mend_booked_on == 2
    assert inez.standing.conflict.stance == "ranged"
    assert inez.now.night == 2
    assert inez.now.turn.used == {"blood_surge": 1}
    assert sheets["Ada"].standing.hushed == (("compulsion", "delusion"),)
    assert sheets["Lurker"].now.unseen
    assert not sheets["Thug"].now.unseen
    assert sheets["Lucy"].state.frenzy == "rotschreck"
    assert ivo.standing.resisting == ("hunger_frenzy", 1, 6)
    assert ivo.now.turn.used == {"blood": 2, "extra_action": 1}


def test_old_events_are_as_secret_as_they_were(path):
    upgrade(path, 1)

    def reads(reader, event, whose):
        seen = seen_by(reader, event, whose)
        return seen and (seen.dice, [f.values["text"] for f in seen.remarks + seen.workings])

    npc, player = Whose(npc=True), Whose(player=1)
    punch = event_titled(history(path, "Thug"), "Success")
    assert reads(TABLE, punch, npc) == ((), ["5 successes vs 3 · margin +2"])
    assert reads(STORYTELLER, punch, npc)[1][1:] == [
        "Dice: 9 9 8 8 2 2 7",
        "Hunger dice: 7",
        "Strength 4 + Brawl 3 = 7",
    ]
    award = next(event for event in history(path, "Thug") if event.id == "xp_awarded")
    assert reads(TABLE, award, npc) is None
    assert reads(Reader(2), event_titled(history(path, "Inez"), "Macro saved"), player) is None
    dice, lines = reads(Reader(1), event_titled(history(path, "Lucy"), "Damage roll"), player)
    assert not dice
    assert not any("Strength" in line or "Dice" in line for line in lines)

    ivo = history(path, "Ivo")
    assert reads(Reader(1), event_titled(ivo, "Marginal success"), player) == (
        (),
        ["1 success", "Dexterity 4 + Celerity 2 = 6"],
    )
    hidden = event_titled(ivo, "Difficulty hidden")
    assert reads(Reader(1), hidden, player) is None
    assert reads(STORYTELLER, hidden, player)[1] == [
        "1 success at difficulty 9",
        "Dice: 8 8 9 3 8 8",
    ]


async def test_old_buttons_work_or_say_that_they_have_expired(upgraded):
    game = upgraded
    for message, label in (("ask", "Roll"), ("contest", "Answer")):
        seen = await press_old(game.teller, message, label)
        assert seen.private
        assert "expired" in seen

    seen = await press_old(game.player, "surged", "Reroll failures", dice=[7, 7, 7, 2, 3])
    assert "8 successes at difficulty 2" in seen
    assert "Specialty (swords) 1" in seen
    assert len(seen.checks) == 1
    assert "Hunger 1 → 2" in seen  # Fluent Swiftness rerolled it

    seen = await press_old(game.other, "rerolled", "Compulsion", dice=[1])
    assert "6 successes at difficulty 3" in seen
    assert "Compulsion: Hunger" in seen.titles
    seen = await press_old(game.third.at(game.lobby), "loose", "Reroll failures", dice=[6, 6])
    assert "4 successes" in seen


async def test_old_awards_and_purchases_count_in_the_xp_log(upgraded):
    log = await upgraded.player("xp log")
    assert sentence("bot.render.ledger:_account_lines", 2)(xp=9) in log
    assert sentence("bot.render.ledger:_account_lines", 4)(xp=3) in log


async def test_play_goes_on_from_where_the_old_release_left_it(upgraded):
    game, teller = upgraded, upgraded.teller
    assert fact("owes_surge_check") in await game.player("sheet")
    board = await teller("conflict show")
    assert "Conflict: turn 2" in board
    assert "At range: Inez" in board
    log = await game.player("xp log")
    assert "9 XP awarded" in log
    assert "A good start" in log
    assert "3 XP spent" in log
    own = await game.third("ledger")
    tellers = await teller("ledger", character="Ada")
    assert "picks the lock" in own
    assert "vs 4" not in own
    assert "3 successes vs 4" in tellers

    assert "Strength 3 → 1" in await teller("undo", character="Bo")
    assert game.sheet("Bo").sheet.specialties == {}
    ivo = game.player.at(game.crypt)
    assert "Blood 13 → 14" in await ivo("undo")
    assert game.sheet("Ivo").now.turn.count("blood") == 1
    assert "Wits 1 + Auspex 2" in await game.other.roll("sense", ANY)

    ended = await teller("next session", dice=ANY)
    assert "Rouse Check: Blood Surge" in ended.titles
    assert "Action rolls: 4" in ended
    assert "Messy criticals: Marcus" in ended
    await ended.press("next-night")
    assert "Delusion" not in ended
    assert len((await game.player("wake", dice=[7] * 4)).checks) == 4  # and the booked mend's
    assert game.sheet().state.health_aggravated == 0


async def test_statistics_count_old_rolls_by_how_they_ended(upgraded):
    teller = upgraded.teller
    inez = await upgraded.player("stats")
    assert "2 rolls\nSucceeded: 2 (100%)" in inez
    assert "Messy criticals: 1" in inez
    assert "1 roll\nFailed: 1 (100%)" in await teller("stats", character="Ada")
    assert "1 roll\nSucceeded: 1 (100%)" in await teller("stats", character="Marcus")
    in_v20 = teller.at(upgraded.crypt)
    assert "1 roll\nFailed: 1 (100%)" in await in_v20("stats", character="Lucy")
    assert "1 roll\nSucceeded: 1 (100%)" in await in_v20("stats", character="Ivo")


@pytest.mark.parametrize(
    ("difficulty", "first_dice", "moved"),
    [
        (6, [2, 2, 10], {"won": 1, "failed": -1}),
        (4, [2, 2, 10], {}),
        (None, [2, 2, 2], {}),
    ],
)
def test_an_old_reroll_counts_as_it_ended(path, difficulty, first_dice, moved):
    ((events,),) = sql(path, "SELECT events FROM ledger WHERE id = 48")
    old = json.loads(events)[0] | {"difficulty": difficulty, "first_dice": first_dice}
    (note,) = format_1.events.notes(old, of_character=True, is_npc=False)
    assert note.get("deeds", {}) == moved


@pytest.mark.parametrize(
    ("victim", "version"),
    [("upgrade._fill_search_columns", 1), ("shredder.finish_jobs", len(files.MIGRATIONS))],
    ids=("before the commit", "after it"),
)
def test_a_kill_during_the_upgrade_leaves_the_old_format_or_the_new(path, victim, version):
    sql(path, "UPDATE ledger SET who = hex(zeroblob(20000))")  # too much for SQLite's cache
    original = dump(path)
    entries = sql(path, f"SELECT {UNCHANGED_COLUMNS} FROM ledger")
    script = OPEN_AND_DIE.format(victim=victim)
    died = subprocess.run([sys.executable, "-c", script, path], cwd=BUSY.parents[2], check=False)
    assert abs(died.returncode) == 9
    if version == 1:  # the half-made format had reached the disk
        assert Path(f"{path}-wal").stat().st_size > 1_000_000
    assert files.version_of(path) == version
    assert (dump(path) == original) == (version == 1)
    asyncio.run(opened(path))
    assert sql(path, f"SELECT {UNCHANGED_COLUMNS} FROM ledger") == entries
    assert archive.disagreements(path) == (11, [])


async def test_a_damaged_row_stops_the_upgrade_and_changes_nothing(path):
    sql(path, "UPDATE characters SET data = json_set(data, '$.hunger', 9) WHERE name = 'Bo'")
    original = dump(path)
    with pytest.raises(files.Unusable, match="a row in it is damaged"):
        await opened(path)
    assert dump(path) == original


def test_junk_in_an_old_export_is_left_for_validation_to_refuse():
    (inez,) = json.loads((BUSY / "inez.json").read_bytes())["characters"]
    assert V5Character.model_validate(format_1.character({"name": "Bare"})).name == "Bare"
    for field in (*inez, "sheet", "unheard_of"):
        if field != "powers":
            junk = format_1.character(inez | {field: [{"trait": None}]})
        else:
            junk = format_1.character(inez | {field: [{"name": "Blink", "pool": 3}]})
        with pytest.raises(ValueError, match="validation error"):
            V5Character.model_validate(junk)


def test_a_power_of_format_1_charges_the_stains_that_the_catalogue_gives_it():
    for name, key in ids("powers").items():
        old = {"name": name, "discipline": "Auspex", "level": 1, "cost": 1}
        character = V5Character.model_validate(format_1.character({"name": "A", "powers": [old]}))
        assert character.sheet.powers[0].stains == catalogue.powers()[key].stains, name
