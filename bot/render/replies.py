"""What a command answers with, as plain data."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from discord import ButtonStyle, Embed, File, Message

from bot.render.addresses import Address
from bot.render.dice import DiceArt
from bot.render.style import notice
from bot.render.words.wording import Tone
from rules.model.events import Event

MENU_OPTIONS = 25
MOST_PICKED = 3


class Screen(NamedTuple):
    """How replies are drawn here: the dice art, and whether to use text instead of embeds."""

    art: DiceArt
    plain_text: bool


class Button(NamedTuple):
    label: str
    address: Address
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


class Menu(NamedTuple):
    placeholder: str
    address: Address
    options: Sequence[tuple[str, str]]  # each a value and its label
    most: int = 1
    notes: Sequence[str] = ()  # a line under each option, in the same order


Controls = Sequence[Sequence[Button] | Menu]  # by row


class Picture(NamedTuple):
    name: str
    data: bytes


@dataclass
class Reply:
    embeds: list[Embed] = field(default_factory=list)
    private: bool = False
    controls: Controls = ()
    content: str = ""  # for mentions and small print, which an embed shows raw
    replaces: bool = False  # the message whose button was pressed
    redraws: "Reply | None" = None  # takes that message's place, while this is sent as usual
    removes: bool = False  # that message, and is sent by itself
    alone: bool = False  # it will be redrawn, so nothing else may share its message
    at_foot: bool = False  # though it is alone, it comes after the command's events
    follows: Sequence[Event] = ()  # though it is alone, these events come before it
    pings: Sequence[int] = ()  # the users whom it waits on
    role_pings: Sequence[int] = ()
    channel: int | None = None  # if it goes to another than this one
    scene: int | None = None  # where its buttons act, if it is in the dice channel
    from_panel: bool = False  # a panel began its action, so one follows its buttons too
    picture: Picture | None = None  # that an embed shows
    file: Callable[[], Awaitable[File]] | None = None  # made after the transaction
    shows: Sequence[Event] = ()  # drawn by this reply, so they get no embeds of their own
    on_sent: Callable[[int], Awaitable[None]] | None = None  # is given the id of its message
    # If it goes to another channel, this gives what to show here. It is given None on a failure.
    stand_in: Callable[[Message | None], "Reply"] | None = None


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
    picks_channel: bool = False  # then `text` is a channel's id


class Form(NamedTuple):
    title: str
    address: Address
    blanks: Sequence[Blank]


def aside(title: str, *text: str, tone: Tone = "plain") -> Reply:
    """Return a short private reply."""
    return Reply([notice(title, *text, tone=tone)], private=True)


def confirmation(
    title: str, *text: str, label: str, address: Address, tone: Tone = "plain"
) -> Reply:
    """Return a private question with one red button."""
    button = Button(label, address, ButtonStyle.danger)
    return Reply([notice(title, *text, tone=tone)], private=True, controls=[[button]])
