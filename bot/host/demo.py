"""The real bot in a browser, on simcord's simulated Discord, with a throw-away database."""

import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import discord
import simcord
from aiohttp import web
from simcord.preview._server import PreviewServer

from bot.app import create_bot
from bot.locales import language
from bot.render.dice import pictures
from bot.render.style import card
from bot.settings import Settings
from rules.model.chronicle import EditionName
from rules.model.play import Dice
from rules.text.language import phrase, say, speaking


class Stage(NamedTuple):
    """One edition's demo characters, and what the welcome suggests trying."""

    player: dict[str, Any]  # the options of `/character create`
    powers: tuple[str, ...]
    second_player: dict[str, Any]
    npc: dict[str, Any]
    things_to_try: tuple[str, ...]


THUG = "Thug"
STAGES = {
    "v5": Stage(
        {
            "name": "Marguerite",
            "clan": "Gangrel",
            "generation": 11,
            "traits": "str 3 dex 3 sta 3 cha 2 man 1 com 2 int 2 wit 3 res 3 athletics 2 brawl 3 "
            "(claws) stealth 2 survival 3 animal ken 2 intimidation 1 awareness 2 animalism 2 "
            "protean 2 potency 3 hunger 2 predator=Alleycat",
        },
        ("Sense the Beast", "Feral Whispers", "Eyes of the Beast", "Feral Weapons"),
        {
            "name": "Lucien",
            "clan": "Toreador",
            "generation": 12,
            "traits": "str 1 dex 3 sta 2 cha 4 man 3 com 3 int 2 wit 2 res 2 athletics 1 insight 2 "
            "persuasion 3 performance 3 awareness 2 auspex 1 presence 2 predator=Siren",
        },
        {
            "name": "The Sheriff",
            "clan": "Brujah",
            "traits": "str 4 dex 3 sta 3 brawl 3 com 2 res 3",
        },
        (phrase("`/roll` with `dex + athletics + surge vs 3`, then a reroll or **Keep**"),),
    ),
    "v20": Stage(
        {
            "name": "Casimir",
            "clan": "Brujah",
            "generation": 8,
            "traits": "str 3 dex 5 sta 3 cha 3 man 2 app 2 per 3 int 2 wit 3 alertness 2 brawl 3 "
            "athletics 3 melee 4 (knives) streetwise 2 celerity 2 potence 1 willpower 6 blood 9",
        },
        (),
        {
            "name": "Odile",
            "clan": "Toreador",
            "generation": 10,
            "traits": "str 2 dex 3 sta 2 cha 4 man 3 app 3 per 3 int 2 wit 2 alertness 2 empathy 3 "
            "expression 3 auspex 1 presence 2 willpower 5 blood 8",
        },
        {"name": "The Sheriff", "generation": 7, "traits": "str 4 dex 3 sta 4 brawl 4 fortitude 2"},
        (
            phrase("`/roll` with `dex + melee vs 7`"),
            phrase("`/blood boost`, then `/blood celerity`: they share the turn's limit"),
        ),
    ),
}


class PageServer(PreviewServer):
    """simcord's web server, with `demo.js` and `demo.css` added to the page's own files.

    simcord has no public way to change its page. This relies on the pinned version's private
    names, so run tests/browser after changing that version.
    """

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if ours := {"/app.js": "demo.js", "/preview.css": "demo.css"}.get(request.path):
            response.text = f"{response.text}\n{Path(__file__).with_name(ours).read_text('utf-8')}"
        return response


