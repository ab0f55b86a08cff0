"""Taking a change back."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.services import npcs, rights, roster, wounds
from bot.services.context import Context
from bot.store import erasure, ledger
from bot.store.ledger import Entry
from rules.model.character import Character
from rules.model.events import Audience, Event, Rolled, Wound
from rules.shared.undo import (
    Latest,
    Undo,
    require_right_to_undo,
    require_right_to_undo_this,
    with_change_reverted,
)
from rules.text.language import say
from rules.text.refusals import Mistake

MOST_OFFERED = 5


async def undo_named(context: Context, name: str | None) -> list[Entry]:
    """Take back a character's latest change, or all that the latest command did to a group."""
    members = await roster.one_or_group(context, name, retired=None)
    commands = {}
    for each in members:
        with suppress(Mistake):
            commands[each.id] = (await _latest(context, each)).interaction
    newest = max(commands.values(), default=None)
    touched = [each for each in members if commands.get(each.id) == newest]
    return await npcs.for_each(context, touched, partial(undo, context))


async def undo(context: Context, found: Character) -> Entry:
    """Take back a character's latest change. The dice stay on record."""
    require_right_to_undo(found, context.scene())
    entry = await _latest(context, found)
    latest = Latest(
        user=entry.user,
        imposed=entry.kind == "imposed",
        has_result=entry.rolled or any(isinstance(event, Rolled) for event in entry.events),
        relied_on=await ledger.relied_on(context.tx, entry),
        before=entry.before,
    )
    require_right_to_undo_this(latest, context.scene())
    await roster.require_room(context, with_change_reverted(found, entry.before, entry.after))
    context.act(found, _undo_action(context, entry))
    await wounds.update_boards(context, found.id, entry.id)
    if blow := wounds.deepened_by(entry):  # to the table, the two were one wound
        await _take_back(context, await ledger.get(context.tx, context.chronicle.id, blow))
    return entry


async def on_offer(context: Context) -> list[tuple[Character, int, Sequence[Event]]]:
    """Return the last few changes in this channel that a Storyteller can take back, newest first.

    That is each character's latest, and any wound from a fight as it now stands. Each comes with
    its ledger entry's id, and the events that name it.
    """
    chronicle = context.chronicle
    offered: list[tuple[Character, int, Sequence[Event]]] = []
    for entry in await ledger.latest_in(
        context.tx, chronicle.id, chronicle.session, context.channel
    ):
        character = await roster.anyone(context, entry.character or 0)
        if hit := await wounds.hit_at(context, entry):
            offered.append((character, entry.id, hit.wounds))
        elif await _is_latest(context, character, entry) and not wounds.deepened_by(entry):
            marked = [event for event in entry.events if isinstance(event, Wound)]
            offered.append((character, entry.id, marked or entry.events[-1:]))
        if len(offered) == MOST_OFFERED:
            break
    if not offered:
        raise Mistake(say("Nothing done here lately can be undone. Try naming a `character`."))
    return offered


async def undo_offered(context: Context, key: int) -> Entry:
    """Take back the ledger entry that a Storyteller picked from those on offer."""
    rights.require_storyteller(context, say("Only a Storyteller can undo from that list."))
    entry = await ledger.get(context.tx, context.chronicle.id, key)
    if entry and entry.channel == context.channel and await _take_back(context, entry):
        return entry
    raise Mistake(say("That can no longer be undone. `/undo` lists what can."))


async def _take_back(context: Context, entry: Entry | None) -> bool:
    """Take back an entry if it is its character's latest or a wound, and say whether it was."""
    if entry is None:
        return False
    character = await roster.anyone(context, entry.character or 0)
    if await _is_latest(context, character, entry):
        await undo(context, character)
        return True
    if hit := await wounds.hit_at(context, entry):
        await wounds.take_back(context, character, entry, hit)
    return hit is not None


async def _is_latest(context: Context, character: Character, entry: Entry) -> bool:
    try:
        return (await _latest(context, character)).id == entry.id
    except Mistake:
        return False


def _undo_action(context: Context, entry: Entry) -> Undo:
    rolls = [event for event in entry.events if isinstance(event, Rolled) and event.is_action]
    headlines = [event.headline for event in entry.events if event not in rolls]
    was_public = any(event.audience is Audience.TABLE for event in entry.events)
    return Undo(
        entry=entry.id,
        what=tuple(each for at, each in enumerate(headlines) if each not in headlines[:at]),
        rolls=tuple(roll.headline for roll in rolls),
        before=entry.before,
        after=entry.after,
        roller=entry.secret,
        secret=entry.secret is not None,
        audience=Audience.TABLE if was_public else Audience.TABLE_UNLESS_NPC,
        out_of_sight=not context.may_tell_of(entry.place or entry.channel),
    )


async def _latest(context: Context, found: Character) -> Entry:
    """Return a character's latest ledger entry, or refuse if it cannot be undone."""
    entry = await ledger.to_undo(context.tx, found.id)
    if entry is None or entry.kind == "created":
        raise Mistake(say("{name} has nothing left to undo.", name=found.name))
    if entry.kind == "clock" or await ledger.clock_moved_since(context.tx, entry):
        raise Mistake(
            say(
                "Game time has moved on since {name}'s last change, so it cannot be undone. "
                "Correct the sheet with `/character set`, or name another `character`.",
                name=found.name,
            )
        )
    if entry.before.get("player") == erasure.NO_USER:
        raise Mistake(
            say(
                "That character's former player has deleted their data. Use `/character transfer` "
                "instead."
            )
        )
    return entry
