"""A share of a board that may be private, and so may show a secret roll."""

from bot.books.books import Books
from bot.books.together import shares
from rules.together.share import Share


async def roll(books: Books, share: Share) -> Share:
    return _with_secrets(books, await shares.roll(books, share))


async def follow_up(books: Books, share: Share, choice: str, dice: tuple[int, ...]) -> Share:
    return _with_secrets(books, await shares.follow_up(books, share, choice, dice))


def _with_secrets(books: Books, share: Share) -> Share:
    return share.after(
        told.event for told in books.told if told.character == share.character and told.is_private
    )
