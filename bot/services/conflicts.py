"""A conflict: an order to act in, and turns that only a Storyteller moves."""

from bot.services import clock, npcs, rights, roster, settling
from bot.services.context import Context
from rules.model.actions import JoinConflict, Stance
from rules.model.character import Character
from rules.model.chronicle import Conflict
from rules.model.events import Audience
from rules.model.sheet import Defence
from rules.shared.conflicts import LeaveConflict, OrderDefence
from rules.text.language import say
from rules.text.refusals import Mistake


async def start(context: Context) -> None:
    rights.require_storyteller(context, say("Only a Storyteller can start a conflict."))
    if context.scene().in_conflict:
        raise Mistake(
            say(
                "A conflict is already running here. See it with `/conflict show`, or end it "
                "with `/conflict end`."
            )
        )
    await clock.pass_time(context, "turn")
    conflict = Conflict(id=context.command_id, night=context.chronicle.night)
    context.amend(conflicts=context.chronicle.conflicts | {context.channel: conflict})
    context.on_boards.append(context.announce("conflict_began", kind="clock"))


async def end(context: Context, everywhere: bool = False) -> None:
    rights.require_storyteller(context, say("Only a Storyteller can end a conflict."))
    ending = [c for c in context.chronicle.conflicts if everywhere or c == context.channel]
    if not ending:
        raise Mistake(
            say(
                "No conflict is running here. To end those in other channels, add `everywhere: "
                "True`."
            )
        )
    await settling.before_scenes_end(context, *ending)
    for channel in ending:
        async for each in roster.in_play(context, channel):
            if each.standing.conflict and each.standing.conflict.channel in ending:
                context.act(each, LeaveConflict(), summed_up=True)
            elif each.now.scene in ending:
                context.hold_in_scene(each)
    clock.forget_conflicts(context, *ending)
    context.announce("conflict_ended", kind="clock")


async def end_turn(context: Context, turn: int, conflict: int) -> None:
    """End that very turn, and no later one."""
    rights.require_storyteller(context, say("Only a Storyteller can end a turn in a conflict."))
    if context.chronicle.conflict_in(context.channel) != conflict:
        raise Mistake(say("That conflict is over, and its buttons have expired."))
    if context.chronicle.conflicts[context.channel].turn != turn:
        raise Mistake(say("That turn is over. `/conflict show` shows the current one."))
    await clock.end_turn(context)


async def join(context: Context, name: str | None, stance: Stance | None) -> None:
    """Give a character, or each member of a group, a place in the order."""
    _require_running(context)
    members, action = await roster.one_or_group(context, name), JoinConflict(stance=stance)
    if len(members) == 1:
        context.act(members[0], action)
    else:
        joined = npcs.act_together(context, members, action, summed_up=True)
        context.announce("npcs_joined", names=tuple(each.name for each in joined))


async def order_defence(context: Context, name: str, defence: Defence | None) -> None:
    """Set how an NPC, or a whole group of them, defends against attacks."""
    rights.require_storyteller(context, say("Only a Storyteller can say how an NPC defends."))
    group = await roster.one_or_group(context, name)
    for each in group:
        context.act(each, OrderDefence(defence=defence), summed_up=True)
    context.announce(
        "defences_ordered",
        audience=Audience.STORYTELLERS,
        defence=defence or "best_pool",
        names=tuple(each.name for each in group),
    )


def amend(context: Context, **changes: int) -> None:
    """Change this channel's conflict."""
    running = context.chronicle.conflicts
    context.amend(conflicts=running | {context.channel: running[context.channel].but(**changes)})


def move_board(context: Context, message: int) -> int:
    """Make a message the conflict's board. Return the id of the previous board, or 0."""
    conflict = context.here.conflicts.get(context.channel) if context.here else None
    if conflict and conflict.board != message:
        amend(context, board=message)
    return conflict.board if conflict else 0


async def present(context: Context) -> list[Character]:
    _require_running(context)
    return [each async for each in roster.in_play(context, context.channel)]


def _require_running(context: Context) -> None:
    if not context.scene().in_conflict:
        raise Mistake(
            say("No conflict is running here. A Storyteller can start one with `/conflict start`.")
        )
