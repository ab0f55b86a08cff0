"""What a command answers with, as plain data."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import ButtonStyle, Embed, File

from bot.views.style import notice
from rules.core.character import Offer
from rules.core.events import Tone

MENU_OPTIONS = 25
MOST_PICKED = 3
SURGE_OWED = "-# The Surge's check is owed. It is rolled when you reroll or press Keep."


class Button(NamedTuple):
    label: str
    address: str  # `handler:argument:…`, for `bot.controls`
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Menu(NamedTuple):
    placeholder: str
    address: str
    options: Sequence[tuple[str, str]]  # each a value and its label
    most: int = 1


Controls = Sequence[Sequence[Button] | Menu]  # by row


@dataclass
class Reply:
    embeds: list[Embed] = field(default_factory=list)
    private: bool = False
    controls: Controls = ()
    content: str = ""  # for mentions and small print, which an embed shows raw
    replaces: bool = False  # the message whose button was pressed
    file: Callable[[], Awaitable[File]] | None = None  # made after the transaction


class Blank(NamedTuple):
    """One question of a form."""

    key: str
    label: str
    text: str = ""
    hint: str = ""
    most: int = 100
    long: bool = False
    required: bool = False
    choices: Sequence[tuple[str, str]] = ()  # each a value and its label; `most` may be picked


class Form(NamedTuple):
    title: str
    address: str
    blanks: Sequence[Blank]


def aside(title: str, *text: str, tone: Tone = "plain") -> Reply:
    """A few private words."""
    return Reply([notice(title, *text, tone=tone)], private=True)


def offer_controls(
    offers: Iterable[Offer], address: str, *, npc: bool, prefix: str = ""
) -> Controls:
    """A button for each thing that can still be done about a roll, and a menu of its dice."""
    buttons, menus = [], []
    for choice, label, dice, _ in offers:
        if not dice:
            style = ButtonStyle.primary if choice == "keep" else ButtonStyle.secondary
            buttons.append(Button(f"{prefix}{label}"[:80], f"{address}:{choice}", style))
        elif not npc:  # the menu would show an NPC's dice
            most = min(MOST_PICKED, len(dice))
            menus.append(Menu(prefix + label, f"{address}:{choice}", dice_options(dice), most))
    return [*(buttons[at : at + 5] for at in range(0, len(buttons), 5)), *menus]


def pager(
    address: str, page: int, more: bool, words: tuple[str, str] = ("Back", "More")
) -> Controls:
    if not (page or more):
        return ()
    back = Button(words[0], f"{address}:{page - 1}", disabled=not page)
    return [[back, Button(words[1], f"{address}:{page + 1}", disabled=not more)]]


def dice_options(dice: Sequence[tuple[int, int]]) -> list[tuple[str, str]]:
    """Where a pool outgrows the menu, dice that nobody could tell apart are left out."""
    ordered = sorted(dice, key=lambda die: die[1])
    if len(ordered) > MENU_OPTIONS:
        bands = (
            [d for d in ordered if low <= d[1] <= high] for low, high in ((1, 5), (6, 9), (10, 10))
        )
        ordered = [die for band in bands for die in band[:MOST_PICKED]]
    return [
        (str(place), f"{face} ({'success' if face >= 6 else 'failure'})") for place, face in ordered
    ]
