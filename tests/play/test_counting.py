"""What each ledger entry adds to statistics is stored beside it, and agrees with its events."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import Database
from bot.store.rows import read_counts, read_events
from rules.model.events import Audience
from rules.shared.recap import Count, counts_of, tally

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*"))


def count(sort, **deeds):
    return Count(deeds, Audience.TABLE, sort)


@pytest.mark.parametrize("folder", FIXTURES, ids=lambda folder: folder.name)
async def test_an_earlier_database_counts_what_its_events_say(folder, tmp_path):
    database = Database(Path(shutil.copy(folder / "games.sqlite", tmp_path)))
    await database.open()
    await database.close()
    with closing(sqlite3.connect(database.path)) as connection:
        rows = connection.execute("SELECT events, counts FROM ledger").fetchall()
    stored = [read_counts(counts or "[]") for _, counts in rows]
    assert any(stored)
    assert stored == [counts_of(read_events(events)) for events, _ in rows]


def test_a_reroll_replaces_only_the_last_roll_of_a_split_pool():
    split = [count("roll", won=1), count("roll", failed=1), count("other", rouse_checks=1)]
    entries = [(7, 1, None, split), (7, 2, 1, [count("reroll", unjudged=1)])]
    assert tally(entries) == {7: {"won": 1, "unjudged": 1, "rouse_checks": 1}}


def test_rerolls_whose_roll_is_outside_the_span_count_once():
    entries = [(7, 2, 1, [count("reroll", failed=1)]), (7, 3, 1, [count("reroll", won=1)])]
    assert tally(entries) == {7: {"won": 1}}
