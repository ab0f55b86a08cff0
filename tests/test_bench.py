"""The benchmark's script has to keep up with the commands."""

from bench import script, wide
from bot.views import addresses
from tools.command_reference import leaves


async def test_the_script_times_every_command_button_and_autocomplete(tmp_path):
    async with wide.TimedWorld(tmp_path / "small") as world:
        await wide.prepare(world, *wide.SIZES["small"])
        await script.play(world, 0)
    commands = {f"/{leaf.qualified_name}" for leaf in leaves()}
    commands |= {f"autocomplete /{name} {option}" for name, option in script.SUGGESTED}
    pressed = {name.split()[1] for name in world.times if name.startswith(("button", "form"))}
    assert commands - set(world.times) == set()
    assert pressed == set(addresses.KINDS)
