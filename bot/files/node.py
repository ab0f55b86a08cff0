"""Safe access to JSON of unknown shape. A missing value is read as unknown, never as zero."""

import re
from collections.abc import Iterator
from typing import Any

from rules.shared.story import paragraphs
from rules.text import limits
from rules.text.language import phrase, say
from rules.text.refusals import Mistake
from rules.text.tidying import tidy

MOST_ENTRIES = 1000
_TOO_MANY_ENTRIES = phrase("That character has over {most} traits, items and other entries.")
_WHOLE = re.compile(r"[+-]?\d{1,7}(?:\.0*)?")


class SizeBudget:
    """A limit on how much of something one file may hold, checked before the work is done.

    `too_much` is the refusal, as a phrase with the blank `most`.
    """

    def __init__(self, most: int, too_much: str) -> None:
        self.most = most
        self.too_much = too_much
        self.left = most

    def spend(self, amount: int) -> None:
        """Count an amount against the limit, and refuse the file once it is over."""
        self.left -= amount
        if self.left < 0:
            way_out = say("Remove what it does not need, and export it again.")
            raise Mistake(say(self.too_much, most=self.most), way_out)


class Node:
    """A JSON value with its path in the file. It is false only if the value is missing or null."""

    def __init__(self, value: Any, path: str = "", entries: SizeBudget | None = None) -> None:
        self.value = value
        self.path = path
        self._entries = entries or SizeBudget(MOST_ENTRIES, _TOO_MANY_ENTRIES)

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, path: str) -> "Node":
        """Return the node at a dotted path such as `"a.b"`, or an empty one if it is missing."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."), self._entries)

    def __iter__(self) -> Iterator["Node"]:
        for _, node in self.items():
            yield node

    def items(self) -> list[tuple[str, "Node"]]:
        """Return an object's keys, or a list's indexes, each with its node."""
        if not isinstance(self.value, dict | list):
            return []
        self._entries.spend(len(self.value))
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        named = ((_one_line(key), value) for key, value in pairs)
        return [(key, Node(value, f"{self.path}.{key}", self._entries)) for key, value in named]

    @property
    def text(self) -> str:
        """The value as one tidy line, which is empty unless it is a string or a number."""
        return _one_line(self.value) if isinstance(self.value, str | int | float) else ""

    @property
    def prose(self) -> str:
        """The value as text that retains its paragraphs."""
        if not isinstance(self.value, str):
            return self.text
        return paragraphs(self.value[: limits.STORY_LENGTH * 2])

    @property
    def is_number(self) -> bool:
        return _WHOLE.fullmatch(self.text) is not None

    @property
    def number(self) -> int | None:
        """The value as a whole number, or None if it is blank. Anything else is refused."""
        if isinstance(self.value, dict | list):
            wrong = phrase("{where:quoted} in that file is a list, where a whole number belongs.")
        elif not self.text:
            return None
        elif self.is_number:
            return int(float(self.text))
        else:
            wrong = phrase(
                "{where:quoted} in that file is {text:quoted}, where a whole number belongs."
            )
        way_out = say("Export the character again.")
        raise Mistake(say(wrong, where=self.path, text=self.text), way_out)

    @property
    def is_false(self) -> bool:
        """Whether the file says false or 0 here. A missing value is not false."""
        return self.text.casefold() in ("false", "0")


def _one_line(value: object) -> str:
    """Return a value as a tidy line of bounded length.

    The cut is a little beyond the longest line of a sheet, so that a draft can still tell that the
    text was too long.
    """
    return tidy(str(value)[: limits.NOTE_LENGTH + limits.NAME_LENGTH])
