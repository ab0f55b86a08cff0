"""Render the README's pictures: `uv run --with playwright python -m tools.screenshots`.

It needs Chromium on the PATH.
"""

import asyncio
import shutil
from pathlib import Path

from playwright.async_api import async_playwright

from bot.host.demo import staged

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def surge(demo):
    pool = "dex + athletics + surge vs 4 # leap the gap"
    rolled = await demo.player.slash(demo.channel, "roll", pool=pool)
    await demo.player.click(rolled.response, label="Keep")


async def blood(demo):
    await demo.player.slash(demo.channel, "blood boost", attribute="dexterity")
    await demo.player.slash(demo.channel, "blood celerity", actions=2)


async def shoot(browser, name, edition, script, dice=()):
    async with staged(edition, dice=iter(dice).__next__) as demo:
        (welcome,) = demo.channel.history()
        await demo.env.bot.http.delete_message(demo.channel.id, welcome.id)
        await script(demo)
        await demo.page.refresh()
        page = await browser.new_page(viewport={"width": 430, "height": 900}, device_scale_factor=2)
        await page.goto(demo.page.url)
        await page.wait_for_timeout(3000)
        await page.locator("#channel-message-list").screenshot(path=FOLDER / f"{name}.png")


async def main():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        )
        await shoot(browser, "surge", "v5", surge, [8, 3, 10, 6, 2, 7, 9, 4, 3])
        await shoot(browser, "blood", "v20", blood)


asyncio.run(main())
