"""One character's roll among others."""

from collections.abc import Sequence

from bot.views.events import Sight, dice_of, ifs_of, score_of, sum_of
from bot.views.style import escape
from rules.basics.language import say
from rules.core.events import Rolled, RouseCheck


def answer_lines(
    name: str, result: Rolled | None, sight: Sight, *, dice: bool, first: Sequence[RouseCheck] = ()
) -> list[str]:
    """The roll, after the checks that came `first`."""
    checks = [
        " · ".join(
            [escape(name), escape(check.title), say("Failed") if check.failed else say("Passed")]
        )
        for check in first
    ]
    return checks + _result_lines(name, result, sight, dice)


def _result_lines(name: str, result: Rolled | None, sight: Sight, dice: bool) -> list[str]:
    seen = sight.of(result) if result else None
    if not isinstance(seen, Rolled):
        return [say("**{name}** · no roll", name=escape(name))]
    words = [f"**{escape(name)}**", seen.title, score_of(seen).replace("**", "")]
    if seen.first_dice:
        words.append(say("rerolled"))
    lines = [" · ".join(filter(None, words))]
    if dice:
        lines.append(dice_of(seen, sight))
        if seen.first_dice and (first := dice_of(seen, sight, first=True)):
            lines.append(say("Rerolled from {dice}", dice=first))
        lines += [sum_of(seen.parts), *ifs_of(seen)]
        lines += map(escape, [*seen.text, *(shift.text for shift in seen.shifts)])
    return lines
