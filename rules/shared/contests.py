"""A contest between two characters, which wounds only if a side has declared its damage."""

from typing import Any

from rules.model.actions import Harm, Roll, TrackName
from rules.model.character import Character
from rules.model.edition import Edition
from rules.model.gear import Gear
from rules.shared.group_rolls import Side, opposed_pool
from rules.text.language import say
from rules.text.refusals import Mistake


def declared_side(
    edition: Edition[Any],
    character: Character,
    pool: str,
    rating: int | None,
    damage: Harm | None,
    track: TrackName | None,
) -> Side:
    """Return a character's side in a contest, with a weapon if any damage option was given."""
    roll = Roll(pool=pool)
    asked = opposed_pool(edition, character, roll)
    if rating is None and damage is None and track is None:
        return Side(character=character.id, roll=roll)
    if track and track not in edition.tracks:
        raise Mistake(
            say(
                "Willpower cannot be damaged in {edition}. Leave `track` out.",
                edition=edition.title,
            )
        )
    weapon = Gear(id="weapon", rating=rating or 0, damage=damage, pool=asked)
    edition.blow(character, weapon, None)
    return Side(character=character.id, roll=roll, weapon=weapon, track=track or "health")
