"""What answering an interaction needs from the bot: its database, its dice and its limits."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from math import ceil
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache, TTLCache
from discord import app_commands
from discord.ext import commands

from bot.interactions.discord_time import DiscordTime
from bot.interactions.languages import Languages
from bot.render.dice import DiceArt
from bot.settings import Settings
from bot.store.answered import Answered
from bot.store.database import Database
from rules.model.chronicle import HOUR, Chronicle, Obstacle
from rules.model.play import Dice
from rules.text.language import say, say_count
from rules.text.refusals import Mistake

log = logging.getLogger(__name__)

SUGGESTIONS_IN_FIVE_SECONDS = 25
DOUBLE_TAP_SECONDS = 5  # time for a phone to see that a pressed panel has lost its buttons
LOST_RACES_IN_AN_HOUR = 3  # fewer are put down to retries of the bot's own answers

Interaction: TypeAlias = discord.Interaction["Client"]


class Edit(NamedTuple):
    """A change to one of the bot's messages."""

    chronicle: Chronicle | None  # whose Storytellers hear of it if it fails
    channel: int
    message: int
    changes: dict[str, Any]  # the keywords of `Message.edit`


class SentPanel(NamedTuple):
    """A player's latest panel in a channel."""

    character: int
    interaction: Interaction  # which sent it
    message: int


@dataclass
class LogBacklog:
    """The entries that wait while a log channel is being posted to."""

    embeds: list[discord.Embed] = field(default_factory=list)
    left_out: int = 0


class Client(commands.AutoShardedBot):
    """The base class of the bot, which `bot.app` starts and stops."""

    def __init__(self, settings: Settings, dice: Dice, **options: Any) -> None:
        self.discord_time = DiscordTime()
        super().__init__(http_trace=self.discord_time.http_trace(), **options)
        self.settings = settings
        self.dice = dice
        self.database = Database(settings.database_path)
        self.answered = Answered()
        self.languages = Languages()
        self.art = DiceArt()
        self.in_flight = InFlight()
        self.is_stopping = False
        self.edits: dict[int, Edit] = {}  # by message, those that have yet to arrive
        self.log_backlogs: dict[tuple[int, int], LogBacklog] = {}  # by chronicle and channel
        self.failing: LRUCache[int, Obstacle | None] = LRUCache(10_000)  # by channel, as reported
        # By user and channel, for about as long as a table sits.
        self.panels: TTLCache[tuple[int, int], SentPanel] = TTLCache(1000, ttl=4 * HOUR)
        self.moving_panels: TTLCache[int, None] = TTLCache(1000, DOUBLE_TAP_SECONDS)  # by message
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._lost_races = app_commands.Cooldown(LOST_RACES_IN_AN_HOUR, HOUR)
        self._allowance = RateLimit(settings.commands_per_minute, seconds=60)
        self._suggestions = RateLimit(SUGGESTIONS_IN_FIVE_SECONDS, seconds=5)
        self._exporters: set[int] = set()

    def admit(self, interaction: Interaction) -> None:
        """Refuse a command if the bot is stopping, or if its user has sent too many."""
        if self.is_stopping:
            raise Mistake(
                say("The bot is restarting, so this did not count. Try again in a moment.")
            )
        most = self.settings.commands_per_minute
        if most and (wait := self._allowance.spend(interaction)):
            reason = say_count(
                "The limit on commands is {most} a minute. Try again in {count} second.",
                "The limit on commands is {most} a minute. Try again in {count} seconds.",
                ceil(wait),
                most=most,
            )
            raise Mistake(reason, title=say("Slow down"))

    def may_suggest(self, interaction: Interaction) -> bool:
        """Count one autocomplete request, and say whether it is within the user's limit.

        Each keystroke sends a request, so these are counted apart from commands.
        """
        if not self.settings.commands_per_minute:
            return True
        return not self._suggestions.spend(interaction)

    def turn_at(self, key: int) -> asyncio.Lock:
        """Return the lock that keeps requests to one channel or message in order."""
        return self._turns.setdefault(key, asyncio.Lock())

    def count_lost_race(self) -> None:
        """Count an interaction that had been answered already, and warn if that keeps happening."""
        is_past_warning = self._lost_races.update_rate_limit()
        if not is_past_warning and not self._lost_races.get_tokens():
            log.warning(
                "Something else keeps answering this bot's commands first. If another copy is "
                "running with the same token, stop it: each keeps its own books. If you cannot "
                "find it, reset the token in the Developer Portal."
            )

    @contextmanager
    def exporting(self, user: int) -> Iterator[None]:
        """Allow a user one export at a time, since each holds one of a few shared threads."""
        if user in self._exporters:
            reason = say("Your last export is still on its way. Try again when it has arrived.")
            raise Mistake(reason, title=say("One export at a time"))
        self._exporters.add(user)
        try:
            yield
        finally:
            self._exporters.remove(user)


class RateLimit:
    """How often each user may do something."""

    def __init__(self, most: int, seconds: int) -> None:
        self._fresh = app_commands.Cooldown(most, seconds)
        self._by_user: LRUCache[int, app_commands.Cooldown] = LRUCache(10_000)

    def spend(self, interaction: Interaction) -> float | None:
        """Count one use. Return the seconds to wait if the user is over the limit."""
        user = interaction.user.id
        if user not in self._by_user:
            self._by_user[user] = self._fresh.copy()
        return self._by_user[user].update_rate_limit(interaction.created_at.timestamp())


class InFlight:
    """Counts whatever is inside `with in_flight:`."""

    def __init__(self) -> None:
        self._count = 0
        self._none_left = asyncio.Event()

    def __enter__(self) -> None:
        self._count += 1

    def __exit__(self, *_: object) -> None:
        self._count -= 1
        if not self._count:
            self._none_left.set()

    async def finish(self, seconds: float) -> None:
        """Return once nothing is left, or the time is up."""
        if self._count:
            self._none_left.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._none_left.wait(), seconds)
