"""The ledger, a page at a time."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from discord import Embed

from bot.render import addresses
from bot.render.approval import ReopenSheet
from bot.render.dice import TEXT_DICE
from bot.render.events import event_lines
from bot.render.pages import paged
from bot.render.replies import Button, Reply, Screen
from bot.render.sheet import in_short, sheet_embed
from bot.render.style import add_section, card, escape, notice
from bot.render.words import title_of
from bot.render.words.trackers import xp_text
from bot.services import ledger
from bot.services.actor import CLOCK
from bot.services.context import Context
from bot.store.ledger import Entry, Filter, as_character
from rules.model.audience import Reader, Whose, seen_by
from rules.model.character import Character
from rules.model.events import Event, Rolled
from rules.shared.approval import has_fixed_ratings
from rules.text.language import phrase, say


class StartingSheet(addresses.Address, name="starting-sheet"):
    character: int
    batch: int = 0
    part: int = 0


async def history_page(context: Context, screen: Screen, address: addresses.LedgerPage) -> Reply:
    """Draw one page of a character's ledger, or of the whole chronicle's."""
    only = cast(Filter, address.which)
    page = await ledger.read_page(context, address.character, address.page, only)
    character = page.character
    title = say("{name}: ledger", name=(character or context.chronicle).name)
    lines, buttons = [], []
    if character and only == "audit":
        character, account = await ledger.xp_account(context, character.id)
        title = say("{name}: {xp} XP unspent", name=character.name, xp=character.xp)
        lines = _account_lines(character, account)
        buttons = [Button(say("Starting sheet"), StartingSheet(character.id))]
        if context.is_storyteller and has_fixed_ratings(context.chronicle, character):
            buttons.append(Button(say("Return the sheet"), ReopenSheet(character.id)))
    whose = character.whose() if character else Whose()
    embed = ledger_embed(title, page.entries, page.names, context.reader, whose)
    if lines:
        embed.description = "\n".join(lines)
    turn_to = partial(addresses.LedgerPage, address.character, address.which)
    labels = (say("Newer"), say("Older"))
    reply = paged(screen, embed, turn_to, address.part, address.page, page.has_more, labels)
    if buttons:
        reply.controls = [*reply.controls, buttons]
    return reply


def starting_sheet(context: Context, screen: Screen, start: Character, part: int) -> Reply:
    embed = sheet_embed(start, context.scene(), context.reader, screen.art)
    embed.title = escape(say("{name}, before any play or XP", name=start.name))
    reply = paged(screen, embed, partial(StartingSheet, start.id), part)
    back = Button(say("Back to the log"), addresses.LedgerPage(start.id, "audit", 0))
    reply.controls = [*reply.controls, [back]]
    return reply


def ledger_embed(
    title: str,
    entries: Sequence[tuple[Entry, bool]],
    names: Mapping[int, str],
    reader: Reader,
    whose: Whose,
) -> Embed:
    embed = card(title, [] if entries else [say("Nothing yet.")], "blood")

    def lines_of(event: Event) -> list[str]:
        return event_lines(event, TEXT_DICE, compact=True)

    for entry, undone in entries:
        about = whose._replace(secret=entry.secret)
        events = [seen for event in entry.events if (seen := seen_by(reader, event, about))]
        if not events:
            continue
        first, *rest = events
        lines = lines_of(first)
        # An entry that made a character holds their whole sheet. The builder's lists it already.
        if "edition" in entry.after and not first.changes:
            lines += _first_sheet_lines(as_character(entry.after))
        for event in rest:
            lines += [f"↳ {escape(title_of(event))}", *lines_of(event)]
        who = say("the clock") if entry.user == CLOCK.id else escape(entry.who)
        done = (
            phrase("*in a fight* {when}") if _is_of_a_fight(entry) else phrase("*by {who}* {when}")
        )
        lines.append(say(done, who=who, when=f"<t:{entry.at}:R>"))
        heading = [names.get(entry.character or 0), title_of(first)]
        if entry.secret is not None:
            heading.append(say("secret"))
        if undone:
            heading.append(say("undone"))
        add_section(embed, escape(" · ".join(filter(None, heading)))[:240], lines)
    return embed


def undo_offers(offered: Sequence[tuple[Character, int, Sequence[Event]]]) -> Reply:
    """Ask a Storyteller which of these changes to take back, with a button for each."""
    rows = []
    for character, entry, results in offered:
        label = " · ".join([character.name[:30], *map(title_of, results)])
        rows.append([Button(label, addresses.UndoEntry(entry))])
    question = notice(
        say("Undo which change?"),
        say("These are the latest changes in this channel, newest first."),
    )
    return Reply([question], private=True, controls=rows)


def _is_of_a_fight(entry: Entry) -> bool:
    """Say whether an entry is a fight's roll or blow, which anyone's press may have set off."""
    return any(
        (isinstance(event, Rolled) and event.against and not event.replaces)
        or any(each.id in ("blow_from", "flat_blow_from") for each in event.workings)
        for event in entry.events
    )


def _account_lines(character: Character, account: ledger.XpAccount) -> list[str]:
    lines = [
        say("Started with {xp} XP", xp=account.start),
        say("Awarded: {xp}", xp=account.awarded),
    ]
    if account.by_hand:
        lines.append(say("Set by hand: {xp:+}", xp=account.by_hand))
    lines.append(say("Spent: {xp}", xp=account.spent))
    if character.xp_held:
        lines.append(say("Held for purchases awaiting approval: {xp}", xp=character.xp_held))
    return lines


def _first_sheet_lines(first: Character) -> list[str]:
    lines = [escape(line) for line in in_short(first)]
    if first.state.xp_earned:
        lines.append(xp_text(first))
    return lines
