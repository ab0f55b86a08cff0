"""One embed for each event. What its reader may not know has been taken out by `seen_by`."""

from collections.abc import Sequence

from discord import Embed

from bot.render import words
from bot.render.dice import DiceArt
from bot.render.style import card, escape
from bot.render.trackers import change_line
from rules.model.events import Event, Note, Rolled, RouseCheck, fact
from rules.model.pool import Part, total
from rules.text.language import name_of, say, say_count


def event_embed(event: Event, name: str, art: DiceArt, footnote: str = "") -> Embed:
    embed = card(words.title_of(event), event_lines(event, art), words.tone_of(event))
    if name:
        embed.set_author(name=name)
    notes = [say("House rule: {rule:name}", rule=rule) for rule in event.house_rules]
    if notes or footnote:
        embed.set_footer(text=" · ".join(filter(None, [*notes, footnote])))
    return embed


def event_lines(event: Event, art: DiceArt, compact: bool = False) -> list[str]:
    lines = []
    match event:
        case Rolled():
            lines = _roll_lines(event, art, compact)
        case RouseCheck():
            lines = [_check_line(event, art, compact)]
        case Note():
            lines = [" ".join(f"🎲 {die}" for die in event.dice)]
    lines += map(escape, words.text_of(event))
    lines += [escape(words.worded(working)) for working in event.workings]
    lines += [change_line(change, art, compact=compact) for change in event.changes]
    return [line for line in lines if line]


def dice_of(roll: Rolled, art: DiceArt, first: bool = False) -> str:
    if not (roll.dice or roll.hunger_dice):
        return ""
    return art.row(roll.first_dice if first else roll.dice, roll.hunger_dice, roll.succeeds_on)


def score_of(roll: Rolled) -> str:
    """Return a roll's successes and margin, or nothing if its title already says it all."""
    if roll.is_action and not roll.outcome:
        return ""
    successes = say_count("**{count} success**", "**{count} successes**", roll.successes)
    if roll.difficulty is None:
        return successes
    if roll.margin is None:
        return say(
            "{successes} at difficulty {target}", successes=successes, target=roll.difficulty
        )
    return say(
        "{successes} at difficulty {target} · margin {margin:+}",
        successes=successes,
        target=roll.difficulty,
        margin=roll.margin,
    )


def ifs_of(roll: Rolled) -> list[str]:
    """Return what an opposed roll becomes if it wins, and if it loses."""
    lines = []
    if roll.if_won:
        lines.append(say("{outcome} if this roll wins.", outcome=_outcome(roll.if_won)))
    if roll.if_lost:
        lines.append(say("{outcome} if this roll loses.", outcome=_outcome(roll.if_lost)))
    return lines


def sum_of(parts: Sequence[Part], specialty: str = "") -> str:
    """Write out how a pool adds up."""
    if not parts:
        return ""
    size = total(parts)
    if len(parts) == 1 and not parts[0][0]:
        return say_count("{count} die", "{count} dice", size)
    written = escape(words.summed(parts, specialty))
    if len(parts) > 1:
        written = f"{written} = {size}"
    return say("{sum}, so the minimum of 1 die is rolled", sum=written) if size < 1 else written


def _outcome(outcome: str) -> str:
    return words.worded(fact(f"action_{outcome}"))


def _roll_lines(roll: Rolled, art: DiceArt, compact: bool) -> list[str]:
    dice = dice_of(roll, art)
    lines = [
        _subject_line(roll),
        dice if compact else art.large(dice),
        score_of(roll),
        *ifs_of(roll),
    ]
    lines.append(sum_of(roll.parts, roll.specialty))
    if roll.is_reroll:
        first = dice_of(roll, art, first=True)
        lines.append(say("Rerolled from {dice}", dice=first) if first else say("Rerolled"))
    return lines


def _subject_line(roll: Rolled) -> str:
    subject, note = name_of(roll.subject), roll.note
    if roll.role == "attack":
        note = say("Attack on {name}", name=roll.against)
    elif roll.role:
        note = say("Defence against {name}", name=roll.against)
    elif roll.against and roll.is_action:
        note = say("Contest against {name}", name=roll.against)
    elif roll.against:
        subject = say("Dealt by {name}", name=roll.against)
    if not subject:
        return escape(note)
    return " · ".join(filter(None, (f"**{escape(subject)}**", escape(note))))


def _check_line(check: RouseCheck, art: DiceArt, compact: bool) -> str:
    verdict = say("Failed") if check.failed else say("Passed")
    if not check.dice:
        return verdict
    line = f"{' → '.join(art.row([die]) for die in check.dice)} {verdict}"
    return line if compact else art.large(line).replace("## ", "### ")
