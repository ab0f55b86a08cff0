"""A character sheet, and the few lines of it that a board shows."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from operator import attrgetter

from discord import Embed

from bot.render.dice import TEXT_DICE, DiceArt
from bot.render.style import add_section, as_url, card, chunks, escape
from bot.render.trackers import dots, gauge_line, is_worth_a_glance
from bot.render.words import worded
from bot.render.words.trackers import condition_text, gauge_text, xp_text
from rules.editions import EDITIONS
from rules.model.audience import STORYTELLER, Reader
from rules.model.character import Character
from rules.model.chronicle import Chronicle
from rules.model.events import Gauge, fact
from rules.model.play import Scene
from rules.model.sheet import STORY_LISTS, Turn
from rules.model.traits import CUSTOM, Group
from rules.parsing.merits import lines_under
from rules.parsing.printed_sheet import lineage
from rules.shared.clock import is_held_back
from rules.shared.legality import audit
from rules.shared.panel import is_starving
from rules.text.language import MOST_LISTED, labelled, name_of, say
from rules.text.typed import bullets

LONGEST_LINE = 900  # so that no line is cut where a message ends
SLOW_GAUGES = ("potency", "humanity", "stains")  # they seldom move, so they share a line


def sheet_embed(
    character: Character, scene: Scene, reader: Reader, art: DiceArt = TEXT_DICE
) -> Embed:
    """Draw a whole sheet to be read: the ratings, and then the trackers."""
    embed = ratings_embed(character)
    lines = [f"**{name_of('trackers')}**", *_tracker_lines(character, scene, reader, art)]
    embed.description = "\n".join([embed.description or "", *lines])
    return embed.set_footer(text=xp_footer(character, scene))


def ratings_embed(character: Character) -> Embed:
    """Draw all of a sheet but its trackers, with each heading and its entries run together."""
    story = character.story
    lines = [f"*{escape(_heading(character))}*"]
    lines.append("\n".join(map(escape, story.description.splitlines())))
    lines += _headed_lines("pools", [_rating_text(*each) for each in _pools(character).items()])
    for heading, groups in groupby((*character.TRAITS.groups, CUSTOM), attrgetter("heading")):
        runs = (chunks(_traits_in(character, group), LONGEST_LINE, ", ") for group in groups)
        lines += _headed_lines(heading, chain.from_iterable(runs))
    for heading, things in character.lists().items():
        lines += _list_lines(heading, list(map(worded, things)))
    lines += _list_lines("gear", _gear(character))
    for part in STORY_LISTS:
        lines += _list_lines(part, lines_under(character, part))
    embed = card(character.name, lines, "blood")
    return embed.set_thumbnail(url=as_url(story.portrait)) if story.portrait else embed


def trackers_embed(
    character: Character, scene: Scene, reader: Reader, art: DiceArt, title: str
) -> Embed:
    """Draw the trackers that stand above a panel's buttons, and say when they were drawn."""
    drawn = say("as of {time}", time=f"<t:{int(scene.now)}:t>")
    lines = [f"**{escape(title)}** · {drawn}", *_tracker_lines(character, scene, reader, art)]
    return card("", lines, "blood")


def xp_footer(character: Character, scene: Scene) -> str:
    return f"{scene.chronicle.name} · {xp_text(character)}"


def add_audit(embed: Embed, character: Character, chronicle: Chronicle) -> None:
    """Add a sheet's totals and what departs from a starting character's, if there is anything."""
    totals, departures = audit(EDITIONS[chronicle.edition], character, chronicle)
    if not totals:
        return
    lines = bullets(map(worded, departures[:MOST_LISTED]))
    lines = lines or [say("Nothing departs from a starting character.")]
    add_section(embed, say("Dots"), map(escape, [" · ".join(map(worded, totals)), *lines]))


def at_a_glance(character: Character, scene: Scene, art: DiceArt = TEXT_DICE) -> list[str]:
    """Return a Storyteller's summary: Hunger or blood, then any damage and conditions."""
    first, *others = character.trackers()
    lines = [gauge_line(gauge, art) for gauge in (first, *filter(is_worth_a_glance, others))]
    if right_now := _right_now(character, scene, STORYTELLER):
        lines.append(escape(" · ".join(right_now)))
    return lines


