"""Text as people type it, and the few turns of phrase that the rules share.

Everything the rules write is plain text in which `backticks` mark something to type. The bot
escapes the rest, so users' words only have to be free of backticks, which `tidy` sees to.
"""

import re
from collections.abc import Iterable, Sized
from functools import lru_cache
from unicodedata import normalize

from rules.basics.refusals import Mistake
from rules.basics.tidying import INVISIBLE

LONGEST_FOLDED = 200  # room for any name, with its accents and syllables taken apart

_PHONE_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—―−➖", "-")
    | dict.fromkeys("‘’ʼ`", "'")
    | dict.fromkeys("“”„", '"')
    | {"➕": "+", "、": ",", "\ufe0f": ""}
)
_NOT_A_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
# Normalising sorts a run of accents in quadratic time, so it is given a few words at a time.
_FEW_WORDS = re.compile(r".{1,200}(?:\s|\Z)|.{200}", re.DOTALL)
_STROKED_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"})


def straighten(text: str) -> str:
    """Syntax as a desktop keyboard would have typed it."""
    pieces = _FEW_WORDS.findall(INVISIBLE.sub("", text))
    return "".join(normalize("NFKC", piece) for piece in pieces).translate(_PHONE_PUNCTUATION)


def straightened(text: str, most: int, what: str) -> str:
    """Text that is safe to parse. Straightening can make eighteen characters of one."""
    straight = straighten(limited(text, most, what))
    if len(straight) > most:
        raise Mistake(
            f"{what} can be {most} characters long, and this has {len(straight)} once its "
            "symbols are spelt out."
        )
    return straight


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What is left of a name when case, accents, spacing and punctuation do not matter."""
    apart = normalize("NFKD", INVISIBLE.sub("", name)[:LONGEST_FOLDED])[:LONGEST_FOLDED]
    bare = apart.translate(_PHONE_PUNCTUATION).casefold().translate(_STROKED_LETTERS)
    return _NOT_A_LETTER_OR_DIGIT.sub("", bare) or bare.strip()


def limited(text: str, most: int, what: str) -> str:
    if len(text) > most:
        raise Mistake(f"{what} can be {most} characters long, and this has {len(text)}.")
    return text


def require_at_most(things: Sized, most: int, what: str) -> None:
    if len(things) > most:
        raise Mistake(f"The limit is {most} {what}. Remove one first.")


def capital(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return words[:1].upper() + words[1:]


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def bullets(lines: Iterable[str]) -> list[str]:
    return [f"• {line}" for line in lines]


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
