"""The editions, by name."""

from typing import Annotated, Any

from pydantic import Field

from rules.core.chronicle import EditionName
from rules.core.edition import Edition
from rules.reading.pool_text import has_at_sign
from rules.v5.edition import V5
from rules.v5.sheet.character import V5Character
from rules.v20.character import V20Character
from rules.v20.edition import V20

EDITIONS: dict[EditionName, Edition[Any]] = {"v5": V5, "v20": V20}

AnyCharacter = Annotated[V5Character | V20Character, Field(discriminator="edition")]


def edition_of_numbers(pool: str) -> EditionName:
    """With no chronicle to say, `7@6` is V20 and any other pool is V5."""
    return "v20" if has_at_sign(pool) else "v5"
