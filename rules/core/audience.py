"""Who may see what. Every way out of the bot shows an event through `as_seen`."""

from typing import NamedTuple

from rules.core.events import AnyEvent, Rolled, RouseCheck


class Reader(NamedTuple):
    """Who is looking. A whole channel is a reader with no rights."""

    storyteller: bool = False


def as_seen(event: AnyEvent, reader: Reader, *, of_npc: bool) -> AnyEvent:
    """The event, without whatever would tell this reader a hidden number."""
    if reader.storyteller:
        return event
    if event.of_npc is not None:
        of_npc = event.of_npc
    if of_npc:
        event = _without_ratings(event)
    if isinstance(event, Rolled) and event.hidden_difficulty:
        event = _without_difficulty(event)
    return event


def _without_ratings(event: AnyEvent) -> AnyEvent:
    event = event.but(workings=(), shifts=(), deeds={})
    if isinstance(event, Rolled):  # dice show the size of a pool
        first_dice = (0,) if event.first_dice else ()  # that it was rerolled is no secret
        return event.but(parts=(), dice=(), hunger_dice=(), first_dice=first_dice)
    if isinstance(event, RouseCheck):
        return event.but(dice=())
    return event


def _without_difficulty(roll: Rolled) -> Rolled:
    if roll.margin is None and roll.difficulty:  # each die is judged against it, so they would tell
        roll = roll.but(dice=(), succeeds_on=6)
    return roll.but(difficulty=None, margin=None)
