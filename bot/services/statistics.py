"""Counting rolls and checks, and finding who has gone quiet."""

from datetime import UTC, date, datetime, time
from functools import partial
from typing import NamedTuple

from bot.services import rights
from bot.services.context import Context
from bot.services.posts import Whereabouts
from bot.store import characters, records, statistics
from bot.store.characters import Summary
from bot.store.statistics import Deeds, Scope, Sight
from rules.model.audience import TABLE, Reader, Whose, is_in_audience
from rules.model.character import Character
from rules.model.events import Audience
from rules.text.language import say


class ChronicleTotals(NamedTuple):
    deeds: Deeds
    names: dict[int, str]  # by character


class LastActive(NamedTuple):
    summary: Summary
    at: int | None  # None if they have never acted
    player: str  # their name, which is empty if they have done nothing in the chronicle


async def of_character(context: Context, character: Character, since: date | None) -> Deeds:
    """Count what a character has done, as far as the actor may know of it."""
    scope = Scope(context.chronicle.id, [character.id], since=_start_of(since))
    return await _deeds(context, scope, None, context.reader, character.whose())


async def of_chronicle(context: Context, since: date | None) -> ChronicleTotals:
    """Count what the players' characters have done, retired or not, as the table saw it."""
    names = {summary.id: summary.name for summary in await _player_characters(context)}
    hidden = [channel for channel in context.access.channels() if not context.actor_reads(channel)]
    sight = None if context.is_storyteller else Sight(context.channel, hidden)
    scope = Scope(context.chronicle.id, since=_start_of(since))
    deeds = await _deeds(context, scope, sight, TABLE, Whose())
    return ChronicleTotals({key: counted for key, counted in deeds.items() if key in names}, names)


async def activity(context: Context, since: date | None) -> list[LastActive]:
    """Return when each player's character last acted or posted, the quietest first.

    With a date, return only those who have done nothing since.
    """
    rights.require_storyteller(context, say("Only a Storyteller can see who has gone quiet."))
    summaries = [summary for summary in await _player_characters(context) if not summary.retired]
    keys = [summary.id for summary in summaries]
    read = context.tx.database.read_apart
    last = await context.unlocked(partial(statistics.last_active, read, keys))
    players = {summary.player for summary in summaries if summary.player}
    names = await context.unlocked(
        partial(statistics.last_names, read, context.chronicle.id, players)
    )
    for record in await records.every(context.tx, context.chronicle.id, Whereabouts):
        last[record.id] = max(last.get(record.id, 0), int(record.scenes[-1].at))
    summaries.sort(key=lambda summary: last.get(summary.id, 0))
    if since:
        summaries = [summary for summary in summaries if last.get(summary.id, 0) < _start_of(since)]
    return [
        LastActive(summary, last.get(summary.id), names.get(summary.player or 0, ""))
        for summary in summaries
    ]


async def _deeds(
    context: Context, scope: Scope, sight: Sight | None, reader: Reader, whose: Whose
) -> Deeds:
    audiences = [each for each in Audience if is_in_audience(reader, each, whose)]
    read = context.tx.database.read_apart
    deeds = await context.unlocked(lambda: statistics.deeds(read, scope, sight, audiences))
    # A correction can be dated inside the span and its roll before it, which leaves a negative.
    return {character: +counted for character, counted in deeds.items()}


async def _player_characters(context: Context) -> list[Summary]:
    return [
        summary
        for summary in await characters.summaries(context.tx, context.chronicle.id)
        if summary.player
    ]


def _start_of(day: date | None) -> int:
    return int(datetime.combine(day, time.min, UTC).timestamp()) if day else 0
