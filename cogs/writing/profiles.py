"""A character's public face."""

from collections.abc import Iterable

import discord
from discord.app_commands import Transform
from discord.ext import commands

from bot.books import roster
from bot.books.books import Books
from bot.books.writing import headers, portraits
from bot.gateway.request import Request
from bot.gateway.sending.courier import DELIVERY_ERRORS
from bot.gateway.sending.pictures import pictured
from bot.gateway.slash import slash
from bot.gateway.typed.options import WORD_LENGTH, Suggested, Who
from bot.store.tables import characters
from bot.store.tables.characters import Seat
from bot.views import posts
from bot.views.replies import Reply
from rules.basics.language import phrase, say
from rules.basics.names import names_of
from rules.basics.refusals import Mistake


async def _known(books: Books) -> dict[str, Seat]:
    """Those in play whom the actor may know of."""
    seats = [
        seat
        for seat in await characters.seats(books.tx, books.chronicle.id)
        if not seat.retired
        if seat.player or books.is_storyteller or await _is_known(books, seat.id)
    ]
    return roster.labelled(seats)


async def _is_known(books: Books, key: int) -> bool:
    held = await characters.get(books.tx, key)
    return held is not None and await headers.is_known(books, held.character)


async def _suggest_known(request: Request, typed: str) -> Iterable[str]:
    books = request.books
    if not (books.is_storyteller or await roster.current(books)):
        return []
    return names_of(*await _known(books)).suggest(typed)


async def _download(image: discord.Attachment | None = None, **_: object) -> bytes | None:
    if image is None:
        return None
    portraits.require_size(image.size)
    try:
        return await image.read()
    except DELIVERY_ERRORS:
        raise Mistake(say("Discord would not hand over that file. Upload it again.")) from None


Anyone = Transform[str, Suggested(WORD_LENGTH, _suggest_known)]


class Profiles(commands.Cog):
    @slash("profile")
    async def profile(self, request: Request, character: Anyone | None = None) -> Reply:
        """Show a character's portrait, description and history.

        Args:
            character: Anyone's, if not your current character
        """
        books = request.books
        if character:
            known = await _known(books)
            unknown = phrase("There is no character called {typed:quoted}.")
            way_out = phrase("An NPC has a profile once it has acted or posted.")
            seat = known[names_of(*known).find(character, unknown, way_out)]
            shown = await roster.anyone(books, seat.id)
        else:
            shown = await roster.find(books, None)
        reply = Reply([posts.profile_card(shown)], private=not await headers.is_known(books, shown))
        return await pictured(request, reply, shown)

    @slash("portrait", prepare=_download)
    async def portrait(
        self,
        request: Request,
        image: discord.Attachment | None = None,
        remove: bool = False,
        character: Who | None = None,
    ) -> Reply:
        """Upload the picture for your character's posts and profile.

        Args:
            image: PNG, JPEG, GIF or WebP, up to 500 KB
            remove: Delete the one that was uploaded
        """
        books = request.books
        sitter = await roster.find(books, character, retired=None if remove else False)
        if remove == (image is not None):
            raise Mistake(say("Give either an `image` or `remove: True`."))
        if remove:
            await portraits.remove(books, sitter)
        else:
            await portraits.keep(books, sitter, request.prepared)
        done = say("The portrait is removed.") if remove else say("The portrait is saved.")
        reply = Reply([posts.profile_card(sitter)], private=True, content=done)
        return await pictured(request, reply, sitter)