def in_short(character: Character) -> list[str]:
    """Return an NPC's whole sheet in a few plain lines."""
    rated = (_rating_text(*each) for each in (_pools(character) | character.sheet.traits).items())
    sizes = (_rating_text(gauge.id, gauge.size) for gauge in character.trackers() if gauge.wounds)
    lines = [" · ".join([*lineage(character), *sizes]), " · ".join(rated)]
    return [*filter(None, lines), *_gear(character)]


def tally_text(character: Character, turn: Turn) -> str:
    return ", ".join(map(worded, character.tally(turn)))


def _pools(character: Character) -> dict[str, int]:
    return character.sheet.pools._asdict() if character.sheet.pools else {}


def _rating_text(trait: str, rating: int) -> str:
    return f"{name_of(trait)} {rating}"


def _gear(character: Character) -> list[str]:
    return [worded(each.line) for each in character.sheet.gear]


def _heading(character: Character) -> str:
    words = lineage(character)
    if character.is_npc:
        words.append(say("NPC"))
    if character.retired:
        words.append(say("Retired"))
    return " · ".join(words)


def _may_see_secrets(character: Character, reader: Reader) -> bool:
    return reader.storyteller or (reader.user is not None and reader.user == character.player)


def _right_now(character: Character, scene: Scene, reader: Reader) -> list[str]:
    """List conditions, debts and this turn's tally.

    Only the player and the Storytellers see what came of a secret roll.
    """
    sees_secrets = _may_see_secrets(character, reader)
    secret_keys = () if sees_secrets else character.standing.hushed
    lines = [condition_text(each) for each in character.conditions() if each.key not in secret_keys]
    lines += [worded(fact(debt.id)) for debt in character.debts() if reader.knows(debt.secret)]
    if is_held_back(character, scene):
        lines.append(say("Still in night {night}", night=character.now.night))
    elif character.owes_waking(scene.chronicle.night):
        lines.append(say("Has not woken tonight"))
    if (place := character.standing.conflict) and (sees_secrets or not place.unseen):
        lines.append(say("In a conflict"))
    turn = character.turn_at(scene.now)
    if tally := tally_text(character, turn if sees_secrets else turn.in_public):
        lines.append(tally)
    return lines


def _tracker_lines(character: Character, scene: Scene, reader: Reader, art: DiceArt) -> list[str]:
    sees_secrets = _may_see_secrets(character, reader)
    gauges = character.trackers() if sees_secrets else character.public_trackers()
    gauges = [gauge for gauge in gauges if gauge.size or gauge.value]
    lines = [gauge_line(gauge, art) for gauge in gauges if gauge.id not in SLOW_GAUGES]
    lines.append(_slow_line([gauge for gauge in gauges if gauge.id in SLOW_GAUGES]))
    right_now = _right_now(character, scene, reader)
    if sees_secrets:
        right_now += _out_of_blood(character)
    return lines + _headed_lines("right_now", right_now)


def _slow_line(gauges: Sequence[Gauge]) -> str:
    """Put gauges on one line. One that is alone there has room for its dots."""
    words = escape(" · ".join(map(gauge_text, gauges)))
    return f"{dots(gauges[0].value, gauges[0].size)} {words}" if len(gauges) == 1 else words


def _out_of_blood(character: Character) -> list[str]:
    """Say why a starving vampire is offered nothing that costs blood."""
    if not is_starving(character) or character.state.torpor or character.state.final_death:
        return []
    if character.edition == "v5":
        return [say("Too hungry to Rouse the Blood, so hunt or feed first")]
    return [say("No blood left to spend, so hunt or feed first")]


def _traits_in(character: Character, group: Group) -> list[str]:
    entries = []
    for trait in group.traits or character.custom_traits:
        rating, specialties = character.rating(trait), character.sheet.specialties.get(trait)
        if character.sheet.pools and trait not in character.sheet.traits and not specialties:
            continue
        if rating or specialties:
            held = f" ({', '.join(specialties)})" if specialties else ""
            entries.append(_rating_text(trait, rating) + held)
    return entries


def _headed_lines(heading: str, entries: Iterable[str]) -> list[str]:
    runs = chunks(entries, LONGEST_LINE, " · ")
    return [labelled(f"**{name_of(heading)}**", escape(run)) for run in runs]


def _list_lines(heading: str, entries: Sequence[str]) -> list[str]:
    """Run a list's entries together, unless a bullet in one would hide where it ends."""
    title, listed = f"**{name_of(heading)}**", list(map(escape, bullets(entries)))
    if any("•" in entry for entry in entries):
        return [title, *listed]
    return [f"{title} {run}" for run in chunks(listed, LONGEST_LINE, " ")]
