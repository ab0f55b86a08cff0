import logging

import pytest
from hypothesis import HealthCheck, settings

from bot.store.archive import disagreements
from tests.game import Game

settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=50_000)
settings.load_profile("quick")


@pytest.fixture
async def game(tmp_path, caplog):
    """A server with no chronicle yet. Any ERROR, or a sheet at odds with its ledger, fails."""
    game = Game(tmp_path / "test.db")
    await game.start()
    try:
        yield game
    finally:
        await game.stop()
    game.env.raise_errors()
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [r.getMessage() for r in records if r.levelno >= logging.ERROR] == []
    assert disagreements(game.path)[1] == []


@pytest.fixture
async def v5(game):
    await game.teller("chronicle create", name="Harbour Nights", edition="v5")
    return game


@pytest.fixture
async def v20(game):
    await game.teller("chronicle create", name="Harbour Nights", edition="v20")
    return game
