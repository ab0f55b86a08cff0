"""Turning a command's reports into replies, each showing only what its readers may see."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from discord import Embed

from bot.interactions.languages import language_of
from bot.interactions.request import Request
from bot.render.characters import death_question
from bot.render.dice import DiceArt
from bot.render.events import event_embed
from bot.render.replies import Reply
from bot.services import pings
from bot.services.context import Report
from rules.model.audience import TABLE, Reader
from rules.model.events import Event, Note
from rules.shared.final_death import awaits_confirmation
from rules.text.language import say, speaking


async def draw_replies(request: Request) -> None:
    """Put the command's events and its own reply in the outbox."""
    outbox = request.outbox
    outbox.replies += await _with_pings(request, _in_order(request, outbox.own))


async def ask_about_deaths(request: Request) -> None:
    """Ask the Storytellers to confirm each Final Death that a wound here would have brought."""
    context = request.context
    dying = {
        report.character: report for report in context.reports if awaits_confirmation(report.event)
    }
    questions = [
        death_question(context.chronicle, key, report.name, private=report.is_private)
        for key, report in dying.items()
        if key
    ]
    request.outbox.replies += await _with_pings(request, questions)


def redraw_roll(request: Request, story: Iterable[Report]) -> Reply:
    """Return an edit that shows a roll's whole story in the message that was pressed."""
    message, context = request.interaction.message, request.context
    assert message is not None
    private = message.flags.ephemeral
    story = (report for report in story if report.is_private == private)
    embeds = embeds_of(request, story, context.reader if private else TABLE)
    shows = [report.event for report in context.reports if report.is_private == private]
    return Reply(embeds, private=private, replaces=True, shows=shows)


def embeds_of(request: Request, reports: Iterable[Report], reader: Reader) -> list[Embed]:
    """Return an embed for each report, showing as much as this reader may know."""
    art = request.screen.art
    embeds = []
    for report in reports:
        if seen := report.seen_by(reader):
            embeds.append(_embed(report, seen, art))
    return embeds


def _in_order(request: Request, last: Reply | None) -> list[Reply]:
    """Return the events in order and then the command's own reply, in few messages."""
    shown, earlier = (last.shows, last.follows) if last else ((), ())
    reports = [each for each in request.context.reports_off_boards() if not _is_among(each, shown)]
    parts = _event_replies(request, [each for each in reports if not _is_among(each, earlier)])
    first = _event_replies(request, [each for each in reports if _is_among(each, earlier)])
    panel, away = [], []
    if last and last.redraws:
        panel.append(last.redraws)
    if last and last.channel:
        away.append(last)
    elif last and (
        last.replaces or (last.alone and not last.at_foot)
    ):  # only the first response can edit a message
        first.append(last)
    elif last and (last.embeds or last.controls or last.content or last.file):
        parts.append(last)
    merged = _merged(first + parts)
    if merged and not merged[0].replaces:
        _put_a_private_one_first(merged)
    is_command = panel or request.outbox.panel_of or request.interaction.message is None
    if (
        is_command
        and merged
        and not merged[0].private
        and (whole := _full_events_for_storyteller(request))
    ):
        merged.insert(0, Reply(whole, private=True))
    return panel + merged + away + _for_other_channels(request)


def _merged(parts: Sequence[Reply]) -> list[Reply]:
    """Join each run of replies that can share a message."""
    merged: list[Reply] = []
    for part in parts:
        can_merge = merged and not (merged[-1].replaces or merged[-1].alone or part.alone)
        if can_merge and merged[-1].private == part.private:
            merged[-1] = replace(part, embeds=merged[-1].embeds + part.embeds)
        else:
            merged.append(part)
    return merged


def _is_among(report: Report, events: Sequence[Event]) -> bool:
    return any(report.event is event for event in events)


def _event_replies(request: Request, reports: Sequence[Report]) -> list[Reply]:
    """Return a reply for each of these reports that the actor may see."""
    context, art = request.context, request.screen.art
    news = []
    for report in _with_night_in_waking(reports):
        if seen := report.seen_by(TABLE):
            news.append(Reply([_embed(report, seen, art)]))
        elif seen := report.seen_by(context.reader):
            news.append(Reply([_embed(report, seen, art)], private=True))
    return news


def _with_night_in_waking(reports: Sequence[Report]) -> list[Report]:
    """Tell what ended with a character's night on the card of their waking, if one follows."""
    merged: list[Report] = []
    for report in reports:
        if _is_note(report, "awake"):
            for ended in [each for each in merged if _is_note(each, "night_ends")]:
                if (ended.character, ended.whose) == (report.character, report.whose):
                    merged.remove(ended)
                    changes = (*ended.event.changes, *report.event.changes)
                    report = report._replace(event=report.event.but(changes=changes))
        merged.append(report)
    return merged


def _is_note(report: Report, key: str) -> bool:
    return isinstance(report.event, Note) and report.event.id == key


def _put_a_private_one_first(replies: list[Reply]) -> None:
    """Move the first private reply to the front.

    Anyone can open the command behind a public first answer, and read its options.
    """
    for at, reply in enumerate(replies):
        if reply.private:
            replies.insert(0, replies.pop(at))
            return


def _for_other_channels(request: Request) -> list[Reply]:
    """Return a reply for each other channel that has news, in its own chronicle's language."""
    replies = []
    for there in request.context.elsewhere:
        with speaking(language_of(there.chronicle)):
            if embeds := embeds_of(request, there.reports_off_boards(), TABLE):
                replies.append(Reply(embeds, channel=there.channel))
    return replies


async def _with_pings(request: Request, replies: list[Reply]) -> list[Reply]:
    """Return the replies, pinging only the users who want pings.

    An edit pings nobody, so a short message is added after it to do that.
    """
    to_send = []
    for reply in replies:
        to_send.append(reply)
        if not reply.pings:
            continue
        users = await pings.willing(request.context, reply.pings)
        pressed = request.interaction.message
        if users and reply.replaces and pressed:
            line = say("This is waiting for you: {link}", link=pressed.jump_url)
            to_send.append(Reply(content=line, pings=users))
        reply.pings = () if reply.replaces else users
    return to_send


def _embed(report: Report, seen: Event, art: DiceArt) -> Embed:
    notes = []
    if report.whose.secret is not None:
        notes.append(say("Secret"))
    if report.storyteller:
        notes.append(say("Done by {user}", user=report.storyteller))
    return event_embed(seen, report.name, art, " · ".join(notes))


def _full_events_for_storyteller(request: Request) -> list[Embed]:
    """Return in full, for a Storyteller, each event that the table sees only in part."""
    if not request.context.is_storyteller:
        return []
    in_part = [
        report
        for report in request.context.reports_off_boards()
        if report.seen_by(TABLE) not in (report.event, None)
    ]
    return embeds_of(request, in_part, request.context.reader) if in_part else []
