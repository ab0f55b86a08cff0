"""The database file: checking it, backing it up, restoring it and upgrading it."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot import cli
from bot.sheets import exports, reading
from bot.store import archive, backups, erasure, files
from bot.store.database import Database
from rules.character import Character
from rules.chronicle import Chronicle

RELEASED = sorted((Path(__file__).parent / "fixtures").glob("format-*"))


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A database with games in it, which the command line is pointed at."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_PATH", str(tmp_path / "night.db"))
    monkeypatch.setenv("DISCORD_TOKEN", "a.token")
    return Path(shutil.copy(RELEASED[-1] / "games.sqlite", tmp_path / "night.db"))


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def run(capsys, *arguments):
    try:
        cli.main(list(map(str, arguments)))
    except SystemExit as exit_:
        return exit_.code, "".join(capsys.readouterr())
    return 0, capsys.readouterr().out


async def opened(path):
    database = Database(path)
    await database.open()
    await database.close()


@pytest.mark.parametrize("release", RELEASED, ids=lambda folder: folder.name)
async def test_what_a_release_wrote_still_opens_whole(release, tmp_path):
    path = Path(shutil.copy(release / "games.sqlite", tmp_path / "old.db"))
    ((entries,),) = sql(path, "SELECT count(*) FROM ledger WHERE events != '[]'")
    await opened(path)
    chronicles = [
        Chronicle.model_validate_json(d) for (d,) in sql(path, "SELECT data FROM chronicles")
    ]
    records = [record for each in chronicles for record in archive.of_chronicle(path, each.id)]
    sheets = {record.name: record for record in records if isinstance(record, Character)}
    assert len(records) - len(sheets) == entries and archive.disagreements(path) == (
        len(sheets),
        [],
    )
    assert sheets["Inez"].debts(lambda _: True) == ["Owes a Surge check"]

    for export in release.glob("*.json"):
        for written in json.loads(export.read_bytes())["characters"]:
            sheet = reading.read(export.read_bytes(), written["name"]).sheet
            now, stored = (
                exports.character_file(each).fp.read() for each in (sheet, sheets[sheet.name])
            )
            assert now == stored


def test_check_reports_on_settings_integrity_and_the_last_backup(path, capsys):
    status, report = run(capsys, "check")
    assert status == 1 and "PROBLEM Last backup: none" in report and "a.token" not in report
    run(capsys, "backup")
    status, report = run(capsys, "check")
    assert status == 0 and "all agreeing with the ledger" in report
    sql(path, "UPDATE characters SET data = json_set(data, '$.humanity', 1) WHERE name = 'Inez'")
    assert "disagree with their ledger: Inez" in run(capsys, "check")[1]


def test_a_bad_setting_is_named(path, capsys, monkeypatch):
    monkeypatch.setenv("COMMANDS_PER_MINUTE", "lots")
    assert run(capsys, "check")[1].startswith(
        "COMMANDS_PER_MINUTE: Input should be a valid integer"
    )
    Path(".env").write_text("DISCORD_TOKEN=x", encoding="utf-16")
    assert "not UTF-8" in run(capsys, "check")[1]


def test_restore_goes_back_and_keeps_the_file_that_it_replaces(path, capsys):
    run(capsys, "backup")
    sql(path, "UPDATE characters SET name = 'Later'")
    backup = run(capsys, "restore")[1].splitlines()[0]
    assert run(capsys, "restore", Path(backup).name)[0] == 0
    (replaced,) = path.parent.glob("*.replaced.db")
    assert ("Inez",) in sql(path, "SELECT name FROM characters")
    assert sql(replaced, "SELECT DISTINCT name FROM characters") == [("Later",)]


def test_restore_refuses_a_bad_backup_or_a_running_bot(path, capsys):
    before, junk = path.read_bytes(), path.with_name("junk.db")
    for content, says in ((b"not a database", "damaged"), (b"", "is empty")):
        junk.write_bytes(content)
        assert says in run(capsys, "restore", junk)[1]
    assert "no file" in run(capsys, "restore", "missing.db")[1]
    with files.claim(path):
        assert "Another Nightledger" in run(capsys, "restore", backups.take(path, "manual"))[1]
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Nightledger"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192), "damaged"),
        (lambda path: path.write_text("dear diary"), "not a database"),
    ],
)
async def test_a_file_that_cannot_be_trusted_is_refused_untouched(path, spoil, says):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(files.Unusable, match=says):
        await opened(path)
    assert path.read_bytes() == before


async def test_an_emptied_file_is_not_taken_for_a_new_one(path):
    backups.take(path, "daily")
    path.write_bytes(b"")
    with pytest.raises(files.Unusable, match="though it has backups"):
        await opened(path)
    assert path.read_bytes() == b""


def test_an_unreadable_sheet_or_a_blocked_backup_folder_is_reported(path, capsys):
    sql(path, "UPDATE characters SET data = '{' WHERE name = 'Inez'")
    assert "disagree with their ledger: Inez" in run(capsys, "check")[1]
    backups.folder_of(path).touch()
    assert "Could not copy" in run(capsys, "backup")[1]


async def test_a_migration_is_backed_up_first_and_is_all_or_nothing(path, monkeypatch):
    version, scripts = files.version_of(path), list(files.MIGRATIONS)
    monkeypatch.setattr(files, "MIGRATIONS", [*scripts, "CREATE TABLE half (x); nonsense"])
    with pytest.raises(files.Unusable, match="as it was"):
        await opened(path)
    assert files.version_of(path) == version
    monkeypatch.setattr(files, "MIGRATIONS", [*scripts, "CREATE TABLE half (x)"])
    await opened(path)
    assert files.version_of(path) == version + 1
    assert files.version_of(backups.listing(path)[0]) == version


def test_daily_backups_rotate_and_a_hosts_own_stay(path):
    long_ago = time.time() - 15 * 86400
    for reason in ("daily", "before-upgrade", "manual"):
        os.utime(backups.take(path, reason), (long_ago, long_ago))
    backups.keep_current(path)
    backups.keep_current(path)
    assert [backup.suffixes[-2] for backup in backups.listing(path)] == [".daily", ".manual"]
    assert backups.age_of(backups.listing(path)[0]) < backups.EVERY


async def test_the_sweep_takes_only_old_prompts_and_loose_rolls(v5):
    await v5.player.create()
    ask = await v5.teller("ask", pool="wits")
    loose = v5.player.at(v5.server.create_text_channel("lobby"))
    await loose.roll("1", [6])

    async def sweep(tx, before):
        erasure.sweep(tx, prompts_before=before, loose_before=before)

    before = v5.everything()
    await v5.env.bot.database.run(lambda tx: sweep(tx, 0))
    assert v5.everything() == before
    await v5.env.bot.database.run(lambda tx: sweep(tx, 2**62))
    assert v5.sql("SELECT name FROM characters") == [("Inez",)]
    assert v5.everything()["ledger"] == before["ledger"][:-1]
    assert "expired" in await ask.press("Roll", by=v5.player)
