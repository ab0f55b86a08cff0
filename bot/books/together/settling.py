"""Dice that have fallen stand. What ends an attack or a contest keeps them for everyone first."""

from collections.abc import Awaitable, Callable, Collection
from typing import Any

from bot.books import roster
from bot.books.books import Books
from bot.books.together import attacks, contests, unsettled
from bot.store.tables import prompts
from rules.basics.refusals import Mistake, Refusal
from rules.core.character import Character
from rules.core.chronicles.chronicle import Unsettled
from rules.resolve import rehearse
from rules.sheet.upkeep import Retire
from rules.together.attack import Attack
from rules.together.contest import Contest

Way = Callable[[Books, int], Awaitable[Any]]


async def in_channels(books: Books, *channels: int) -> None:
    """Before their turn, scene or conflict ends."""
    await _settle(books, [each for each in books.chronicle.unsettled if each.channel in channels])


async def outside_conflicts(books: Books) -> None:
    """Before the night or the session ends, which a conflict outlasts."""
    await _settle(books, [each for each in books.chronicle.unsettled if not each.in_conflict])


async def for_risers(books: Books) -> None:
    """After a command that took someone into a night of their own. No more dice are rolled."""
    if books.risen and books.here:
        boards = [each for each in books.here.unsettled if not each.in_conflict]
        await _settle(books, await _of(books, boards, books.risen), attacks.cut_short)


async def before_retiring(books: Books, character: Character) -> Character:
    """The retired are out of any blow's reach. Returns them as they then are."""
    rehearse(Retire(), character, books.scene())
    boards = await _of(books, books.chronicle.unsettled, {character.id})
    await _settle(books, boards, attacks.cut_short)
    return await roster.anyone(books, character.id)


async def _of(books: Books, boards: Collection[Unsettled], keys: set[int]) -> list[Unsettled]:
    """Those where one of these characters has dice waiting."""
    tx, chronicle, theirs = books.tx, books.chronicle.id, []
    for board in boards:
        try:
            if board.sort == "attack":
                attack = await prompts.get(tx, chronicle, board.prompt, Attack)
                pairs = [each.pair for each in attack.exchanges if each.awaits_keep]
            else:
                pairs = [(await prompts.get(tx, chronicle, board.prompt, Contest)).pair]
        except Mistake:  # it has been erased
            continue
        if any(side.character in keys for pair in pairs for side in pair.sides):
            theirs.append(board)
    return theirs


async def _settle(
    books: Books, boards: list[Unsettled], for_attacks: Way = attacks.keep_all
) -> None:
    for board in boards:
        there = books.telling_in(board.channel)
        way: Way = for_attacks if board.sort == "attack" else contests.keep_all
        try:
            await way(there, board.prompt)
            books.settled.append(board)
        except Refusal:  # it has been erased, or one of its characters has
            there.attempt = None
        unsettled.remove(there, board.prompt)
        books.here = there.here
        await books.breathe()
