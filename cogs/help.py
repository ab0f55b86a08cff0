"""From nothing to a first roll, and a page on each part of the bot."""

from typing import Literal

from bot import roster
from bot.controls import control, picked
from bot.replies import Menu, Reply
from bot.slash import slash
from bot.table import Table
from bot.views.style import card

Topic = Literal["start", "rolling", "sheet", "v5", "v20", "storytelling"]

_NO_SET_UP = "Plain numbers need no set-up: `/roll 7 2` is V5, and `/roll 7@6` is V20."

PAGES = {
    "rolling": (
        "Rolling",
        "`/roll dex + athletics` reads your sheet, with Hunger and penalties",
        "`/roll str+brawl vs 3` sets a difficulty",
        "`/roll dex+melee.swords - 1` adds a specialty and a modifier",
        "`/roll wits+occult # the sigil` adds a note",
        "`/roll 7 2 3` is V5 by numbers: pool, Hunger, difficulty",
        "`/roll 7@6` is V20 by numbers: pool, difficulty",
        "`/macro save` names a roll, and `/odds` gives its chances",
        "`/contest` rolls against another character",
    ),
    "sheet": (
        "Your sheet",
        "`/sheet` shows it, and **Edit** there fills it in step by step",
        "`/character set str=3 melee 2 (swords)` sets ratings",
        "`/character set aggravated+1 frenzy=no` corrects trackers, in public",
        "`/character import` reads a Progeny, Foundry or Nightledger file",
        "`/character use` switches between your characters",
        "`/xp spend` raises a rating at the right price",
        "`/ledger` is the history, and `/undo` takes a change back",
        "`/character export` and `/privacy` give you your data",
    ),
    "v5": (
        "The Blood in V5",
        "`/roll dex+athletics+surge` adds Surge dice. Its check follows your reroll or **Keep**",
        "`/character learn` adds a power, and `/power` pays for it and rolls it",
        "`/rouse`, `/blush`, `/mend` and `/wake` charge themselves",
        "`/feed` slakes Hunger, and `/resonance` flavours it",
        "`/damage` and `/injury` keep your tracks",
        "`/frenzy`, `/compulsion`, `/stain` and `/remorse` are the Beast",
        "`/rules` explains any of it, as your table plays it",
    ),
    "v20": (
        "The Blood in V20",
        "`/roll dex+melee vs 7 + wp` buys a success with Willpower",
        "`/blood boost`, `/blood celerity` and `/blood spend` share one pool and one limit a turn",
        "`/mend` heals a level and takes the turn. `/blush` lasts the scene",
        "`/feed` refills the pool, and `/wake` starts the night",
        "`/damage` rolls soak and marks the track",
        "`/frenzy` and `/remorse` roll your Virtues",
        "`/blood chart` and `/rules` have the numbers",
    ),
    "storytelling": (
        "Storytelling",
        "`/chronicle mode` picks Strict or Casual, and `/chronicle settings` has house rules",
        "`/chronicle link` adds a channel, and `/chronicle storyteller` a helper",
        "`/next turn`, `scene`, `night` and `session` move the clock",
        "`/coterie` shows everyone, and `/chronicle log` posts every change",
        "`/ask` calls for one roll from all, and `/conflict start` keeps turn order",
        "`/npc create` makes an NPC. The `character` option plays anyone",
        "`/xp award` gives XP, and `/undo` takes back the latest change, until the clock moves",
    ),
}


@slash("help")
async def help_(table: Table, topic: Topic = "start") -> Reply:
    """How to play, from nothing to a first roll.

    Args:
        topic: What to read about
    """
    return await _page(table, topic)


@control("help")
async def turn_page(table: Table) -> Reply:
    return await _page(table, picked(table)[0])


async def _page(table: Table, topic: str) -> Reply:
    title, *lines = PAGES.get(topic) or await _start(table)
    if topic in PAGES:
        lines = [f"- {line}" for line in lines]
    if topic in ("sheet", "v5") and _locked_out(table):
        lines.append(
            "Sheets are locked here, so only a Storyteller edits one or teaches it powers."
        )
    options = [("start", "Getting started"), *((key, page[0]) for key, page in PAGES.items())]
    menu = Menu("More help", "help", options)
    return Reply(
        [card(title, lines, "blood")], True, [menu], replaces=bool(table.interaction.message)
    )


async def _start(table: Table) -> tuple[str, ...]:
    make = "Make a character with `/character create`, or `/character import` one."
    if _locked_out(table):
        make = "Ask a Storyteller for a character, as sheets are locked here."
    steps = {
        "Start a chronicle here with `/chronicle create`. That needs Manage Channels.": table.here,
        make: table.here and await roster.current(table),
        "Roll: `/roll dex + athletics`. Costs charge themselves.": None,
    }
    return (
        "Getting started",
        *(
            f"{'✅' if done else f'**{n}.**'} {step}"
            for n, (step, done) in enumerate(steps.items(), 1)
        ),
        "Plain numbers work too: `/roll 7 vs 3`." if table.here else _NO_SET_UP,
    )


def _locked_out(table: Table) -> bool:
    return table.here is not None and table.here.locked_sheets and not table.is_storyteller
