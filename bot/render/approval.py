"""What waits for a Storyteller: each post with its buttons, the list of all, and the verdicts."""

import re
from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.render.addresses import Address
from bot.render.dice import TEXT_DICE
from bot.render.events import event_lines
from bot.render.pages import pager
from bot.render.replies import Blank, Button, Form, Menu, Reply, aside
from bot.render.sheet import add_audit, sheet_embed
from bot.render.style import add_section, card, escape, notice
from bot.render.words import title_of, worded
from bot.services.approval import Quote, Waiting
from bot.services.context import Context
from rules.model.audience import TABLE
from rules.model.character import Character
from rules.model.events import Audience
from rules.model.sheet import XpRequest
from rules.shared.approval import fingerprint
from rules.shared.xp import summary_of
from rules.text.language import say

REASON_LENGTH = 1000
WAITING_PER_PAGE = 10

_MESSAGE_LINK = re.compile(r"https://(?:ptb\.|canary\.)?discord\.com/channels(?:/[0-9]+){2,3}")


class ApproveSheet(Address, name="approve"):
    character: int
    origin: int  # the channel where it was submitted, and where the player hears the verdict
    posted: str  # the sheet's fingerprint


class ReturnSheet(Address, name="return"):
    character: int
    origin: int


class ReopenSheet(Address, name="reopen"):
    character: int


class ApproveXp(Address, name="approve-xp"):
    character: int
    request: int
    posted: int  # the quote's fingerprint


class ReturnXp(Address, name="return-xp"):
    character: int
    request: int


class WithdrawXp(Address, name="withdraw-xp"):
    character: int
    request: int


class WaitingPage(Address, name="waiting"):
    page: int


class OpenWaiting(Address, name="waiting-open"):
    """The list's menu. Each value is a character's id and a request's, which is 0 for a sheet."""


class ReadReason(Address, name="return-reason"):
    character: int
    command_id: int


def application(context: Context, character: Character, origin: int, lead: str) -> Reply:
    """Draw a submitted sheet with its Approve and Return buttons."""
    approve = ApproveSheet(character.id, origin, fingerprint(character))
    buttons = [
        Button(say("Approve"), approve, ButtonStyle.success),
        Button(say("Return"), ReturnSheet(character.id, origin)),
    ]
    return Reply([_sheet(context, character)], controls=[buttons], content=lead)


def xp_application(character: Character, quote: Quote, lead: str = "") -> Reply:
    """Draw a claim or a purchase as it would be granted now, with Approve and Return."""
    key = quote.request.id
    approve = ApproveXp(character.id, key, quote.fingerprint)
    buttons = [
        Button(say("Approve"), approve, ButtonStyle.success),
        Button(say("Return"), ReturnXp(character.id, key)),
    ]
    content = lead or f"<@{character.player}>"
    return Reply([_quote_card(character, quote)], controls=[buttons], content=content)


def receipt(character: Character, request: XpRequest, *, posted: bool = True) -> Reply:
    """Show a player their own request, with a button to withdraw it."""
    lines = [
        say(
            "This is waiting for a Storyteller. You will get the answer in the channel where you "
            "asked."
        )
    ]
    if not request.is_claim:
        lines.append(say("Its XP is held until then."))
    if not posted:
        lines.append(
            say(
                "I could not post it for the Storytellers. Ask one to look in `/chronicle "
                "approval`."
            )
        )
    embed = card(_request_title(character.name, request), [*_reason_lines(request), *lines])
    withdraw = Button(say("Withdraw"), WithdrawXp(character.id, request.id))
    return Reply([embed], private=True, controls=[[withdraw]])


