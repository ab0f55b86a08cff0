"""A Path, a clan or the like that is typed as a trait is told how to be written."""

import pytest

from tests.play.test_panel import begin


@pytest.mark.parametrize("rating", [" 3", ""])
@pytest.mark.parametrize(
    ("edition", "setting", "name"),
    [
        ("v20", "path", "Path of Night"),
        ("v20", "clan", "Brujah"),
        ("v5", "clan", "Banu Haqim"),
        ("v5", "predator", "Alleycat"),
        ("v5", "kind", "ghoul"),
    ],
)
async def test_the_reply_names_the_setting(game, edition, setting, name, rating):
    inez = await begin(game, edition, "dex=3")
    assert f"`{setting}={name}`" in await inez("character set", traits=name + rating)
    await inez.set(f"{setting}={name}")
    assert game.sheet().value_of(setting).lower().replace("_", " ") == name.lower()


@pytest.mark.parametrize("after", ["", ", str=2", " str=2"])
@pytest.mark.parametrize("path", ["Path of Night", "Path of Honorable Accord"])
async def test_a_path_and_its_rating_are_set_together(game, path, after):
    inez = await begin(game, "v20", "dex=3")
    await inez.set(f"path={path} 6{after}")
    assert game.sheet().value_of("path") == path
    assert game.sheet().value_of("humanity") == 6
