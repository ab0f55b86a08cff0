"""Who moves the night."""

import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from discord.app_commands import Choice, Range, Transform
from discord.ext import commands

from bot.books.clock import schedule
from bot.gateway.request import Request
from bot.gateway.slash import slash
from bot.gateway.typed.options import WORD_LENGTH, Text, Word
from bot.views.replies import MENU_OPTIONS
from rules.basics import limits
from rules.basics.language import phrase, say
from rules.basics.refusals import Mistake
from rules.core.chronicles.calendar import MOST_DAYS, Nights

_HOUR = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")


@cache
def _zones() -> dict[str, str]:
    """By their names in lower case. The host's own would change with the host."""
    return {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime"})}


def _as_key(typed: str) -> str:
    return typed.strip().lower().replace(" ", "_")


class Zones(Text):
    async def autocomplete(self, _: Any, value: Any, /) -> list[Choice[str | int | float]]:
        found = [zone for key, zone in _zones().items() if _as_key(value) in key]
        return [Choice(name=zone, value=zone) for zone in found[:MENU_OPTIONS]]


Zone = Transform[str, Zones(WORD_LENGTH)]


class Clock(commands.Cog):
    @slash("clock")
    async def set_clock(
        self,
        request: Request,
        nights: Nights,
        days: Range[int, 1, MOST_DAYS] | None = None,
        at: Word | None = None,
        timezone: Zone | None = None,
        session_days: Range[int, 0, MOST_DAYS] | None = None,
        session_xp: Range[int, 0, limits.XP] | None = None,
    ) -> None:
        """Choose who moves the night, and schedule sessions.

        Args:
            nights: Moved by a Storyteller, by each character, or by a schedule
            days: How many real days a night lasts. At first, 1
            at: When scheduled nights and sessions turn, like 20:00. At first, midnight
            timezone: Like Europe/London. At first, UTC
            session_days: End a session every so many days. 0 leaves it to a Storyteller
            session_xp: XP for everyone who played in a scheduled session
        """
        options = {
            "nights": nights,
            "days": days,
            "at": _hour(at) if at else None,
            "timezone": _zone(timezone) if timezone else None,
            "session_days": session_days,
            "session_xp": session_xp,
        }
        given = {option: value for option, value in options.items() if value is not None}
        await schedule.set_clock(request.books, **given)
        request.interaction.client.timekeeper.attend(request.books.chronicle)


def _hour(typed: str) -> str:
    if not (match := _HOUR.fullmatch(typed.strip())):
        reason = phrase("{typed:quoted} is not a time. Give `at` on the 24-hour clock, like 20:00.")
        raise Mistake(say(reason, typed=typed))
    return f"{match[1]:0>2}:{match[2]}"


def _zone(typed: str) -> str:
    if _as_key(typed) not in _zones():
        reason = phrase(
            "There is no time zone called {typed:quoted}. Type a large city near you, and pick "
            "from the list."
        )
        raise Mistake(say(reason, typed=typed))
    return _zones()[_as_key(typed)]
