"""One character's roll among others."""

from collections.abc import Sequence

from bot.views.changes import change_text
from bot.views.dice import DiceArt
from bot.views.events import dice_of, ifs_of, score_of, sum_of, text_of
from bot.views.style import escape
from bot.views.words import title_of
from rules.basics.language import say
from rules.core.audience import TABLE, Whose, seen_by
from rules.core.events import Rolled, RouseCheck


def answer_lines(
    name: str,
    whose: Whose,
    result: Rolled | None,
    art: DiceArt,
    *,
    dice: bool,
    first: Sequence[RouseCheck] = (),
) -> list[str]:
    """The roll as the table sees it, after the checks that came `first`."""
    checks = [_check_line(name, seen) for check in first if (seen := seen_by(TABLE, check, whose))]
    roll = seen_by(TABLE, result, whose) if result else None
    if roll is None:
        return [*checks, say("**{name}** · no roll", name=escape(name))]
    return checks + _roll_lines(name, roll, art, dice)


def _check_line(name: str, check: RouseCheck) -> str:
    verdict = say("Failed") if check.failed else say("Passed")
    return " · ".join([escape(name), escape(title_of(check)), verdict])


def _roll_lines(name: str, roll: Rolled, art: DiceArt, dice: bool) -> list[str]:
    words = [f"**{escape(name)}**", title_of(roll), score_of(roll).replace("**", "")]
    if roll.replaces:
        words.append(say("rerolled"))
    lines = [" · ".join(filter(None, words))]
    if dice:
        lines.append(dice_of(roll, art))
        if roll.first_dice and (first := dice_of(roll, art, first=True)):
            lines.append(say("Rerolled from {dice}", dice=first))
        lines += [sum_of(roll.parts, roll.specialty), *ifs_of(roll)]
        lines += map(escape, [*text_of(roll), *map(change_text, roll.changes)])
    return lines
