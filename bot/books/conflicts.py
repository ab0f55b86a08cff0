"""A conflict: an order to act in, and turns that only a Storyteller moves."""

from bot.books import nights, rights, roster
from bot.books.books import Books
from bot.books.nights import NewTurn
from bot.store import characters
from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.actions import JoinConflict, LeaveConflict, Stance
from rules.core.character import Character


async def start(books: Books) -> None:
    rights.require_storyteller(books, say("Only a Storyteller can start a conflict."))
    if books.scene().in_conflict:
        raise Mistake(
            say("A conflict is running here. See `/conflict show`, or `/conflict end` it.")
        )
    await nights.pass_time(books, "turn")
    books.amend(
        conflicts=books.chronicle.conflicts | {books.channel: 1},
        conflict_ids=books.chronicle.conflict_ids | {books.channel: books.occasion},
    )
    books.announce(
        "A conflict begins", "Whoever acts here is bound by its turns.", tone="blood", kind="clock"
    )


async def end(books: Books, everywhere: bool = False) -> None:
    rights.require_storyteller(books, say("Only a Storyteller can end a conflict."))
    ending = [c for c in books.chronicle.conflicts if everywhere or c == books.channel]
    if not ending:
        raise Mistake(say("No conflict is running here. `everywhere: True` ends those elsewhere."))
    near = 0 if everywhere else books.channel
    async for each in characters.each_in(books.tx, books.chronicle.id, near):
        if each.conflict and each.conflict.channel in ending:
            books.act(each, LeaveConflict(), summed_up=True)
        await books.breathe()
    nights.forget_conflicts(books, *ending)
    books.announce("The conflict is over", "Turns are each character's own again.", kind="clock")


async def end_turn(books: Books, turn: int, conflict: int) -> NewTurn | None:
    """End that very turn, and no later one."""
    rights.require_storyteller(books, say("Only a Storyteller can move a conflict's turn."))
    if books.chronicle.conflict_in(books.channel) != conflict:
        raise Mistake(say("That conflict is over, and its buttons have expired."))
    if books.chronicle.conflicts.get(books.channel) != turn:
        raise Mistake(say("That turn is over. `/conflict show` has the present one."))
    return await nights.end_turn(books)


async def join(books: Books, character: str | None, stance: Stance | None) -> list[Character]:
    others = await present(books)
    joined = books.act(await roster.find(books, character), JoinConflict(stance=stance))
    return [*(each for each in others if each.id != joined.id), joined]


async def present(books: Books) -> list[Character]:
    if not books.scene().in_conflict:
        raise Mistake(say("No conflict is running here. A Storyteller can `/conflict start` one."))
    return [each async for each in characters.each_in(books.tx, books.chronicle.id, books.channel)]
