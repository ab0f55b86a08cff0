"""The limits on merits, flaws, convictions and touchstones, wherever they are read from."""

from collections.abc import Sized

from rules.basics import limits
from rules.basics.language import phrase
from rules.basics.text import limited, require_at_most

_TOO_MANY = {
    "merits": phrase("The limit is {most} lines of merits. Remove one first."),
    "flaws": phrase("The limit is {most} lines of flaws. Remove one first."),
    "convictions": phrase("The limit is {most} lines of convictions. Remove one first."),
    "touchstones": phrase("The limit is {most} lines of touchstones. Remove one first."),
}
_TOO_LONG = {
    "merits": phrase("A line of merits can be {most} characters long, and this has {count}."),
    "flaws": phrase("A line of flaws can be {most} characters long, and this has {count}."),
    "convictions": phrase(
        "A line of convictions can be {most} characters long, and this has {count}."
    ),
    "touchstones": phrase(
        "A line of touchstones can be {most} characters long, and this has {count}."
    ),
}


def require_few_lines(part: str, lines: Sized) -> None:
    require_at_most(lines, limits.STORY_LINES, _TOO_MANY[part])


def story_lines(part: str, lines: list[str]) -> list[str]:
    require_few_lines(part, lines)
    return [limited(line, limits.NOTE_LENGTH, _TOO_LONG[part]) for line in lines]
