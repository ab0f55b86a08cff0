"""Uploaded portraits. The picture itself is kept, since Discord's link to an upload expires."""

import re
from base64 import b64decode, b64encode
from collections.abc import Collection
from typing import Any

from bot.books.books import Books
from bot.store.tables import records
from rules.basics.language import say
from rules.basics.refusals import Mistake
from rules.core.character import Character

MOST_KB = 500
MOST_IN_A_CHRONICLE = 200
_BEGINNINGS = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8[79]a",
    "webp": rb"RIFF....WEBP",
}


class Portrait(records.Record):
    """Kept under the character's id."""

    SORT = "portrait"
    format: str
    base64: str

    @property
    def picture(self) -> bytes:
        return b64decode(self.base64)

    def exported(self) -> dict[str, Any]:
        """A city's pictures would not fit in one upload, so only its player's export has it."""
        return self.model_dump(mode="json", exclude={"base64"})

    def exported_to(self, user: int, theirs: Collection[int]) -> dict[str, Any]:
        return self.model_dump(mode="json") if self.character in theirs else self.exported()


def require_size(size: int) -> None:
    if size > MOST_KB * 1024:
        raise Mistake(
            say(
                "A portrait can be {most} KB. It is shown small, so crop it or shrink it to about "
                "400 pixels wide.",
                most=MOST_KB,
            )
        )


async def keep(books: Books, character: Character, picture: bytes) -> None:
    formats = (name for name, start in _BEGINNINGS.items() if re.match(start, picture, re.DOTALL))
    if (found := next(formats, None)) is None:
        raise Mistake(say("A portrait is a PNG, JPEG, GIF or WebP picture. Upload one of those."))
    others = await records.ids(books.tx, books.chronicle.id, Portrait) - {character.id}
    if len(others) >= MOST_IN_A_CHRONICLE:
        raise Mistake(
            say(
                "A chronicle keeps {most} portraits at most. Remove one, or put a portrait link on "
                "the sheet.",
                most=MOST_IN_A_CHRONICLE,
            )
        )
    encoded = b64encode(picture).decode()
    portrait = Portrait(id=character.id, character=character.id, format=found, base64=encoded)
    records.save(books.tx, books.chronicle.id, portrait)


async def of(books: Books, character: Character) -> Portrait | None:
    return await records.get(books.tx, books.chronicle.id, Portrait, character.id)


async def remove(books: Books, character: Character) -> None:
    portrait = await of(books, character)
    if portrait is None:
        raise Mistake(say("{name} has no uploaded portrait.", name=character.name))
    records.delete(books.tx, books.chronicle.id, portrait)
