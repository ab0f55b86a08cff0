"""The demo in Chromium: a night is played from one `/sheet`, and the player never scrolls."""

import re
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial
from itertools import cycle

import pytest
from playwright.async_api import expect

from bot.host.demo import STAGES, staged
from bot.render.words.trackers import gauge_text_with_size
from bot.store import rows
from tests import sheets
from tools.browser import MESSAGES, chromium, until_drawn

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
on_both_screens = pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])

# Whether an element is wholly in the part of the channel that is on the screen.
IN_VIEW = """element => {
    const own = element.getBoundingClientRect();
    const channel = document.getElementById("channel-timeline").getBoundingClientRect();
    return own.height > 0 && own.top >= channel.top - 1 && own.bottom <= channel.bottom + 1;
}"""


class Visitor:
    """Someone at the demo's page, who can press only what is on the screen."""

    def __init__(self, demo, page, name, dice):
        self.demo, self.page, self.name, self.dice = demo, page, name, dice
        self.messages = page.locator(MESSAGES)
        self.options = page.locator("[role=option]:visible")
        self.panel = self.messages.filter(has_text="Only you can see this").last

    def stored(self):
        with closing(sqlite3.connect(self.demo.env.bot.settings.database_path)) as database:
            query = "SELECT data FROM characters WHERE name = ?"
            return rows.read_character(database.execute(query, [self.name]).fetchone()[0])

    async def wait(self):
        await until_drawn(self.page)
        await self.page.wait_for_timeout(250)  # the page follows every tenth of a second
        await until_drawn(self.page)

    async def type(self, command):
        await self.page.locator("#channel-composer-input").fill(command)
        await self.options.first.wait_for()
        await self.page.keyboard.press("Enter")
        await self.wait()
        await self.page.locator("#channel-composer button:visible").last.click()
        await self.wait()

    async def tap(self, control):
        """Click where a control is. Playwright's own click would scroll to it."""
        assert await control.evaluate(IN_VIEW), f"{control} is off the screen"
        box = await control.bounding_box()
        await self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await self.wait()

    async def press(self, label, dice=(7,)):
        self.dice.faces = cycle(dice)
        await self.tap(self.messages.get_by_role("button", name=re.compile(f"^{label}")).last)
        await self.check_the_panel()

    async def pick(self, menu, option, dice=(7,)):
        self.dice.faces = cycle(dice)
        await self.tap(self.messages.get_by_role("combobox", name=menu).last)
        await self.options.filter(has_text=re.compile(f"^{option}")).first.click()
        await self.wait()
        await self.check_the_panel()

    async def check_the_panel(self):
        """There is one panel. It is last, on the screen, and shows the stored trackers."""
        panels = self.messages.locator(".embed-card").filter(has_text=" · as of ")
        assert await panels.count() == 1
        assert await self.messages.last.locator(".embed-card", has_text=" · as of ").count() == 1
        assert await panels.evaluate(IN_VIEW)
        assert await self.messages.last.locator(".component-button").last.evaluate(IN_VIEW)
        shown = await panels.inner_text()
        for gauge in self.stored().trackers():
            if gauge.size or gauge.value:
                words = re.escape(gauge_text_with_size(gauge))
                assert re.search(rf"{words}(?![\d,])", shown), shown

    async def height_of_panel(self):
        trackers = await self.panel.locator(".embed-card").last.bounding_box()
        button = await self.panel.locator(".component-button").last.bounding_box()
        return button["y"] + button["height"] - trackers["y"]


class Dice:
    faces = cycle([7])

    def __call__(self):
        return next(self.faces)


@asynccontextmanager
async def visiting(edition, screen):
    dice = Dice()
    async with chromium() as browser, staged(edition, dice=dice) as demo:
        page = await browser.new_page(viewport=screen)
        page.set_default_timeout(20_000)
        await page.goto(demo.page.url)
        visitor = Visitor(demo, page, STAGES[edition].player["name"], dice)
        await visitor.wait()
        yield visitor
        demo.env.raise_errors()


