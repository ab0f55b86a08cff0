"""Rolls and checks in figures, and who has gone quiet."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

from discord import Embed

from bot.render.replies import Reply
from bot.render.style import add_section, card, escape
from bot.services.statistics import ChronicleTotals, LastActive
from bot.store.statistics import Deeds
from rules.model.character import Character
from rules.shared.recap import RESULTS
from rules.text.language import labelled, phrase, say, say_count

MOST_QUIET = 60
MOST_BUSY = 5

_RESULTS = {
    "won": phrase("Succeeded: {count} ({share:.0%})"),
    "failed": phrase("Failed: {count} ({share:.0%})"),
    "unjudged": phrase("Opposed, or no difficulty: {count} ({share:.0%})"),
}
_SECTIONS = {
    phrase("Outcomes"): {
        "criticals": phrase("Criticals: {count}"),
        "messy_criticals": phrase("Messy criticals: {count}"),
        "bestial_failures": phrase("Bestial failures: {count}"),
        "botches": phrase("Botches: {count}"),
    },
    phrase("The Blood"): {
        "rouse_checks": phrase("Rouse Checks: {count}"),
        "hunger_gained": phrase("Hunger gained: {count}"),
        "blood_spent": phrase("Blood spent: {count}"),
        "feedings": phrase("Feedings: {count}"),
    },
    phrase("The Beast"): {
        "frenzies": phrase("Frenzies: {count}"),
        "compulsions": phrase("Compulsions: {count}"),
        "kills": phrase("Kills: {count}"),
        "stains": phrase("Stains: {count}"),
        "humanity_lost": phrase("Humanity lost: {count}"),
        "torpors": phrase("Torpors: {count}"),
    },
}


def character_figures(character: Character, deeds: Deeds, since: date | None) -> Reply:
    return Reply([_figures_embed(character.name, deeds, since)], private=True)


def chronicle_figures(name: str, totals: ChronicleTotals, since: date | None) -> Reply:
    """Draw a chronicle's totals, and who has rolled most."""
    embed = _figures_embed(name, totals.deeds, since)
    rolls = +Counter({key: _count_rolls(counted) for key, counted in totals.deeds.items()})
    busiest = (
        labelled(escape(totals.names[key]), count) for key, count in rolls.most_common(MOST_BUSY)
    )
    add_section(embed, say("Most rolls"), busiest)
    return Reply([embed], private=True)


def activity_list(quiet: list[LastActive], since: date | None) -> Reply:
    """List when each character was last active."""
    title = say("Quiet since {day}", day=since) if since else say("Last active")
    lines = [_last_seen(each) for each in quiet[:MOST_QUIET]]
    if len(quiet) > MOST_QUIET:
        lines.append(
            say("And {count} more who were active more recently.", count=len(quiet) - MOST_QUIET)
        )
    return Reply([card(title, lines or [say("Nobody.")], "blood")], private=True)


def _last_seen(last: LastActive) -> str:
    """Return a character's line. It has no mention, which an embed often shows as a bare id."""
    name, player = escape(last.summary.name), escape(last.player)
    if last.at is None and not player:
        return say("{name}: never", name=name)
    if last.at is None:
        return say("{name} ({player}): never", name=name, player=player)
    when = f"<t:{last.at}:R>"
    if not player:  # a Storyteller has posted for them
        return labelled(name, when)
    return say("{name} ({player}): {when}", name=name, player=player, when=when)


def _figures_embed(name: str, deeds: Mapping[int, Counter[str]], since: date | None) -> Embed:
    total = Counter[str]()
    for counted in deeds.values():
        total.update(counted)
    rolls = _count_rolls(total)
    lines = [say_count("**{count} roll**", "**{count} rolls**", rolls)]
    lines += [
        say(_RESULTS[result], count=total[result], share=total[result] / rolls)
        for result in RESULTS
        if total[result]
    ]
    embed = card(say("{name}: statistics", name=name), lines, "blood")
    for heading, rows in _SECTIONS.items():
        figures = (say(row, count=total[deed]) for deed, row in rows.items() if total[deed] > 0)
        add_section(embed, say(heading), figures)
    span = say("Since {day}, UTC", day=since) if since else say("All time")
    return embed.set_footer(text=" · ".join([span, say("Secret and undone rolls are left out")]))


def _count_rolls(deeds: Counter[str]) -> int:
    return sum(deeds[result] for result in RESULTS)
