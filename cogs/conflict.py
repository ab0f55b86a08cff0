"""A conflict: an order to act in, and turns that only a Storyteller moves."""

from discord.app_commands import Group

from bot import roster
from bot.conflicts import conflict_board, forget_conflicts
from bot.controls import control, picked
from bot.options import Word
from bot.replies import Reply
from bot.slash import slash
from bot.store import characters
from bot.table import Table
from cogs.clock import move_turn, pass_time
from rules.basics.refusals import Mistake
from rules.core.actions import JoinConflict, LeaveConflict, Stance
from rules.core.character import Character
from rules.table.clock import OUT_OF_CONFLICT

group = Group(name="conflict", description="Turn order, and turns that the Storyteller moves")


@slash("start", group)
async def start(table: Table) -> Reply:
    """Storyteller: start a conflict in this channel."""
    table.require_storyteller("start a conflict")
    if table.scene().in_conflict:
        raise Mistake("A conflict is running here. See `/conflict show`, or `/conflict end` it.")
    await pass_time(table, "turn")
    table.amend(
        conflicts=table.chronicle.conflicts | {table.channel: 1},
        conflict_ids=table.chronicle.conflict_ids | {table.channel: table.interaction.id},
    )
    table.announce(
        "A conflict begins", "Whoever acts here is bound by its turns.", tone="blood", kind="clock"
    )
    return conflict_board(table, [])


@slash("join", group)
async def join(table: Table, stance: Stance | None = None, character: Word | None = None) -> Reply:
    """Take a place in the order. In V20 this rolls initiative.

    Args:
        stance: V5: engaged in melee, ranged, closing to melee, or other
    """
    stance = stance or ("other" if table.edition.stances else None)
    return conflict_board(table, await _joined(table, character, stance))


@slash("show", group)
async def show(table: Table) -> Reply:
    """The order, and what each has spent this turn."""
    return conflict_board(table, await _present(table))


@slash("leave", group)
async def leave(table: Table, character: Word | None = None) -> Reply:
    """Storyteller: take a character out of their conflict."""
    table.require_storyteller("take someone out of a conflict")
    return await roster.play(table, LeaveConflict(), character)


@slash("end", group)
async def end(table: Table, everywhere: bool = False) -> None:
    """Storyteller: end the conflict. The scene goes on.

    Args:
        everywhere: End every conflict of the chronicle, even one in a deleted channel
    """
    table.require_storyteller("end a conflict")
    ending = [c for c in table.chronicle.conflicts if everywhere or c == table.channel]
    if not ending:
        raise Mistake("No conflict is running here. `everywhere: True` ends those elsewhere.")
    near = 0 if everywhere else table.channel
    async for each in characters.each_in(table.tx, table.chronicle.id, near):
        if each.conflict and each.conflict.channel in ending:
            table.act(each, LeaveConflict())
    table.withhold(lambda told: told.event.title == OUT_OF_CONFLICT)
    forget_conflicts(table, *ending)
    table.announce("The conflict is over", "Turns are each character's own again.", kind="clock")


@control("conflict-join")
async def press_join(table: Table) -> Reply:
    stance = next((s for s in table.edition.stances if s in picked(table)), None)
    present = await _joined(table, None, stance)
    table.gather(lambda event: event is table.entries[-1].events[-1])  # the board says it
    return conflict_board(table, present, replaces=True)


@control("conflict-show")
async def press_refresh(table: Table) -> Reply:
    return conflict_board(table, await _present(table), replaces=True)


@control("conflict-turn")
async def press_next_turn(table: Table, turn: int, conflict: int = 0) -> Reply | None:
    table.require_storyteller("move a conflict's turn")
    if table.chronicle.conflict_in(table.channel) != conflict:
        raise Mistake("That conflict is over, and its buttons have expired.")
    if table.chronicle.conflicts.get(table.channel) != turn:
        raise Mistake("That turn is over. `/conflict show` has the present one.")
    return await move_turn(table)


async def _joined(table: Table, character: str | None, stance: Stance | None) -> list[Character]:
    present = await _present(table)
    joined = table.act(await roster.find(table, character), JoinConflict(stance=stance))
    return [*(each for each in present if each.id != joined.id), joined]


async def _present(table: Table) -> list[Character]:
    if not table.scene().in_conflict:
        raise Mistake("No conflict is running here. A Storyteller can `/conflict start` one.")
    return [each async for each in characters.each_in(table.tx, table.chronicle.id, table.channel)]
