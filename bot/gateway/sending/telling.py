"""Who sees what: turning what the books were told into replies and the log's posts."""

from collections.abc import Iterable

from discord import Embed

from bot.books.told import Told
from bot.books.writing import pings
from bot.gateway.request import Request
from bot.views.events import event_embed
from bot.views.replies import Reply
from rules.basics.language import say
from rules.core.audience import LOG, TABLE, Reader


def replies(request: Request, last: Reply | None) -> list[Reply]:
    """The events in order and then the command's own reply, in as few messages as may be."""
    books = request.books
    shown = {id(event) for event in last.shows} if last else set()
    news = [told for told in books.told if id(told.event) not in shown]
    panel = [last.redraws] if last and last.redraws else []
    is_command = bool(panel) or request.interaction.message is None
    merged: list[Reply] = []
    parts = [
        Reply(embeds, private=told.is_private)
        for told in news
        if (embeds := embeds_of(request, [told], books.reader if told.is_private else TABLE))
    ]
    away = [last] if last and last.channel else []
    last = None if away else last
    if last and (last.replaces or last.alone):  # only the first response can edit a message
        merged.append(last)
    elif last and (last.embeds or last.controls or last.content or last.file):
        parts.append(last)
    for part in parts:
        is_shared = merged and not (merged[-1].replaces or merged[-1].alone)
        if is_shared and merged[-1].private == part.private:
            part.embeds = merged.pop().embeds + part.embeds
        merged.append(part)
    # Anyone can open the command behind a public first answer, and read its options.
    private = next((at for at, reply in enumerate(merged) if reply.private), 0)
    if private and not merged[0].replaces:
        merged.insert(0, merged.pop(private))
    if is_command and merged and not merged[0].private and (whole := _behind_the_screen(request)):
        merged.insert(0, Reply(whole, private=True))
    return panel + merged + away + _afield(request)


def _afield(request: Request) -> list[Reply]:
    return [
        Reply(embeds, channel=there.channel)
        for there in request.books.afield
        if (embeds := embeds_of(request, there.told, TABLE))
    ]


async def with_pings(request: Request, replies: list[Reply]) -> list[Reply]:
    """Only for those who want them. An edit pings nobody, so a line under it does."""
    told = []
    for reply in replies:
        told.append(reply)
        if not reply.pings:
            continue
        users = await pings.willing(request.books, reply.pings)
        pressed = request.interaction.message
        if users and reply.replaces and pressed:
            line = say("This is waiting for you: {link}", link=pressed.jump_url)
            told.append(Reply(content=line, pings=users))
        reply.pings = () if reply.replaces else users
    return told


def redrawn(request: Request, story: Iterable[Told]) -> Reply:
    """The pressed roll's own message with its whole story, so that this stays in one place."""
    message, books = request.interaction.message, request.books
    assert message is not None
    private = message.flags.ephemeral
    story = (told for told in story if told.is_private == private)
    embeds = embeds_of(request, story, books.reader if private else TABLE)
    shows = [told.event for told in books.told if told.is_private == private]
    return Reply(embeds, private=private, replaces=True, shows=shows)


def for_the_log(request: Request) -> list[Embed]:
    everywhere = (*request.books.afield, request.books)
    return embeds_of(request, (told for books in everywhere for told in books.told), LOG)


def embeds_of(request: Request, news: Iterable[Told], reader: Reader) -> list[Embed]:
    """As much of each as that reader may know."""
    return [
        event_embed(seen, told.name, request.screen.art, _footnote(told))
        for told in news
        if (seen := told.seen_by(reader))
    ]


def _footnote(told: Told) -> str:
    notes = []
    if told.whose.secret is not None:
        notes.append(say("Secret"))
    if told.storyteller:
        notes.append(say("Done by {user} as Storyteller", user=told.storyteller))
    return " · ".join(notes)


def _behind_the_screen(request: Request) -> list[Embed]:
    """For a Storyteller's command: in full, each event that the table sees only in part."""
    if not request.books.is_storyteller:
        return []
    in_part = [told for told in request.books.told if told.seen_by(TABLE) not in (None, told.event)]
    return embeds_of(request, in_part, request.books.reader) if in_part else []