def waiting_list(waiting: Sequence[Waiting], page: int) -> Reply:
    """Draw a page of all that waits, with a menu that opens each."""
    if not waiting:
        return aside(say("Nothing is waiting"))
    page = min(page, (len(waiting) - 1) // WAITING_PER_PAGE)
    first = page * WAITING_PER_PAGE
    lines, options = [], []
    for number, (at, character, request) in enumerate(
        waiting[first:][:WAITING_PER_PAGE], first + 1
    ):
        label = f"{number}. {_request_title(character.name, request)}"
        lines.append(f"{escape(label)} · <t:{at}:R>")
        options.append((f"{character.id} {request.id if request else 0}", label))
    title = say("Waiting for a Storyteller: {count}", count=len(waiting))
    pages = pager(WaitingPage, page, first + WAITING_PER_PAGE < len(waiting))
    menu = Menu(say("Open one"), OpenWaiting(), options)
    return Reply([card(title, lines, "blood")], private=True, controls=[menu, *pages])


def list_button() -> Button:
    return Button(say("Everything waiting"), WaitingPage(0))


def reason_form(character: Character, address: Address) -> Form:
    hint = say("Only the player and the Storytellers see this")
    blank = Blank(
        "reason", say("What should change?"), "", hint, REASON_LENGTH, long=True, required=True
    )
    return Form(say("Return {name}", name=character.name), address, [blank])


def welcome(context: Context, character: Character, origin: int) -> Reply:
    """Tell the player that their sheet is approved."""
    text = say("{name} can play.", name=character.name)
    verdict = notice(say("Approved"), text, tone="good")
    return _decided(context, character, origin, verdict, _sheet(context, character))


def sent_back(context: Context, character: Character, origin: int) -> Reply:
    """Tell the player that their sheet was returned.

    The reason may reveal the sheet, so it waits behind a button.
    """
    text = say("{name} needs changes before they can play.", name=character.name)
    verdict = notice(say("Returned"), text, tone="bad")
    reply = _decided(context, character, origin, verdict, _sheet(context, character))
    reply.controls = [[_why_button(context, character)]]
    return reply


def xp_granted(context: Context, character: Character, quote: Quote) -> Reply:
    """Tell the player what a claim or a purchase came to."""
    assert quote.outcome is not None
    lines = [escape(title_of(quote.outcome)), *event_lines(quote.outcome, TEXT_DICE, compact=True)]
    verdict = card(say("Request approved"), lines, "good").set_author(name=character.name)
    subject = _request_card(character, quote.request)
    reply = _decided(context, character, quote.request.channel, verdict, subject)
    reply.shows = context.entries[-1].events
    return reply


def xp_returned(context: Context, character: Character, request: XpRequest) -> Reply:
    """Tell the player that a request was returned. What it was, and why, wait behind a button."""
    text = say("{name}'s purchase was returned, and its XP is free again.", name=character.name)
    if request.is_claim:
        text = say("{name}'s claim was returned.", name=character.name)
    verdict = notice(say("Request returned"), text, tone="bad")
    reply = _decided(
        context, character, request.channel, verdict, _request_card(character, request)
    )
    reply.controls = [[_why_button(context, character)]]
    return reply


def _why_button(context: Context, character: Character) -> Button:
    return Button(
        say("Read why"), ReadReason(character.id, context.command_id), ButtonStyle.primary
    )


def _request_title(name: str, request: XpRequest | None) -> str:
    what = worded(summary_of(request)) if request else say("a sheet")
    return say("{name}: {what}", name=name, what=what)


def _request_card(character: Character, request: XpRequest) -> Embed:
    return card(_request_title(character.name, request), _reason_lines(request), "blood")


def _reason_lines(request: XpRequest) -> list[str]:
    """Return a claim's reason. Only its links to Discord's own messages can be followed."""
    words = _MESSAGE_LINK.sub("", request.reason).strip()
    return [escape(words), *_MESSAGE_LINK.findall(request.reason)]


def _quote_card(character: Character, quote: Quote) -> Embed:
    request = quote.request
    lines = _reason_lines(request)
    if quote.outcome is None:
        lines.append(escape(say("This cannot be approved now. {why}", why=quote.obstacle)))
    else:
        if quote.xp != request.xp and request.is_claim:
            lines.append(say("**The caps now leave room for {xp} XP.**", xp=quote.xp))
        elif quote.xp != request.xp:
            lines.append(say("**The price is now {xp} XP.**", xp=quote.xp))
        lines += event_lines(quote.outcome, TEXT_DICE, compact=True)
    embed = card(_request_title(character.name, request), lines, "blood")
    return embed.set_footer(text=say("Session {session}", session=request.session))


def _sheet(context: Context, character: Character) -> Embed:
    embed = sheet_embed(character, context.scene(), TABLE)
    add_section(embed, say("History"), map(escape, character.story.history.splitlines()))
    add_audit(embed, character, context.chronicle)
    return embed


def _decided(
    context: Context, character: Character, origin: int, verdict: Embed, subject: Embed
) -> Reply:
    """Send the verdict to the player, and put it on the post in place of the buttons.

    It mentions the player even if they want no ping, so that they can find it.
    """
    assert character.player is not None
    mention = f"<@{character.player}>"
    signed = verdict.copy().set_footer(text=say("Decided by {user}", user=context.actor.name))
    return Reply(
        [verdict],
        content=mention,
        pings=[character.player],
        channel=origin,
        redraws=Reply([signed, subject], content=mention, replaces=True),
        shows=[event for event in context.entries[-1].events if event.audience is Audience.TABLE],
    )
