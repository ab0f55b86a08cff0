"""The demo, down to the page that a browser would be sent."""

import aiohttp
import pytest

from bot.demo import staged


@pytest.mark.parametrize(
    ("edition", "pool"), [("v5", "dex+athletics+surge"), ("v20", "dex+melee.knives")]
)
async def test_the_preview_renders_a_roll(edition, pool):
    async with staged(edition, dice=lambda: 7) as demo:
        await demo.player.slash(demo.channel, "roll", pool=pool)
        await demo.page.refresh()
        rendered = repr(await demo.page.snapshot())
        async with aiohttp.ClientSession() as browser, browser.get(demo.page.url) as page:
            assert page.status == 200 and page.url.host == "127.0.0.1"
    assert "Welcome to the" in rendered and "Dexterity" in rendered and "hit_7" in rendered
