"""Who sees what: turning what the books were told into replies and the log's posts."""

from discord import Embed

from bot.books import rights
from bot.books.books import Told
from bot.gateway.request import Request
from bot.views import fitting
from bot.views.events import Sight, event_embed
from bot.views.replies import Reply
from rules.basics.language import say
from rules.core.audience import Reader, as_seen


def replies(request: Request, last: Reply | None) -> list[Reply]:
    """The events in order and then the command's own reply, in as few messages as may be."""
    books = request.books
    shown = {id(event) for event in last.shows} if last else set()
    news = [told for told in books.told if id(told.event) not in shown]
    merged: list[Reply] = []
    parts = [
        Reply([embed_of(request, told)], private=_is_private(told))
        for told in news
        if rights.may_know(books, told.secret)
    ]
    if last and last.replaces:  # only the first response can edit a message
        merged.append(last)
    elif last and (last.embeds or last.controls or last.content or last.file):
        parts.append(last)
    for part in parts:
        if merged and merged[-1].private == part.private and not merged[-1].replaces:
            part.embeds = merged.pop().embeds + part.embeds
        merged.append(part)
    # Anyone can open the command behind a public first answer, and read its options.
    if len(merged) > 1 and not merged[0].replaces and not merged[0].private:
        merged[:2] = merged[1], merged[0]
    if merged and not merged[0].private and (whole := _behind_the_screen(request, news)):
        merged.insert(0, Reply(whole, private=True))
    return merged


def retold(request: Request) -> Reply:
    """The pressed roll's own message with the news added, so that its story stays in one place."""
    message, books = request.interaction.message, request.books
    assert message is not None
    earlier = message.embeds or fitting.from_text(message.content)
    if books.action_rolls():
        earlier = earlier[:-1]  # the reroll shows the first dice itself
    embeds = [*earlier, *(embed_of(request, told) for told in books.told)]
    shows = [told.event for told in books.told]
    return Reply(embeds, private=message.flags.ephemeral, replaces=True, shows=shows)


def private_embeds(request: Request) -> list[Embed]:
    return [embed_of(request, told) for told in request.books.told if told.event.private]


def for_the_log(request: Request) -> list[Embed]:
    """No secrets. A private change is noted, and its details are left to `/ledger`."""
    embeds = []
    for told in request.books.told:
        event, character, secret, logged = told
        if not logged or secret is not None or (event.private and character and character.is_npc):
            continue
        if event.private:
            event = event.but(text=(), workings=(), shifts=(), private=False)
        embeds.append(embed_of(request, told._replace(event=event)))
    return embeds


def embed_of(request: Request, told: Told) -> Embed:
    books, character = request.books, told.character
    reader = Reader(storyteller=_is_private(told) and books.is_storyteller)
    if character is None:
        return event_embed(told.event, "", Sight(request.screen.art, reader))
    notes = []
    if told.secret is not None:
        notes.append(say("Secret"))
    if character.player not in (None, books.actor.id) and books.is_storyteller:
        notes.append(say("Done by {user} as Storyteller", user=books.actor.name))
    sight = Sight(request.screen.art, reader, of_npc=character.is_npc)
    return event_embed(told.event, character.name or books.actor.name, sight, " · ".join(notes))


def _behind_the_screen(request: Request, news: list[Told]) -> list[Embed]:
    """For a Storyteller's command: in full, each event that the table sees only in part."""
    if request.interaction.message or not request.books.is_storyteller:
        return []
    return [
        embed_of(request, told._replace(event=told.event.but(private=True)))
        for told in news
        if told.character
        and as_seen(told.event, Reader(), of_npc=told.character.is_npc) != told.event
    ]


def _is_private(told: Told) -> bool:
    return told.event.private or told.secret is not None