class Demo(NamedTuple):
    """A running demo."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    player: simcord.MemberActor
    second_player: simcord.MemberActor
    storyteller: simcord.MemberActor
    page: Any  # simcord's preview


async def run(edition: EditionName, port: int | None, code: str, *, open_browser: bool) -> None:
    """Serve the demo in the language `code`, until the page is closed or Ctrl-C is pressed."""
    async with staged(edition, port, code=code) as demo:
        print(f"The demo is at {demo.page.url}\nPress Ctrl-C to stop. Nothing is kept.", flush=True)
        if open_browser:
            webbrowser.open(demo.page.url)
        await demo.page.wait_closed()


@asynccontextmanager
async def staged(
    edition: EditionName, port: int | None = None, dice: Dice | None = None, code: str = "en"
) -> AsyncIterator[Demo]:
    """Start the bot and its preview with a chronicle ready to play, and clean up afterwards."""
    with TemporaryDirectory() as folder:
        # The simulator's clock stands still, so a limit per minute would never lift.
        settings = Settings(
            _env_file=None, database_path=Path(folder) / "demo.db", commands_per_minute=0
        )
        bot = create_bot(settings, dice)
        try:
            async with simcord.run(bot, check_errors=False) as env:
                channel, *viewers = await _set_up_chronicle(env, edition, code)
                player, second_player, storyteller = viewers
                art = pictures()
                assets = {
                    f"https://cdn.simcord.invalid/emojis/{e.id}.png": (f"{e.name}.png", art[e.name])
                    for e in await bot.fetch_application_emojis()
                }
                page = env.preview(channel, viewers=viewers, layout="channel", assets=assets)
                page._server = PageServer(page, port or 0)
                async with page:
                    # Opened on an empty channel, the page follows the newest message.
                    demo = Demo(env, channel, player, second_player, storyteller, page)
                    await _post_opening(demo, edition, code)
                    yield demo
        finally:
            await bot.database.close()


async def _set_up_chronicle(
    env: simcord.Env, edition: EditionName, code: str
) -> tuple[Any, Any, Any, Any]:
    """Make the chronicle with ordinary commands, and return its channel, players and Storyteller.

    The commands run in another channel, so that the one on show starts empty.
    """
    stage = STAGES[edition]
    server = env.create_guild("Nightledger demo")
    assert env.bot.user is not None
    await env.bot.user.edit(username="Nightledger")
    channel = server.create_text_channel("elysium")
    backstage = server.create_text_channel("backstage")
    role = server.create_role("Host", permissions=discord.Permissions(manage_channels=True))
    player = server.add_member(env.create_user("Player"))
    second_player = server.add_member(env.create_user("Second player"))
    storyteller = server.add_member(env.create_user("Storyteller"), roles=[role])

    await storyteller.slash(backstage, "chronicle create", name="Harbour Nights", edition=edition)
    await storyteller.slash(backstage, "chronicle link", channel=channel)
    await storyteller.slash(backstage, "npc create", **stage.npc)
    await storyteller.slash(backstage, "npc create", name=THUG, pools="4/3/3", kind="mortal")
    await storyteller.slash(backstage, "character use", character=stage.npc["name"])
    await player.slash(backstage, "character create", **stage.player)
    for power in stage.powers:
        await player.slash(backstage, "character learn", power=power)
    await second_player.slash(backstage, "character create", **stage.second_player)
    await storyteller.slash(backstage, "next night")

    await storyteller.slash(backstage, "chronicle language", language=code)
    return channel, player, second_player, storyteller


async def _post_opening(demo: Demo, edition: EditionName, code: str) -> None:
    """Post the welcome, and an attack for the player to answer."""
    with speaking(language(code, edition)):
        welcome = _welcome_embed(edition)
    await demo.env.bot.get_partial_messageable(demo.channel.id).send(embed=welcome)
    victim = STAGES[edition].player["name"]
    await demo.storyteller.slash(demo.channel, "attack", target=victim, character=THUG)
    await demo.page.refresh()


def _welcome_embed(edition: EditionName) -> discord.Embed:
    stage = STAGES[edition]
    other = stage.second_player["name"]
    things = [
        say("`/sheet`, then **Wake**: its buttons play a whole night"),
        say("`/character build`, which makes a character of your own from menus"),
        say("One of the buttons under the attack below, to defend yourself"),
        say("`/hunt`, then a button to feed"),
        *map(say, stage.things_to_try),
        say("`/boon` or `/bond` with {name}, the second player's character", name=other),
    ]
    lines = [
        say("You are playing **{name}**. Commands start with `/`. Try:", name=stage.player["name"]),
        *(f"- {thing}" for thing in things),
        "\n" + say("Switch “Viewing as” to answer as {name}.", name=other),
        say("As the Storyteller, call for a roll with `/ask`, or move time on with `/next`."),
        say("Enter or a click picks a suggestion (Tab does not), and the arrow sends."),
        say("Time stands still here, so end a turn with `/next turn`."),
    ]
    return card(say("Welcome to the {edition} demo", edition=edition.upper()), lines, "blood")
