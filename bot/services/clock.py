"""Moving the clock: turns, scenes, nights and sessions."""

from collections import Counter
from typing import Literal

from bot.services import rights, roster, settling
from bot.services import xp as xp_service
from bot.services.context import Context
from bot.services.recap import SessionTotals, recap
from bot.store import characters, ledger
from bot.store.statistics import Sight
from rules.model.actions import JoinConflict
from rules.model.audience import TABLE
from rules.model.character import Character
from rules.model.chronicle import Span
from rules.model.events import Fact, fact
from rules.shared import clock
from rules.shared.clock import PassTime
from rules.shared.recap import counts_of, tally
from rules.text.language import phrase, say
from rules.text.refusals import Forbidden, Mistake

MOST_NAMED = 15

_STORYTELLER_ONLY: dict[Span, str] = {
    "turn": phrase("Only a Storyteller can end the turn."),
    "scene": phrase("Only a Storyteller can end the scene."),
    "night": phrase("Only a Storyteller can end the night."),
    "session": phrase("Only a Storyteller can end the session."),
}


async def end_turn(context: Context) -> None:
    await pass_time(context, "turn")
    if not context.scene().in_conflict:
        context.announce("next_turn", kind="clock")
        return
    conflict = context.chronicle.conflicts[context.channel]
    conflict = conflict.but(turn=conflict.turn + 1)
    context.amend(conflicts=context.chronicle.conflicts | {context.channel: conflict})
    context.on_boards.append(context.announce("conflict_turn", kind="clock", turn=conflict.turn))
    if context.edition.initiative_rule in context.chronicle.house_rules:
        await _roll_initiative_anew(context)


async def end_scene(context: Context, *why: Fact) -> None:
    if context.is_storyteller or context.chronicle.dawn_ends_scenes:
        await pass_time(context, "scene")
    else:
        await _end_own_scene(context)
    ended = [fact("conflict_ends_too")] if context.scene().in_conflict else []
    forget_conflicts(context, context.channel)
    expired = _expiry_lines(context) or [fact("nothing_expires")]
    context.announce("next_scene", *why, *ended, *expired, kind="clock")


async def end_night(context: Context) -> None:
    """End the night for the whole chronicle.

    Only characters who owe a check or whom the message names are changed now. The rest catch up
    when they are next loaded.
    """
    rights.require_storyteller(context, say(_STORYTELLER_ONLY["night"]))
    chronicle = context.chronicle
    if chronicle.calendar.nights == "personal":
        raise Mistake(
            say(
                "In this chronicle each character keeps their own count of nights. `/wake` begins "
                "a character's next night."
            )
        )
    if chronicle.calendar.nights == "scheduled":
        begin_night(context)
        return
    await settling.outside_conflicts(context)
    due = await characters.due_at_dawn(context.tx, chronicle.id, chronicle.night, MOST_NAMED)
    context.amend(night=chronicle.night + 1)
    passed_by = due.more
    for key in sorted({*due.owing, *due.fading}):
        held = await characters.get(context.tx, key)
        assert held is not None
        character = held.character
        if key not in due.fading and not character.is_npc and clock.fades_at_dawn(character):
            passed_by -= 1
        context.act(character, PassTime(span="night"), summed_up=True)
    lines = (*_expiry_lines(context, passed_by), fact("how_to_wake"))
    context.announce("night_began", *lines, kind="dawn", night=context.chronicle.night)


async def end_this_night(context: Context, night: int) -> None:
    """End the night that a recap's button was made in, unless it has ended since."""
    rights.require_storyteller(context, say(_STORYTELLER_ONLY["night"]))
    if night != context.chronicle.night:
        raise Mistake(say("Night {night} has ended already.", night=night))
    await end_night(context)


def begin_night(context: Context, nights: int = 1) -> None:
    """Begin a scheduled night. No character is changed, as each enters it in their own time."""
    night = context.chronicle.night + nights
    context.amend(night=night)
    # Not a "dawn", which would bar undoing in the scenes that go on.
    context.announce("night_began", fact("how_to_wake_or_stay"), night=night)


async def session_is_idle(context: Context) -> bool:
    """Say whether nothing has happened this session, so that ending it may be a slip."""
    rights.require_storyteller(context, say(_STORYTELLER_ONLY["session"]))
    chronicle = context.chronicle
    return chronicle.session > 1 and await ledger.is_empty(
        context.tx, chronicle.id, chronicle.session
    )


