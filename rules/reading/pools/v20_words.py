"""The words that only a V20 pool has: `2 auto`, `split 2`, `no botch` and `extra action`.

None is matched by its beginning, so `au` is still Auspex.
"""

import re
from typing import Any

from rules.basics import limits
from rules.basics.language import phrase, say
from rules.basics.names import Names
from rules.basics.refusals import Mistake
from rules.core.character import Character
from rules.core.pool import MOST_ACTIONS

_SUGGESTED = ("1 auto", "2 auto", "3 auto", "split 2", "split 3", "no botch", "extra action")
_HOW_TO_WRITE = {
    "auto": phrase("Put the number of automatic successes first, as in `str + brawl + 2 auto`."),
    "split": phrase("Write `split 2` for two even actions, or `split 4/2` for the dice of each."),
}


def has_v20_words(shape: type[Character]) -> bool:
    """They go with Willpower's success, which is declared in the same way."""
    return "wp" in shape.POOL_WORDS


def suggested(begun: str, shape: type[Character]) -> list[str]:
    begun = begun.strip().casefold()
    if not (begun and has_v20_words(shape)):
        return []
    return [word for word in _SUGGESTED if word.lstrip("123 ").startswith(begun)]


def read_v20_word(
    token: re.Match[str], shape: type[Character], names: Names, fields: dict[str, Any]
) -> None:
    """Puts what the word asks for among a pool's fields."""
    word = token["v20"]
    if not has_v20_words(shape):
        raise Mistake(say("{word:quoted} belongs to V20. Leave it out.", word=word))
    if token["sign"] == "-":
        reason = phrase("`{word}` can only be added. Write `+ {word}`, or leave it out.")
        raise Mistake(say(reason, word=word))
    if token["split"] and names.exact("split"):
        reason = phrase(
            "This sheet has its own `split`, so {text:quoted} is unclear. Rename that, or give a "
            "difficulty with `vs`."
        )
        raise Mistake(say(reason, text=word))
    if token["auto"]:
        fields["automatic"] = automatic(fields.get("automatic", 0) + int(token["auto"]))
    elif token["split"]:
        fields["split"] = _split(token["split"])
    elif token["no_botch"]:
        fields["no_botch"] = True
    else:
        fields["extra_action"] = True


def require_its_number(typed: str, shape: type[Character], names: Names) -> None:
    """`auto` and `split` need one, unless they begin a name on the sheet."""
    way_out = _HOW_TO_WRITE.get(typed.casefold())
    if way_out and has_v20_words(shape) and not names.matches(typed):
        raise Mistake(say(way_out))


def automatic(successes: int) -> int:
    if successes > limits.DICE:
        raise Mistake(say("A roll has {most} automatic successes at most.", most=limits.DICE))
    return successes


def _split(typed: str) -> tuple[int, ...]:
    numbers = tuple(map(int, typed.split("/")))
    actions = len(numbers) if len(numbers) > 1 else numbers[0]
    if not 2 <= actions <= MOST_ACTIONS or not all(0 < n <= limits.DICE for n in numbers):
        reason = phrase("A pool splits into 2 to {most} actions, each with 1 to {dice} dice.")
        raise Mistake(say(reason, most=MOST_ACTIONS, dice=limits.DICE), say(_HOW_TO_WRITE["split"]))
    return numbers
