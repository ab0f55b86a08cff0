"""Moving the clock."""

from discord import ButtonStyle
from discord.app_commands import Group, Range

from bot import roster
from bot.conflicts import conflict_board, forget_conflicts
from bot.controls import control
from bot.options import Word
from bot.replies import Button, Reply, aside
from bot.slash import slash
from bot.store import characters, ledger
from bot.table import Table, Told
from bot.views.boards import recap_lines
from cogs.experience import award_to_all, who_played
from rules.basics import limits
from rules.basics.refusals import Forbidden, Mistake
from rules.core.actions import EndTurn, PassTime, Wake
from rules.core.character import Character
from rules.core.chronicle import Span
from rules.core.events import RouseCheck
from rules.table import clock

group = Group(name="next", description="Move the clock")

MOST_NAMED = 15


@slash("turn", group)
async def next_turn(table: Table, character: Word | None = None) -> Reply | None:
    """End the turn: your own, or as a Storyteller everyone's in this scene.

    Args:
        character: Only this character's turn
    """
    if character or not table.is_storyteller:
        return await roster.play(table, EndTurn(), character)
    return await move_turn(table)


async def move_turn(table: Table) -> Reply | None:
    present, _ = await pass_time(table, "turn")
    if not table.scene().in_conflict:
        table.announce(
            "Next turn", "Everyone in this scene starts with nothing spent.", kind="clock"
        )
        return None
    turn = table.chronicle.conflicts[table.channel] + 1
    table.amend(conflicts=table.chronicle.conflicts | {table.channel: turn})
    table.announce(f"Turn {turn}", kind="clock")
    table.gather(lambda event: event.title == f"Turn {turn}")
    return conflict_board(table, present)


@slash("scene", group)
async def next_scene(table: Table) -> None:
    """Storyteller: end this channel's scene, with its boosts, frenzies and conflict."""
    _, expired = await pass_time(table, "scene")
    ended = table.scene().in_conflict
    forget_conflicts(table, table.channel)
    table.announce(
        "Next scene",
        "The conflict is over." * ended,
        *expired or ["Nothing expires."],
        kind="clock",
    )


@slash("night", group)
async def next_night(table: Table) -> Reply:
    """Storyteller: begin a new night for the whole chronicle."""
    _, expired = await pass_time(table, "night")
    return _new_night(table, expired)


@slash("session", group)
async def next_session(table: Table, xp: Range[int, 1, limits.XP] | None = None) -> Reply:
    """Storyteller: end the session, with Remorse, Willpower and a recap.

    Args:
        xp: Award this much to everyone who played
    """
    table.require_storyteller("end the session")
    chronicle = table.chronicle
    if chronicle.session > 1 and await ledger.is_empty(table.tx, chronicle.id, chronicle.session):
        reply = aside(
            "End another session?",
            f"Nothing has happened since session {chronicle.session - 1} ended. Ending this one "
            "too restores Willpower again, and begins another night.",
        )
        address = f"end-session:{chronicle.session}:{xp or 0}"
        reply.controls = [[Button("End the session", address, ButtonStyle.danger)]]
        return reply
    return await end_session(table, chronicle.session, xp or 0)


@control("end-session")
async def end_session(table: Table, session: int, xp: int) -> Reply:
    table.require_storyteller("end the session")
    chronicle = table.chronicle
    if session != chronicle.session:
        raise Mistake(f"Session {session} has ended already.")
    deeds = await ledger.deeds(table.tx, chronicle.id, session)
    seats = await characters.seats(table.tx, chronicle.id)
    _, expired = await pass_time(table, "session")
    for entry in table.entries:  # the session's own Remorse, and checks that were owed
        if entry.character and entry.secret is None:
            for event in entry.events:
                deeds[entry.character].update(event.deeds)
    played = [character.name for character in await who_played(table)]
    if xp:
        await award_to_all(table, xp, f"Session {session}")
    names = {seat.id: seat.name for seat in seats if seat.player}
    table.announce(f"Session {session}: recap", *recap_lines(deeds, names, played), tone="great")
    reply = _new_night(table, expired)
    table.amend(session=chronicle.session + 1)
    return reply


@control("wake")
async def wake(table: Table, night: int) -> Reply:
    character = await roster.find(table, None)
    if night != table.chronicle.night:
        raise Mistake("That night is over. `/wake` rises for this one.")
    try:
        clock.require_able(character)
    except Forbidden as helpless:  # everyone is shown this button, so a press is no public act
        raise Mistake(helpless.reason, helpless.title) from None
    if character.woke_on >= night:
        raise Mistake(f"{character.name} is already awake.")
    return roster.perform(table, character, Wake())


async def pass_time(table: Table, span: Span) -> tuple[list[Character], list[str]]:
    """Everyone that it reaches as they now are, and a few lines on what expired."""
    table.require_storyteller(f"end the {span}")
    near = table.channel if span in ("turn", "scene") else 0
    reached = characters.each_in(table.tx, table.chronicle.id, near)
    everyone = [table.act(character, PassTime(span=span)) async for character in reached]

    passed = table.withhold(lambda told: told.event.title == clock.TIME_PASSES)
    if span == "session":  # in public, an NPC's Remorse would tell the table that it exists
        hushed = table.withhold(
            lambda told: _is_npcs(told) and not isinstance(told.event, RouseCheck)
        )
        table.told += [told._replace(event=told.event.but(private=True)) for told in hushed]
    lines = [
        " · ".join([character.name, *(shift.text for shift in event.shifts)])
        for event, character, _ in passed
        if event.shifts and character and not character.is_npc
    ]
    if len(lines) > MOST_NAMED:
        lines[MOST_NAMED:] = [f"And {len(lines) - MOST_NAMED} more, each in their `/ledger`."]
    return everyone, lines


def _is_npcs(told: Told) -> bool:
    return told.character is not None and told.character.is_npc


def _new_night(table: Table, expired: list[str]) -> Reply:
    night = table.chronicle.night + 1
    table.amend(night=night)
    rise = "Press Wake, or just act: your character wakes first."
    table.announce(f"Night {night}", *expired, rise, tone="blood", kind="dawn")
    return Reply(controls=[[Button("Wake", f"wake:{night}", ButtonStyle.primary)]])
