"""A boon's card, and a list of them."""

from collections.abc import Sequence
from functools import partial

from bot.render.addresses import Address
from bot.render.pages import answers, listing
from bot.render.replies import Button, Reply, Screen
from bot.render.style import add_section, card, escape, notice
from bot.render.words import worded
from bot.services import ties
from bot.services.boons import Owed
from bot.services.context import Context
from rules.model.character import Character
from rules.model.events import Audience
from rules.text.language import say

LABEL_LENGTH = 90  # a choice holds 100 characters, with the number of a twin


class BoonAnswer(Address, name="boon"):
    boon: int
    stage: str
    yes: int


class BoonsPage(Address, name="boons"):
    character: int  # 0 for the whole chronicle
    part: int


def boon_card(context: Context, owed: Owed, title: str = "") -> Reply:
    """Draw a boon. The card takes the place of the command's usual announcement."""
    boon, awaited = owed.boon, owed.awaited
    lines = [worded(owed.terms), boon.reason, _waiting_line(owed)]
    reply = Reply(
        [notice(title or _title(owed), *lines, tone="good" if boon.stage == "repaid" else "plain")],
        private=owed.audience is not Audience.TABLE,
        shows=[report.event for report in context.reports],
    )
    if awaited:
        reply.controls = [answers(partial(BoonAnswer, boon.id, boon.stage), may_confirm=True)]
        reply.pings = ties.users_for(context, [awaited])
    return reply


def boon_list(
    context: Context, screen: Screen, own: Character | None, held: Sequence[Owed], part: int
) -> Reply:
    embed = card(say("{name}'s boons", name=own.name) if own else say("Open boons"))
    waiting: list[str] = []
    rows: list[list[Button]] = []
    for owed in held:
        if awaited := owed.awaited:
            waiting.append(f"{_line(owed)}\n{escape(_waiting_line(owed))}")
            address = partial(BoonAnswer, owed.boon.id, owed.boon.stage)
            rows.append(answers(address, ties.plays(context, awaited), _summary(owed)))
    add_section(embed, say("Waiting"), waiting)
    unpaid = [owed for owed in held if owed.boon.stage == "owed" and not owed.awaited]
    debts = [owed for owed in unpaid if own and owed.debtor.id == own.id]
    add_section(embed, say("Owes"), map(_line, debts))
    add_section(embed, say("Is owed"), (_line(owed) for owed in unpaid if owed not in debts))
    add_section(embed, say("Repaid"), (_line(owed) for owed in held if owed.boon.stage == "repaid"))
    if not held:
        embed.description = say("None on record.")
    return listing(screen, embed, partial(BoonsPage, own.id if own else 0), part, rows)


def labelled(held: Sequence[Owed]) -> dict[str, Owed]:
    """Return boons by their autocomplete labels. Equal labels are numbered, oldest first."""
    labels: dict[str, Owed] = {}
    for owed in reversed(held):
        label = stem = _summary(owed)[:LABEL_LENGTH].strip()
        number = 1
        while label in labels:
            number += 1
            label = f"{stem} ({number})"
        labels[label] = owed
    return labels


def _title(owed: Owed) -> str:
    match owed.boon.stage:
        case "offered":
            return say("Boon proposed")
        case "owed":
            return say("Repayment reported") if owed.awaited else say("Boon recorded")
        case "repaid":
            return say("Boon repaid")


def _waiting_line(owed: Owed) -> str:
    if owed.awaited is None:
        return ""
    if owed.boon.stage == "owed":
        return say("It is repaid once {name} confirms it.", name=owed.awaited.name)
    return say("It is owed once {name} confirms it.", name=owed.awaited.name)


def _summary(owed: Owed) -> str:
    return " · ".join(filter(None, (worded(owed.terms), owed.boon.reason)))


def _line(owed: Owed) -> str:
    return escape(say("{boon} (night {night})", boon=_summary(owed), night=owed.boon.night))
