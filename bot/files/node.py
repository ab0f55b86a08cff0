"""Looking into JSON of unknown shape. What is missing is unknown, never zero."""

import re
from collections.abc import Iterator
from typing import Any

from rules.basics import limits
from rules.basics.language import quoted
from rules.basics.refusals import Mistake
from rules.basics.tidying import tidy
from rules.sheet.upkeep import paragraphs

MOST_ENTRIES = 1000
_WHOLE = re.compile(r"[+-]?\d{1,7}(?:\.0*)?")


class Allowance:
    """How much of something one file may hold, counted before the work is done."""

    def __init__(self, most: int, what: str) -> None:
        self.most, self.what, self.left = most, what, most

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Mistake(
                f"That character has over {self.most:,} {self.what}. Remove what it does not "
                "need, and export it again."
            )


class Node:
    def __init__(self, value: Any, path: str = "", entries: Allowance | None = None) -> None:
        self.value, self.path = value, path
        self._entries = entries or Allowance(MOST_ENTRIES, "traits, items and other entries")

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, path: str) -> "Node":
        """`node["a.b"]` is an empty node if either step is missing."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."), self._entries)

    def __iter__(self) -> Iterator["Node"]:
        for _, node in self.items():
            yield node

    def items(self) -> list[tuple[str, "Node"]]:
        if not isinstance(self.value, dict | list):
            return []
        self._entries.spend(len(self.value))
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        named = ((_line(key), value) for key, value in pairs)
        return [(key, Node(value, f"{self.path}.{key}", self._entries)) for key, value in named]

    @property
    def text(self) -> str:
        return _line(self.value) if isinstance(self.value, str | int | float) else ""

    @property
    def prose(self) -> str:
        if not isinstance(self.value, str):
            return self.text
        return paragraphs(self.value[: limits.STORY_LENGTH * 2])

    @property
    def number(self) -> int | None:
        text = "a list" if isinstance(self.value, dict | list) else self.text
        if not text:
            return None
        if not _WHOLE.fullmatch(text):
            raise Mistake(
                f"{quoted(self.path)} in that file is {quoted(text)}, where a whole number "
                "belongs. Export the character again."
            )
        return int(float(text))

    @property
    def is_false(self) -> bool:
        return self.text.casefold() in ("false", "0")


def _line(value: object) -> str:
    """Cut a little beyond the longest line that a sheet keeps, so that its excess still shows."""
    return tidy(str(value)[: limits.NOTE_LENGTH + limits.NAME_LENGTH])
