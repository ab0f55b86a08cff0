"""The options for NPCs and gear, with their autocomplete."""

from collections.abc import Iterable, Sequence

from discord.app_commands import Transform

from bot.books import roster
from bot.gateway.options import WORD_LENGTH, Suggested
from bot.gateway.request import Request
from bot.store.tables.characters import Seat
from rules.basics.names import names_of
from rules.sheet.antagonists import STOCK


def _with_groups(seats: Sequence[Seat], typed: str) -> list[str]:
    groups = (roster.group_of(seat.name) for seat in seats if seat.player is None)
    return names_of(*filter(None, groups), *roster.labelled(seats)).suggest(typed)


async def _npcs(request: Request, typed: str) -> Iterable[str]:
    seats = await roster.playable(request.books)
    return _with_groups([seat for seat in reversed(seats) if seat.player is None], typed)


async def _stock(_: Request, typed: str) -> Iterable[str]:
    return STOCK.suggest(typed)


NpcOrGroup = Transform[str, Suggested(WORD_LENGTH, _npcs)]
Stock = Transform[str, Suggested(WORD_LENGTH, _stock)]
