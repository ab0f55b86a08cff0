"""Autocomplete. It offers only what the command would let this user use."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from bot import roster
from bot.table import Table
from rules.basics.names import Names, names_of
from rules.basics.refusals import Mistake
from rules.core.character import Character
from rules.editions import EDITIONS
from rules.reading.pool_text import complete_pool, read_pool


async def subject(table: Table) -> Character:
    """The character that the half-typed command is about."""
    return await roster.find_or_stand_in(table, table.interaction.namespace.character)


async def characters(table: Table, typed: str) -> Iterable[str]:
    seats = sorted(await roster.playable(table), key=lambda seat: seat.player != table.user)
    return names_of(*roster.labelled(seats)).suggest(typed)


async def retired(table: Table, typed: str) -> Iterable[str]:
    return Names(seat.name for seat in await roster.playable(table, retired=True)).suggest(typed)


async def pool(table: Table, typed: str) -> Iterable[str]:
    """What is typed comes first if it reads, since Enter takes the first choice."""
    character = await subject(table)
    as_typed = []
    with suppress(Mistake):
        read_pool(typed, character)
        as_typed.append(typed.strip())
    return [*as_typed, *(complete_pool(typed, character) if table.here else ())]


async def pool_or_power(table: Table, typed: str) -> Iterable[str]:
    return [*await pool(table, typed), *known_powers(await subject(table)).suggest(typed)]


def known_powers(character: Character) -> Names:
    powers = EDITIONS[character.edition].vocabulary.get("known power")
    return Names(powers(character) if powers else ())


def word(kind: str, *common: str) -> Callable[[Table, str], Awaitable[Iterable[str]]]:
    """One of the edition's own lists of words, after any that every edition has."""

    async def suggester(table: Table, typed: str) -> Iterable[str]:
        words = table.edition.vocabulary.get(kind)
        return Names([*common, *(words(await subject(table)) if words else ())]).suggest(typed)

    return suggester


async def disciplines(table: Table, typed: str) -> Iterable[str]:
    return Names((await subject(table)).TRAITS.of_sort("discipline")).suggest(typed)


async def clans(table: Table, typed: str) -> Iterable[str]:
    return roster.stand_in(table).CLANS.names.suggest(typed)
