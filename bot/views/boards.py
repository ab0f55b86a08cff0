"""Embeds that show many characters or many events at once."""

from collections import Counter
from collections.abc import Mapping, Sequence

from discord import Embed

from bot.store.ledger import Entry
from bot.views.dice import TEXT_DICE
from bot.views.events import Sight, dice_of, event_lines, ifs_of, score_of, sum_of
from bot.views.sheet import at_a_glance
from bot.views.style import add_section, card, escape
from rules.basics.language import listed
from rules.basics.text import capital, counted
from rules.core.audience import Reader
from rules.core.character import Character
from rules.core.events import AnyEvent, Rolled, RouseCheck
from rules.core.play import Scene

_TOTALS = ("rolls", "Rouse Checks", "Hunger gained", "blood spent", "feedings")
_MOMENTS = (
    *("criticals", "messy criticals", "bestial failures", "botches", "frenzies", "Compulsions"),
    *("kills", "Stains", "Humanity lost", "torpors"),
)


def coterie_embed(characters: Sequence[Character], scene: Scene, page: str) -> Embed:
    chronicle = scene.chronicle
    nobody = "Nobody yet. Players join with `/character create`."
    if chronicle.locked_sheets:
        nobody = "Nobody yet. Give `/character create` a `player` to make theirs."
    empty = [] if characters else [nobody]
    embed = card(f"{chronicle.name}: night {chronicle.night}", empty, "blood")
    for character in characters:
        tags = ["NPC"] * character.is_npc + ["this scene"] * (character.scene == scene.channel)
        add_section(
            embed, escape(" · ".join([character.name, *tags])), at_a_glance(character, scene)
        )
    return embed.set_footer(text=page) if page else embed


def ledger_embed(
    title: str, entries: Sequence[tuple[Entry, bool]], names: Mapping[int, str], storyteller: bool
) -> Embed:
    embed = card(title, [] if entries else ["Nothing yet."], "blood")

    def lines_of(event: AnyEvent) -> list[str]:
        return event_lines(event, Sight(TEXT_DICE, Reader(storyteller)), compact=True)

    for entry, undone in entries:
        first, *rest = entry.events
        lines = lines_of(first)
        for event in rest:
            lines += [f"↳ {escape(event.title)}", *lines_of(event)]
        lines.append(f"*by {escape(entry.who)}* <t:{entry.at}:R>")
        tags = ["secret"] * (entry.secret is not None) + ["undone"] * undone
        heading = filter(None, [names.get(entry.character or 0), first.title, *tags])
        add_section(embed, escape(" · ".join(heading))[:240], lines)
    return embed


def conflict_embed(turn: int, fighters: Sequence[Character], order: str, most: int) -> Embed:
    def rank(character: Character) -> tuple[bool, tuple[int, ...]]:
        place = character.conflict
        return (True, place.rank) if place and place.rank else (False, ())

    lines = []
    for number, each in enumerate(sorted(fighters, key=rank, reverse=True)[:most], 1):
        place = (each.conflict and each.conflict.label) or "has not joined"
        seen = each.turn.in_public
        spent = each.tally(seen) if seen.used and not each.is_npc else ""
        lines.append(
            f"{number}. **{escape(each.name)}** · {' · '.join(filter(None, (place, spent)))}"
        )
    if len(fighters) > most:
        lines.append(f"And {len(fighters) - most} more.")
    embed = card(f"Conflict: turn {turn}", lines or ["Nobody has joined yet."], "blood")
    return embed.set_footer(text=order)


def answer_lines(
    name: str, result: Rolled | None, sight: Sight, *, dice: bool, first: Sequence[RouseCheck] = ()
) -> list[str]:
    """One character's roll among others, after the checks that came `first`."""
    checks = [
        f"{escape(name)} · {escape(check.title)} · {'Failed' if check.failed else 'Passed'}"
        for check in first
    ]
    return checks + _result_lines(name, result, sight, dice)


def _result_lines(name: str, result: Rolled | None, sight: Sight, dice: bool) -> list[str]:
    seen = sight.of(result) if result else None
    if not isinstance(seen, Rolled):
        return [f"**{escape(name)}** · no roll"]
    result = seen
    words = [f"**{escape(name)}**", result.title, score_of(result).replace("**", "")]
    words.append("rerolled" * bool(result.first_dice))
    lines = [" · ".join(filter(None, words))]
    if dice:
        first = dice_of(result, sight, first=True) if result.first_dice else ""
        lines += [dice_of(result, sight), f"Rerolled from {first}" * bool(first)]
        lines += [sum_of(result.parts), *ifs_of(result)]
        lines += map(escape, [*result.text, *(s.text for s in result.shifts)])
    return lines


def recap_lines(
    deeds: Mapping[int, Counter[str]], names: Mapping[int, str], active: Sequence[str]
) -> list[str]:
    """Only the characters in `names` count, which leaves NPCs out."""
    tallies = {names[key]: tally for key, tally in deeds.items() if key in names}
    totals = sum(tallies.values(), Counter[str]())
    if not (active or any(totals[deed] for deed in (*_TOTALS, *_MOMENTS))):
        return ["A quiet session: nothing was rolled or spent."]
    lines = [f"{counted(len(active), 'character')} played: {listed(active, most=20)}."] * bool(
        active
    )
    lines.append(" · ".join(f"{capital(deed)}: {totals[deed]}" for deed in _TOTALS if totals[deed]))
    for deed in _MOMENTS:
        ranked = Counter({name: tally[deed] for name, tally in tallies.items() if tally[deed] > 0})
        doers = [name + f" ({count})" * (count > 1) for name, count in ranked.most_common()]
        lines += [f"{capital(deed)}: {listed(doers, most=5)}"] * bool(doers)
    return lines
