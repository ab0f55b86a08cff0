"""Forgetting a user, in every chronicle."""

from bot.books.books import Books
from bot.store import erasure
from bot.store.tables import chronicles


async def run_alone(books: Books) -> list[str]:
    """The names of the chronicles that have no other Storyteller."""
    return [
        chronicle.name
        for chronicle in await chronicles.run_by(books.tx, books.actor.id)
        if chronicle.storytellers == {books.actor.id} and not chronicle.storyteller_roles
    ]


async def forget(books: Books) -> None:
    user = books.actor.id
    for chronicle in await chronicles.run_by(books.tx, user):
        chronicles.save(books.tx, chronicle.but(storytellers=chronicle.storytellers - {user}))
    erasure.erase_user(books.tx, user)
    books.here = None  # it may have changed just now, and nothing more is to be written to it
