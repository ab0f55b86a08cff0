"""Who is pinged, and who has asked not to be."""

from collections.abc import Iterable

from bot.books.books import Books
from bot.store.tables import records

MOST_AT_ONCE = 50


class Unpinged(records.Record):
    """Kept under the id of a user who wants no pings from this chronicle."""

    SORT = "unpinged"


def choose(books: Books, *, wanted: bool) -> None:
    record = Unpinged(id=books.actor.id, user=books.actor.id)
    if wanted:
        records.delete(books.tx, books.chronicle.id, record)
    else:
        records.save(books.tx, books.chronicle.id, record)


async def willing(books: Books, users: Iterable[int]) -> list[int]:
    """Each once, and never the actor, who is looking already."""
    unpinged = await records.every(books.tx, books.chronicle.id, Unpinged)
    spared = {books.actor.id, *(record.id for record in unpinged)}
    return [user for user in dict.fromkeys(users) if user not in spared][:MOST_AT_ONCE]
