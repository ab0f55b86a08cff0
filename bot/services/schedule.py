"""The clock that runs by itself: setting it, and doing what has come due."""

import math
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from bot.services import bonds, clock, posts, rights
from bot.services.actor import CLOCK
from bot.services.context import Context
from bot.store import characters, ledger
from rules.model.chronicle import IDLE_SCENE, Calendar, Date
from rules.model.events import Fact, fact
from rules.text.language import say
from rules.text.refusals import Mistake

SCENES_ENDED_AT_ONCE = 25


def first_date(calendar: Calendar, every: int, now: float) -> Date:
    """Return the date on which the calendar's hour has come round `every` times from now."""
    return _date_on(calendar, _last_reached(calendar, now) + timedelta(every))


def count_passed(calendar: Calendar, due: Date, every: int, now: float) -> tuple[int, Date]:
    """Return how often something that is due has come round by now, and when it next does."""
    day = date.fromisoformat(due.day)
    times = max(0, (_last_reached(calendar, now) - day).days) // every + 1
    return times, _date_on(calendar, day + timedelta(times * every))


async def set_clock(context: Context, **given: Any) -> None:
    """Change the clock's settings that are given. It posts in this channel from now on."""
    rights.require_storyteller(context, say("Only a Storyteller can set the clock."))
    old = context.chronicle.calendar
    new = old.but(**given, channel=context.channel, unheard=False)
    _require_each_option_used(new, set(given))
    if new.nights != old.nights:
        await _hand_over(context)
        new = new.but(merged_on=context.chronicle.calendar.merged_on)
    same_hour = (old.at, old.timezone) == (new.at, new.timezone)

    def next_date(planned: Date | None, was_every: int, every: int) -> Date:
        """Keep the planned date, unless its rhythm has changed."""
        if planned and same_hour and was_every == every:
            return planned
        return first_date(new, every, context.now)

    night = next_date(old.next_night, old.days, new.days)
    session = next_date(old.next_session, old.session_days, new.session_days)
    sweep = min(old.next_sweep or math.inf, int(context.now) + IDLE_SCENE)
    new = new.but(
        next_night=night if new.nights == "scheduled" else None,
        next_session=session if new.session_days else None,
        next_sweep=None if new.nights == "storyteller" else sweep,
    )
    context.amend(calendar=new)
    where = [fact("clock_posts_here")] if new.next_night or new.next_session else []
    context.announce("clock_set", *describe(new), *where)


def describe(calendar: Calendar) -> list[Fact]:
    """Return the lines that say how nights and sessions turn, and when they next do."""
    hour = {"at": calendar.at, "timezone": calendar.timezone}
    if calendar.next_night:
        when = calendar.next_night.day
        lines = [fact("nights_scheduled", count=calendar.days, when=when, **hour)]
        lines.append(fact("in_your_time", moment=calendar.next_night.moment))
    elif calendar.nights == "personal":
        lines = [fact("nights_personal", count=calendar.days)]
    else:
        lines = [fact("nights_by_storyteller")]
    if calendar.nights != "storyteller":
        lines.append(fact("scenes_outlast_dawn"))
    if calendar.next_session:
        when = calendar.next_session.day
        lines.append(fact("sessions_scheduled", count=calendar.session_days, when=when, **hour))
        lines.append(fact("in_your_time", moment=calendar.next_session.moment))
    if calendar.next_session and calendar.session_xp:
        lines.append(fact("sessions_pay", xp=calendar.session_xp))
    return lines


def pause(context: Context) -> None:
    """Stop the clock, as the bot is no longer in the server."""
    if not context.chronicle.calendar.paused:
        _amend(context, paused=True)


def resume(context: Context) -> None:
    """Start a paused clock again. The dates that it missed are skipped, and no scene is idle."""
    calendar = context.chronicle.calendar
    if not calendar.paused:
        return

    def still_to_come(due: Date | None, every: int) -> Date | None:
        if due and due.moment <= context.now:
            _, due = count_passed(calendar, due, every, context.now)
        return due

    _amend(
        context,
        paused=False,
        next_night=still_to_come(calendar.next_night, calendar.days),
        next_session=still_to_come(calendar.next_session, calendar.session_days),
        next_sweep=int(context.now) + IDLE_SCENE if calendar.next_sweep else None,
    )


