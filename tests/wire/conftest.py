import pytest

from tests.wire.rest import TOKEN
from tests.wire.world import World


@pytest.fixture
async def world(tmp_path):
    async with World(tmp_path) as world:
        yield world
    assert TOKEN not in world.output and "Traceback" not in world.output