@on_both_screens
async def test_a_v5_night_is_played_from_one_sheet(screen):
    async with visiting("v5", screen) as player:
        await player.demo.storyteller.slash(player.demo.channel, "chronicle mode", mode="strict")
        await player.type("/sheet")
        await player.check_the_panel()
        await player.press("Wake", [2])
        assert player.stored().state.hunger == 3

        await player.press("Roll…")
        await player.pick("Attribute", "Dexterity")
        await player.pick("Skill", "Athletics")
        await player.press("Surge", [7, 2])
        await player.press("Keep", [2])
        assert player.stored().state.hunger == 4

        await player.pick("Use a power", "Feral Whispers", [7, 7, 2])
        await player.press("Hunt")
        await player.press("Slum", [2])
        await player.press("Reroll", [7])
        assert player.stored().willpower.superficial == 1
        await player.press("Feed: kill")
        assert player.stored().state.hunger > 0
        await player.press("Cancel")
        await player.press("Feed: safe")
        assert player.stored().state.hunger < 4

        await player.press("Feed…")
        await player.press("Kill a human")
        assert player.stored().state.hunger > 0
        await player.press("Kill a human")
        assert player.stored().state.hunger == 0
        await player.press("Beast…")
        await player.press("Take a Stain")
        assert player.stored().state.stains == 1


@on_both_screens
async def test_a_v20_night_is_played_from_one_sheet(screen):
    async with visiting("v20", screen) as player:
        await player.type("/sheet")
        await player.check_the_panel()
        await player.press("Wake")
        for spend in ("Dexterity", "Strength", "Celerity", "Potence"):
            await player.press("Blood…")
            await player.press(spend)
        assert player.stored().state.blood == 6
        await player.press("Next turn")
        assert player.stored().state.blood == 5

        await player.press("Roll…")
        await player.pick("Attribute", "Dexterity")
        await player.pick("Skill", "Brawl")
        await player.press("Sure success")
        assert player.stored().state.willpower_left == 5

        await player.press("Hunt")
        await player.press("Slum")
        await player.press("Feed: 2 blood")
        assert player.stored().state.blood == 7


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("edition", ["v5", "v20"])
async def test_a_hurt_elders_trackers_and_every_button_fit_in_500_pixels(edition, language):
    async with visiting(edition, PHONE) as player:
        demo, teller = player.demo, partial(player.demo.storyteller.slash, player.demo.channel)
        await teller("character set", traits=sheets.ELDERS[edition], character=player.name)
        await teller("character set", traits="Desire: Find my sire", character=player.name)
        await teller("chronicle mode", mode="strict")
        await demo.player.slash(demo.channel, "macro save", name="slash", pool="dex + melee")
        await teller("chronicle language", language=language)
        await player.type("/sheet")
        buttons = player.panel.locator(".component-button")
        on_the_sheet = {"v5": 10, "v20": 9}[edition]
        assert await buttons.count() == on_the_sheet
        assert await player.height_of_panel() <= 500

        await player.tap(buttons.nth(1))
        assert player.stored().standing.woke_on == 2
        assert await player.height_of_panel() <= 500

        for drawer in range(4, 7):  # Feed, Blood and Beast
            await player.tap(buttons.nth(drawer))
            assert await buttons.last.inner_text() in ("Cancel", "Abbrechen")
            assert await player.panel.locator(".embed-card").evaluate(IN_VIEW)
            await player.tap(buttons.last)

        await teller("next night")
        await demo.page.refresh()
        await expect(player.messages.last).to_contain_text("/next", timeout=20_000)
        await player.wait()
        await buttons.last.click()  # Refresh, which brings back Wake
        await expect(buttons).to_have_count(on_the_sheet + 1, timeout=20_000)
        await player.wait()
        assert await player.height_of_panel() <= 500


@on_both_screens
async def test_the_page_opens_on_the_welcome_and_follows_each_viewer(screen):
    async with visiting("v5", screen) as visitor:
        page = visitor.page
        assert await page.get_by_text("Welcome to the V5 demo").last.evaluate(IN_VIEW)
        tools = page.locator("#toolbar button:visible, #messages-sidebar:visible")
        assert await tools.count() == 0

        await page.locator("#viewer-picker").select_option(label="Second player")
        await visitor.wait()
        visitor.name = STAGES["v5"].second_player["name"]
        await visitor.type("/sheet")
        await visitor.press("Wake")
        assert visitor.stored().standing.woke_on == 2
