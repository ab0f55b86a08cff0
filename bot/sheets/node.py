"""Looking into JSON of unknown shape. What is missing is unknown, never zero."""

import re
from collections.abc import Iterator
from typing import Any

from rules.refusals import Mistake
from rules.text import quoted, tidy

MOST_ITEMS = 2000
_WHOLE = re.compile(r"[+-]?\d{1,7}(?:\.0*)?")


class Node:
    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, path: str) -> "Node":
        """`node["a.b"]` is an empty node if either step is missing."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value, f"{self.path}.{path}".lstrip("."))

    def __iter__(self) -> Iterator["Node"]:
        for _, node in self.items():
            yield node

    def items(self) -> list[tuple[str, "Node"]]:
        if not isinstance(self.value, dict | list):
            return []
        if len(self.value) > MOST_ITEMS:
            raise Mistake(f"{quoted(self.path)} in that file has over {MOST_ITEMS} entries.")
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [(tidy(str(key)), Node(value, f"{self.path}.{key}")) for key, value in pairs]

    @property
    def text(self) -> str:
        return tidy(str(self.value)) if isinstance(self.value, str | int | float) else ""

    @property
    def number(self) -> int | None:
        text = str(self.value).strip()
        if self.value is None or not text:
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
