import gc
import logging
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.app import create_bot
from bot.interactions import command_sync
from bot.render import dice
from bot.settings import Settings
from bot.store.archive import disagreements
from bot.store.migrations.upgrade import upgrade
from tests.game import Game
from tools.command_reference import commands

BLANK_PICTURES = dict.fromkeys(dice.pictures(), b"\x89PNG\r\n\x1a\n")  # tests/wire/ has the real

settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=50_000)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--rewrite-transcripts", action="store_true", help="accept new wording")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """Add a worker, to use the core that is idle while a test waits for a real process."""
    return (yield) + 1


def pytest_collection_modifyitems(items):
    """Run the slow tests of a real process first, so that no worker is left alone with them."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/wire/", "tests/test_bench.py")))


def pytest_collection_finish():
    """Freeze the imported objects, so that the garbage collector skips them in every test."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "test.db"
    upgrade(path, 0)
    return path


@pytest.fixture(scope="session")
def command_payloads(empty_database):
    """Return the commands as the bot describes them to Discord, untranslated."""
    tree = create_bot(Settings(_env_file=None, database_path=empty_database)).tree
    payloads = [command.to_dict(tree) for command in commands()]
    for payload in payloads:
        assert not payload.pop("nsfw")  # simcord has no place for it
    return payloads


@pytest.fixture
async def game(tmp_path, caplog, monkeypatch, empty_database, command_payloads):
    """Start the bot in a server with no chronicle.

    The test fails if an error is logged, or if a sheet disagrees with its ledger.
    """

    async def register(tree):
        """Register the commands untranslated, for speed. tests/languages/ tests the real sync."""
        game.env.backend.register_commands(None, command_payloads)

    monkeypatch.setattr(command_sync, "sync", register)
    monkeypatch.setattr(dice, "pictures", lambda: BLANK_PICTURES)
    game = Game(Path(shutil.copy(empty_database, tmp_path)))
    for name in BLANK_PICTURES:  # as after a first start, so that the bot has none to upload
        game.env.backend.create_application_emoji(name)
    try:
        await game.start()
        yield game
    finally:
        await game.stop()
    game.env.raise_errors()
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [r.getMessage() for r in records if r.levelno >= logging.ERROR] == []
    assert disagreements(game.path)[1] == []
    assert game.sql("PRAGMA foreign_key_check") == []


@pytest.fixture
async def v5(game):
    await game.teller("chronicle create", name="Harbour Nights", edition="v5")
    return game


@pytest.fixture
async def v20(game):
    await game.teller("chronicle create", name="Harbour Nights", edition="v20")
    return game
