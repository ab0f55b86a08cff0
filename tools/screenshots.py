"""Render the README's pictures: `uv run python -m tools.screenshots`.

It needs Chromium on the PATH. Given a folder, it puts them there, in light as well as dark.
"""

import asyncio
import sys
from itertools import cycle
from pathlib import Path

from bot.host.demo import THUG, staged
from tools.browser import chromium, until_drawn

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
# Tall enough for every message, since the page holds itself at the top and would undo a scroll.
PHONE = {"width": 430, "height": 4000}
MESSAGES = "#channel-message-list"
# The simulator has no light theme, so this stands in for Discord's.
LIGHT = """list => {
    list.style.background = "#fff";
    for (const each of list.querySelectorAll("*:not(img)")) {
        const style = getComputedStyle(each);
        if (style.backgroundColor != "rgba(0, 0, 0, 0)") each.style.background = "#f2f3f5";
        each.style.color = "#2e3338";
    }
}"""


async def clear(demo):
    for message in demo.channel.history():
        await demo.env.bot.http.delete_message(demo.channel.id, message.id)


async def surge(demo):
    await demo.player.slash(demo.channel, "wake")
    await clear(demo)
    pool = "dex + athletics + surge vs 4 # leap the gap"
    rolled = await demo.player.slash(demo.channel, "roll", pool=pool)
    await demo.player.click(rolled.response, label="Keep")


async def blood(demo):
    await demo.player.slash(demo.channel, "wake")
    await clear(demo)
    await demo.player.slash(demo.channel, "blood boost", attribute="dexterity")
    await demo.player.slash(demo.channel, "blood celerity", actions=2)


async def fight(demo):
    await demo.player.slash(demo.channel, "wake")
    await clear(demo)
    attack = await demo.storyteller.slash(
        demo.channel, "attack", target="Marguerite", character=THUG
    )
    await demo.player.click(attack.response, label="Dodge")
    await demo.player.click(attack.response, label="Keep")


async def panel(demo):
    traits = (
        "dex 3 sta 3 cha 4 man 2 com 2 int 2 res 3 wit 2 athletics 1 insight 2 persuasion 3 "
        "awareness 2 presence 1 hunger 2 sh 2 ah 1 sw 1"
    )
    await demo.player.slash(
        demo.channel, "character create", name="Inez", clan="Toreador", traits=traits
    )
    await demo.player.slash(demo.channel, "character learn", power="Awe")
    await demo.player.slash(demo.channel, "sheet")


async def builder(demo):
    """Stop at a step with some choices made and some still to make."""
    built = await demo.player.slash(demo.channel, "character build", name="Inez")
    for choice in ("Neonate, 13th generation", "Toreador", "Charisma"):
        (menu, *_) = built.response.components[0]["components"]
        picked = [each["value"] for each in menu["options"] if each["label"].startswith(choice)]
        await demo.player.select(built.response, picked[:1], custom_id=menu["custom_id"])


async def shoot(browser, folder, edition, script, dice=(7,), part=MESSAGES):
    async with staged(edition, dice=cycle(dice).__next__) as demo:
        await script(demo)
        await demo.page.refresh()
        page = await browser.new_page(viewport=PHONE, device_scale_factor=2)
        await page.goto(demo.page.url)
        messages = page.locator(part)
        await until_drawn(page)
        await messages.screenshot(path=folder / f"{script.__name__}.png")
        if folder != FOLDER:
            await messages.evaluate(LIGHT)
            await messages.screenshot(path=folder / f"{script.__name__}-light.png")
        await page.close()


async def main(folder):
    async with chromium() as browser:
        await shoot(browser, folder, "v5", surge, [8, 3, 10, 6, 2, 7, 9, 4, 3])
        await shoot(browser, folder, "v20", blood)
        await shoot(browser, folder, "v5", fight, [8, 9, 7, 6, 2, 7, 4, 3, 5])
        await shoot(browser, folder, "v5", panel, part=f"{MESSAGES} > :last-child")
        await shoot(browser, folder, "v5", builder, part=f"{MESSAGES} > :last-child")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]) if sys.argv[1:] else FOLDER))
