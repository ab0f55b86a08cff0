"""One embed for each event."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import Embed

from bot.views.dice import DiceArt
from bot.views.style import card, drawn, escape
from rules.basics.text import counted
from rules.core.audience import Reader, as_seen
from rules.core.events import AnyEvent, Note, Rolled, RouseCheck
from rules.core.pool import Part


class Sight(NamedTuple):
    """How an event is shown, and to whom."""

    art: DiceArt
    reader: Reader = Reader()
    of_npc: bool = False

    def of(self, event: AnyEvent) -> AnyEvent:
        return as_seen(event, self.reader, of_npc=self.of_npc)


def event_embed(event: AnyEvent, name: str, sight: Sight, footnote: str = "") -> Embed:
    embed = card(event.title, event_lines(event, sight), event.tone)
    if name:
        embed.set_author(name=name)
    notes = [*(f"House rule: {rule}" for rule in event.house_rules), footnote]
    if any(notes):
        embed.set_footer(text=" · ".join(filter(None, notes)))
    return embed


def event_lines(event: AnyEvent, sight: Sight, *, compact: bool = False) -> list[str]:
    event = sight.of(event)
    match event:
        case Rolled():
            lines = _roll_lines(event, sight, compact)
        case RouseCheck():
            lines = [_check_line(event, sight, compact)]
        case Note():
            lines = [" ".join(f"🎲 {die}" for die in event.dice)]
    lines += map(escape, event.text)
    lines += map(escape, event.workings)
    lines += (drawn("" if compact else shift.marks, shift.text) for shift in event.shifts)
    return [line for line in lines if line]


def dice_of(roll: Rolled, sight: Sight, *, first: bool = False) -> str:
    if not (roll.dice or roll.hunger_dice):
        return ""
    return sight.art.row(
        roll.first_dice if first else roll.dice, roll.hunger_dice, roll.succeeds_on
    )


def score_of(roll: Rolled) -> str:
    """Empty where the title already says it all."""
    successes = counted(roll.successes, "success", "successes")
    if roll.title == successes:
        return ""
    if roll.difficulty is None:
        return f"**{successes}**"
    if roll.margin is None:
        return f"**{successes}** at difficulty {roll.difficulty}"
    return f"**{successes}** vs {roll.difficulty} · margin {roll.margin:+}"


def ifs_of(roll: Rolled) -> list[str]:
    ifs = {"wins": roll.if_won, "loses": roll.if_lost}
    return [f"{outcome} if it {ending}." for ending, outcome in ifs.items() if outcome]


def _roll_lines(roll: Rolled, sight: Sight, compact: bool) -> list[str]:
    about = [f"**{escape(roll.subject)}**" * bool(roll.subject), escape(roll.note)]
    dice = dice_of(roll, sight)
    lines = [" · ".join(filter(None, about)), dice if compact else sight.art.large(dice)]
    lines.append(score_of(roll))
    lines += ifs_of(roll)
    lines.append(sum_of(roll.parts))
    if roll.first_dice:
        first = dice_of(roll, sight, first=True)
        lines.append(f"Rerolled from {first}" if first else "Rerolled")
    return lines


def sum_of(parts: Sequence[Part]) -> str:
    if not parts:
        return ""
    total = sum(dice for _, dice in parts)
    if len(parts) == 1 and not parts[0][0]:
        return counted(total, "die", "dice")
    terms = [
        f"{'-' if dice < 0 else '+'} {f'{name} ' * bool(name)}{abs(dice)}" for name, dice in parts
    ]
    written = escape(" ".join(terms).removeprefix("+ "))
    if total < 1:
        return f"{written}, raised to 1 die"
    return f"{written} = {total}" if len(parts) > 1 else written


def _check_line(check: RouseCheck, sight: Sight, compact: bool) -> str:
    line = " → ".join(sight.art.row([die]) for die in check.dice) + (
        " Failed" if check.failed else " Passed"
    )
    line = line.strip()
    return line if compact or not check.dice else sight.art.large(line).replace("## ", "### ")