async def do_what_is_due(context: Context) -> None:
    """End the session and begin the night, if their dates have come.

    The next date is saved with the work, so both happen or neither does.

    Ruling: after downtime the night's number is where it would have been, and the sessions that
    were missed end as one, since nobody could play in them.
    """
    calendar = context.chronicle.calendar
    if (due := calendar.next_session) and due.moment <= context.now:
        await clock.end_session(context, context.chronicle.session, calendar.session_xp)
        _, following = count_passed(calendar, due, calendar.session_days, context.now)
        _amend(context, next_session=following)
    if (due := calendar.next_night) and due.moment <= context.now:
        times, following = count_passed(calendar, due, calendar.days, context.now)
        clock.begin_night(context, times)
        _amend(context, next_night=following)


async def end_idle_scenes(context: Context) -> list[Context]:
    """End the scenes that have gone quiet. Return a context for each that the table knew of."""
    sweep = context.chronicle.calendar.next_sweep
    if sweep is None or context.now < sweep:
        return []
    used = await _last_used(context)
    chronicle = context.chronicle
    for channel, at in (await posts.last_written(context, context.now - IDLE_SCENE)).items():
        used[channel] = max(at, used.get(channel, 0))
    with_boards = {*chronicle.conflicts, *(board.channel for board in chronicle.unsettled)}
    running = {*await characters.scenes(context.tx, chronicle.id), *with_boards}
    known = []
    idle = sorted(running - used.keys())
    for channel in idle[:SCENES_ENDED_AT_ONCE]:
        there = context.at(channel)
        seen = await characters.ids_seen_in(context.tx, chronicle, channel)
        if seen or channel in with_boards:
            known.append(there)
        await clock.end_scene(there, fact("scene_was_idle"))
    if len(idle) > SCENES_ENDED_AT_ONCE:
        return known  # the sweep stays due, and other commands have their turn before it goes on
    oldest = min((used[channel] for channel in running & used.keys()), default=int(context.now))
    _amend(context, next_sweep=oldest + IDLE_SCENE)
    return known


def _zone(calendar: Calendar) -> tzinfo:
    """Return the chronicle's time zone, which is a place or an offset such as `UTC+02:00`."""
    if calendar.timezone.startswith(("UTC+", "UTC-")):
        return timezone(datetime.strptime(calendar.timezone, "UTC%z").utcoffset() or timedelta())
    return ZoneInfo(calendar.timezone)


def _date_on(calendar: Calendar, day: date) -> Date:
    """Return the moment of the calendar's hour on a day.

    Ruling: an hour that comes twice counts the first time, and a skipped one comes late.
    """
    moment = datetime.combine(day, time.fromisoformat(calendar.at), _zone(calendar))
    return Date(day.isoformat(), int(moment.timestamp()))


def _last_reached(calendar: Calendar, now: float) -> date:
    day = datetime.fromtimestamp(now, _zone(calendar)).date()
    while _date_on(calendar, day).moment > now:
        day -= timedelta(1)
    return day


def _require_each_option_used(calendar: Calendar, given: set[str]) -> None:
    if calendar.nights == "storyteller" and "days" in given:
        raise Mistake(
            say(
                "When a Storyteller ends each night, nights have no fixed length. Leave `days` out."
            )
        )
    if calendar.session_days:
        return
    if "session_xp" in given and calendar.session_xp:
        raise Mistake(say("`session_xp` is for scheduled sessions. Give `session_days` too."))
    if calendar.nights != "scheduled" and given & {"at", "timezone"}:
        raise Mistake(
            say("`at` and `timezone` are for scheduled nights or sessions. Leave them out.")
        )


async def _hand_over(context: Context) -> None:
    """Prepare for another kind of clock, so that no ended night returns and nobody is ahead."""
    for stored in await characters.in_an_earlier_nights_scene(context.tx, context.chronicle):
        context.hold_in_scene(context.caught_up(stored))
    latest = await characters.latest_night(context.tx, context.chronicle.id)
    night = max(context.chronicle.night, latest)
    if context.chronicle.calendar.nights == "personal":
        await bonds.renumber_nights(context, night)
        _amend(context, merged_on=night)
    context.amend(night=night)


async def _last_used(context: Context) -> dict[int, int]:
    """Return when each channel that is not idle was last used, without holding up play."""
    key, database = context.chronicle.id, context.tx.database
    last_entry, since = database.last_entry, context.now - IDLE_SCENE
    used = await context.unlocked(
        lambda: ledger.last_used(database.read_apart, key, since, CLOCK.id)
    )
    meanwhile = await ledger.written_since(context.tx, key, last_entry)
    return used | {entry.channel: entry.at for entry in meanwhile}


def _amend(context: Context, **changes: object) -> None:
    context.amend(calendar=context.chronicle.calendar.but(**changes))
