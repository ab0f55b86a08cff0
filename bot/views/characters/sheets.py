"""A sheet with its buttons, and the greeting of a new one."""

from collections.abc import Sequence
from functools import partial

from discord import Embed

from bot.books import rights
from bot.books.arrivals import Arrival
from bot.books.books import Books
from bot.views import addresses
from bot.views.pages import paged
from bot.views.replies import Button, Reply, Screen
from bot.views.sheet import sheet_embed
from bot.views.style import card, escape
from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import Import
from rules.core.character import Character


def own_sheet(
    books: Books, screen: Screen, character: Character, *after: Embed, part: int = 0
) -> Reply:
    embed = sheet_embed(character, books.scene(), partial(rights.may_know, books))
    reply = paged(screen, embed, partial(addresses.SheetPage, character.id, "own"), part)
    reply.embeds += after
    if not character.retired:
        reply.controls = [*reply.controls, [_edit_button(character)]]
    return reply


def shared_sheet(books: Books, screen: Screen, character: Character, part: int = 0) -> Reply:
    if character.is_npc:
        raise Mistake(say("An NPC's sheet stays hidden. Look at it without `share`."))
    embed = sheet_embed(character, books.scene(), lambda secret: secret is None)
    reply = paged(screen, embed, partial(addresses.SheetPage, character.id, "all"), part)
    reply.private = False
    return reply


def created(books: Books, screen: Screen, arrival: Arrival) -> Reply:
    remarks = [line for event in books.private_events() for line in event.text]
    return _greeting(books, screen, arrival, say("Character created"), remarks)


def imported(books: Books, screen: Screen, arrival: Arrival, action: Import) -> Reply:
    return _greeting(
        books, screen, arrival, say("Imported from {source}", source=action.source), action.remarks
    )


def _greeting(
    books: Books, screen: Screen, arrival: Arrival, title: str, remarks: Sequence[str]
) -> Reply:
    """A new character's sheet, and what to do next."""
    character = arrival.character
    lines = [*map(escape, remarks), _how_to_play(arrival), say("**Edit** fills in the sheet.")]
    reply = own_sheet(books, screen, character, card(title, lines, "good"))
    if not arrival.is_played:
        play = Button(say("Play"), addresses.Use(character.id))
        reply.controls = [*reply.controls[:-1], [_edit_button(character), play]]
    reply.shows = books.private_events()
    return reply


def _how_to_play(arrival: Arrival) -> str:
    character, is_played, former = arrival
    if is_played and former:
        return escape(
            say(
                "You are now playing {name}. `/character use` switches back to {former}.",
                name=character.name,
                former=former.name,
            )
        )
    if is_played:
        return say("Roll with `/roll dex + athletics`.")
    switch = say("Press **Play** to switch, or use the `character` option.")
    if former:
        return " ".join([say("You are still playing {name}.", name=escape(former.name)), switch])
    return switch


def _edit_button(character: Character) -> Button:
    return Button(say("Edit"), addresses.FormPanel(character.id))
