"""A character sheet, and the few lines of it that a board shows."""

from collections.abc import Callable

from discord import Embed

from bot.views.style import add_section, card, draw, escape, gauge_line
from rules.basics.text import bullets
from rules.core.character import RIGHT_NOW, STORY_LISTS, TRACKERS, Character, dots
from rules.core.play import Scene
from rules.core.traits import CUSTOM, Group

Reader = Callable[[int | None], bool]


def sheet_embed(character: Character, scene: Scene, reader: Reader) -> Embed:
    """`reader` says whether something that is a secret of this user may be shown."""
    story = character.story
    heading = " · ".join(
        [*character.lineage(), *["NPC"] * character.is_npc, *["Retired"] * character.retired]
    )
    description = "\n".join(map(escape, story.description.splitlines()))
    embed = card(character.name, [f"*{escape(heading)}*", description], "blood")
    if story.portrait:
        embed.set_thumbnail(url=story.portrait)

    trackers = [
        gauge_line(gauge) for gauge in character.trackers() if gauge.marks or gauge.value != "0"
    ]
    add_section(embed, TRACKERS, trackers)
    add_section(embed, RIGHT_NOW, map(escape, standing(character, scene, reader)))
    for group in (*character.TRAITS.groups, CUSTOM):
        add_section(embed, group.heading, _trait_lines(character, group))
    lists = {part.title(): list(getattr(story, part)) for part in STORY_LISTS}
    sections = character.sheet_sections() | lists
    for name, lines in sections.items():
        add_section(embed, name, map(escape, bullets(lines)))
    return embed.set_footer(
        text=f"{scene.chronicle.name} · {character.xp} XP unspent of {character.xp_earned}"
    )


def standing(character: Character, scene: Scene, reader: Reader) -> list[str]:
    """Conditions, debts and this turn's tally."""
    turn, own = character.turn_at(scene.now), reader(character.player)
    return [
        *(state for state in character.conditions() if own or state not in character.hushed),
        *character.debts(reader),
        *["Has not woken tonight"] * character.owes_waking(scene.chronicle.night),
        *["In a conflict"] * (character.conflict is not None),
        *filter(None, [character.tally(turn if own else turn.in_public)]),
    ]


def at_a_glance(character: Character, scene: Scene) -> list[str]:
    """For a Storyteller: the Blood, and whatever is not as it should be."""
    first, *others = character.trackers()
    hurt = (gauge for gauge in others if gauge.notable)
    states = " · ".join(standing(character, scene, lambda _: True))
    return [gauge_line(first), *map(gauge_line, hurt), *filter(None, [escape(states)])]


def _trait_lines(character: Character, group: Group) -> list[str]:
    lines = []
    for trait in group.names or character.custom_traits:
        rating, specialties = character.rating(trait), character.specialties.get(trait)
        if rating or specialties:
            held = f" ({', '.join(specialties)})" if specialties else ""
            lines.append(
                f"{draw(dots(rating, max(5, rating)))} {escape(f'{trait} {rating}{held}')}"
            )
    return lines