async def end_session(context: Context, session: int, xp: int = 0) -> None:
    """End the session for every character, award any XP, and announce the recap."""
    rights.require_storyteller(context, say(_STORYTELLER_ONLY["session"]))
    chronicle = context.chronicle
    if session != chronicle.session:
        raise Mistake(say("Session {session} has ended already.", session=session))
    hidden = [channel for channel in context.access.channels() if not context.may_tell_of(channel)]
    totals = await SessionTotals.read(context, Sight(context.channel, hidden))
    await settling.outside_conflicts(context)
    await totals.catch_up(context)
    chronicle, deeds = context.chronicle, totals.deeds
    summaries = await characters.summaries(context.tx, chronicle.id)
    affected = [
        context.caught_up(each)
        async for each in characters.each_in(context.tx, chronicle)
        if each.awaits_the_sessions_end or each.debts()
    ]
    affected.sort(key=lambda each: each.is_npc)  # so that what is told in private stays together
    entries = []
    for character in affected:
        result = context.act(character, PassTime(span="session"), summed_up=True, skip_idle=True)
        entries += result.entries
    expired = _expiry_lines(context)
    closing = tally(  # Remorse, and checks that were owed
        (entry.character, entry.interaction, entry.follows, counts_of(entry.events))
        for entry in entries
        if entry.character and entry.secret is None
    )
    for key, counted in closing.items():
        deeds.setdefault(key, Counter()).update(counted)
    earners = await xp_service.players_among(context, totals.played)
    if xp:
        await xp_service.award_for_session(context, earners, xp, totals)
    played = [character.name for character in earners]
    names = {summary.id: summary.name for summary in summaries if summary.player}
    context.announce("session_recap", *recap(deeds, names, played), session=session)
    if expired:
        expired.insert(0, fact("recovered_between_sessions"))
    context.announce("session_began", *expired, kind="dawn", session=session + 1)
    context.amend(session=chronicle.session + 1)


async def sleeper(context: Context, night: int) -> Character:
    """Return the actor's character, or refuse if they are awake already or cannot wake."""
    character = await roster.find(context, None)
    if night != context.chronicle.night or context.chronicle.calendar.nights == "personal":
        raise Mistake(say("That night is over. Use `/wake` to rise tonight."))
    try:
        clock.require_able(character)
    except Forbidden as helpless:  # everyone is asked to wake, so trying is no public act
        raise Mistake(helpless.reason, title=helpless.title) from None
    if character.standing.woke_on >= night:
        raise Mistake(say("{name} is already awake.", name=character.name))
    return character


async def pass_time(context: Context, span: Literal["turn", "scene"]) -> None:
    """End the turn or the scene for every character in this channel."""
    rights.require_storyteller(context, say(_STORYTELLER_ONLY[span]))
    if span == "turn":
        await settling.before_the_turn_ends(context)
    else:
        await settling.before_scenes_end(context, context.channel)
    async for character in roster.in_play(context, context.channel):
        context.act(character, PassTime(span=span), summed_up=True)


def forget_conflicts(context: Context, *channels: int) -> None:
    running = context.chronicle.conflicts.items()
    context.amend(conflicts={channel: each for channel, each in running if channel not in channels})


async def _end_own_scene(context: Context) -> None:
    """End a scene at a player's request, for everyone in it but NPCs who are still unseen."""
    if context.scene().in_conflict:
        raise Mistake(say("A conflict is running here, so only a Storyteller can end the scene."))
    everyone = roster.in_play(context, context.channel)
    present = [each async for each in everyone if not (each.is_npc and each.now.unseen)]
    if not any(each.player == context.actor.id for each in present):
        raise Mistake(say("You can end only a scene where a character of yours last acted."))
    await settling.require_nobody_deciding(context, present)
    await settling.before_scenes_end(context, context.channel)
    for each in present:
        context.act(await roster.anyone(context, each.id), PassTime(span="scene"), summed_up=True)


def _expiry_lines(context: Context, passed_by: int = 0) -> list[Fact]:
    """Return a few lines on what the passing of time changed."""
    lines = [
        fact("expired_for", name=report.name, changes=seen.changes)
        for report in context.summed_up
        if (seen := report.seen_by(TABLE)) and seen.changes and context.may_tell_of(report.scene)
    ]
    if more := passed_by + len(lines[MOST_NAMED:]):
        lines[MOST_NAMED:] = [fact("expired_for_more", count=more)]
    return lines


async def _roll_initiative_anew(context: Context) -> None:
    """Roll again for everyone who has a place in this channel's order and can still act."""
    for character in [each async for each in roster.in_play(context, context.channel)]:
        place = character.standing.conflict
        if place and place.rank and place.channel == context.channel and not character.is_down:
            context.act(character, JoinConflict(), summed_up=True)
