"""A conflict's board, which both the clock and `/conflict` show."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.books.books import Books
from bot.books.clock.nights import NewTurn
from bot.views import addresses
from bot.views.fitting import first_that_fits
from bot.views.replies import Button, Controls, Menu, Reply, Screen
from bot.views.sheet import tally_text
from bot.views.style import card, escape
from rules.basics.language import name_of, say
from rules.core.character import Character
from rules.core.events import Event
from rules.core.parts import Place
from rules.table import clock

MOST_IN_ORDER = 40


def conflict_board(
    books: Books, screen: Screen, present: list[Character], shows: Sequence[Event] = ()
) -> Reply:
    conflict = books.chronicle.conflicts[books.channel]
    fighters = [character for character in present if clock.fights_in(character, books.channel)]
    next_turn = addresses.ConflictTurn(conflict.turn, conflict.id)
    buttons = [
        Button(say("Refresh"), addresses.ConflictShow()),
        Button(say("Next turn"), next_turn),
    ]
    controls: Controls = [
        [Button(say("Join"), addresses.ConflictJoin(), ButtonStyle.primary), *buttons]
    ]
    if stances := [(stance, name_of(stance)) for stance in books.edition.stances]:
        controls = [Menu(say("Join"), addresses.ConflictJoin(), stances), buttons]
    order = say(books.edition.conflict_order)
    drawings = (
        _embed(conflict.turn, fighters, order, most) for most in range(MOST_IN_ORDER, 0, -1)
    )
    return Reply([first_that_fits(drawings, screen.plain_text)], controls=controls, shows=shows)


def turn_board(books: Books, screen: Screen, turn: NewTurn | None) -> Reply | None:
    """Outside a conflict a new turn needs no board."""
    return conflict_board(books, screen, turn.present, [turn.announcement]) if turn else None


def _embed(turn: int, fighters: Sequence[Character], order: str, most: int) -> Embed:
    def rank(character: Character) -> tuple[bool, tuple[int, ...]]:
        place = character.standing.conflict
        return (True, place.rank) if place and place.rank else (False, ())

    lines = []
    for number, each in enumerate(sorted(fighters, key=rank, reverse=True)[:most], 1):
        place = _place_text(each.standing.conflict)
        seen = each.now.turn.in_public
        spent = tally_text(each, seen) if seen.used and not each.is_npc else ""
        lines.append(
            f"{number}. **{escape(each.name)}** · {' · '.join(filter(None, (place, spent)))}"
        )
    if len(fighters) > most:
        lines.append(say("And {count} more.", count=len(fighters) - most))
    embed = card(
        say("Conflict: turn {turn}", turn=turn), lines or [say("Nobody has joined yet.")], "blood"
    )
    return embed.set_footer(text=order)


def _place_text(place: Place | None) -> str:
    if place is None or not place.rank:
        return say("has not joined")
    if place.stance:
        return say("{stance:lower}", stance=place.stance)
    return say("initiative {total}", total=place.rank[0])
