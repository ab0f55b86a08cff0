"""The `/chronicle` commands: starting one, and its channels, Storytellers, clock and settings."""

import asyncio
from typing import Any, Literal, get_args

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Choice, Range, Transform
from discord.ext import commands

from bot.files import exports
from bot.interactions.options import (
    WORD_LENGTH,
    ChronicleName,
    NameOption,
    Text,
    TextChannel,
    Word,
    require_postable,
)
from bot.interactions.request import Request, location_of
from bot.interactions.routing import control, slash
from bot.interactions.settings import dice_warnings, set_up_approval, stop_approval
from bot.locales import LANGUAGES, code_of
from bot.render import addresses
from bot.render.approval import waiting_list
from bot.render.builder import starting_point_form
from bot.render.chronicles import chronicle_info, deletion_question
from bot.render.replies import MENU_OPTIONS, Form, Reply, aside
from bot.render.settings import settings_panel, writing_lines
from bot.render.style import card, notice
from bot.render.words import worded
from bot.services import approval, chronicles, rights, schedule, settings, time_zones
from bot.services.builder import described
from rules.model.chronicle import MOST_DAYS, EditionName, HeaderField, Nights, Purchases
from rules.text import limits
from rules.text.common_refusals import STORYTELLER_CHANGES_SETTINGS
from rules.text.language import say
from rules.text.refusals import Mistake

# The option as Discord resolved it. In the cache, a channel that the bot cannot view is a blank.
ChannelOption = AppCommandChannel


class Zones(Text):
    async def autocomplete(self, _: Any, value: Any, /) -> list[Choice[str | int | float]]:
        zones = time_zones.suggest(value)[:MENU_OPTIONS]
        return [Choice(name=zone, value=zone) for zone in zones]


Zone = Transform[str, Zones(WORD_LENGTH)]


class Chronicles(commands.GroupCog, name="chronicle", description="Start and run a chronicle"):
    @slash("create")
    async def create(self, request: Request, name: NameOption, edition: EditionName) -> None:
        """Start a chronicle in this channel, with you as its Storyteller.

        Args:
            name: What it is called
            edition: The rules that it plays by. This cannot be changed later
        """
        _require_manage_channels(request, None)
        language = code_of(request.interaction.guild_locale)
        await chronicles.create(request.context, name, edition, language)

    @slash("link")
    async def link(
        self, request: Request, name: ChronicleName = "", channel: ChannelOption | None = None
    ) -> Reply:
        """Play a chronicle in one more channel, forum or category.

        Args:
            name: Which chronicle, if the server has several
            channel: Where, if not here
        """
        _require_manage_channels(request, channel)
        await chronicles.link(request.context, name, location_of(channel) if channel else None)
        return _mention(request, channel)

    @slash("unlink")
    async def unlink(self, request: Request, channel: ChannelOption | None = None) -> Reply:
        """Stop playing a chronicle in a channel. Nothing else is lost.

        Args:
            channel: Where, if not here
        """
        await chronicles.unlink(request.context, channel.id if channel else None)
        return _mention(request, channel)

    @slash("info")
    async def info(self, request: Request) -> Reply:
        """This chronicle's mode, clock, approval, caps, channels and Storytellers."""
        return await chronicle_info(request.context)

    @slash("rename")
    async def rename(self, request: Request, name: NameOption) -> None:
        """Give this chronicle a new name.

        Args:
            name: The new name
        """
        await chronicles.rename(request.context, name)

    @slash("storyteller")
    async def storyteller(
        self,
        request: Request,
        user: discord.Member | discord.User | None = None,
        role: discord.Role | None = None,
        remove: bool = False,
    ) -> Reply:
        """Appoint or remove a Storyteller, by user or by role.

        Args:
            user: A person
            role: Everyone with this role
            remove: Remove them as a Storyteller instead
        """
        context = request.context
        if not (context.here and request.interaction.permissions.manage_guild):
            rights.require_storyteller(
                context,
                say("That needs a Storyteller, or someone with the Manage Server permission."),
            )
        if not (user or role):
            raise Mistake(
                say("Choose a `user` or a `role`. `/chronicle info` lists the Storytellers.")
            )
        if (role and role.is_default()) or (user and user.bot):
            raise Mistake(
                say("A Storyteller sees every secret. Choose a person, or a narrower role.")
            )
        role_id, role_name = (role.id, role.name) if role else (None, "")
        chronicles.change_storytellers(
            context, user.id if user else None, role_id, role_name, remove=remove
        )
        return Reply(content=user.mention if user else "")

    @slash("delete")
    async def delete(self, request: Request) -> Reply:
        """Delete this chronicle, its characters and its ledger. It asks first."""
        chronicles.require_right_to_delete(request.context)
        return await deletion_question(request.context)

    @control(addresses.DeleteChronicle)
    async def really_delete(self, request: Request, address: addresses.DeleteChronicle) -> Reply:
        gone = chronicles.delete(request.context, address.chronicle)
        return Reply(
            [notice(say("Chronicle deleted"), say("{name} is gone.", name=gone.name), tone="dire")]
        )

    @slash("export")
    async def export_chronicle(self, request: Request) -> Reply:
        """Download every sheet and the whole ledger as JSON."""
        context = request.context
        rights.require_storyteller(context, say("Only a Storyteller can export the chronicle."))
        path, most = context.tx.database.path, request.interaction.filesize_limit
        reply = aside(
            say("Chronicle exported"), say("It holds NPCs and secret rolls, so share it with care.")
        )
        reply.file = lambda: asyncio.to_thread(
            exports.chronicle_file, path, context.chronicle, most
        )
        return reply

    @slash("log")
    async def set_log(
        self,
        request: Request,
        channel: TextChannel | None = None,
        off: bool = False,
    ) -> Reply:
        """Post every change to a channel, with secrets left out.

        Args:
            channel: Where to post
            off: Stop logging
        """
        context = request.context
        rights.require_storyteller(context, say("Only a Storyteller can set the log channel."))
        if off:
            settings.set_log(context, None)
            return Reply()
        if channel is None:
            raise Mistake(say("Choose the `channel` to post in, or `off: True`."))
        require_postable(channel)
        settings.set_log(context, channel.id)
        return Reply(content=channel.mention)

    @slash("mode")
    async def set_mode(self, request: Request, mode: Literal["strict", "casual"]) -> None:
        """Play Strict or Casual.

        Args:
            mode: Strict charges every cost. Casual waives the small ones
        """
        context = request.context
        rights.require_storyteller(context, say("Only a Storyteller can change the mode."))
        settings.set_mode(context, mode)

    @app_commands.choices(
        language=[app_commands.Choice(name=name, value=code) for code, name in LANGUAGES.items()]
    )
    @slash("language")
    async def set_language(self, request: Request, language: str) -> None:
        """Choose the language that this chronicle is played in.

        Args:
            language: Replies are in it, and traits can be typed in it or in English
        """
        settings.set_language(request.context, language)

    @slash("settings")
    async def change_settings(
        self,
        request: Request,
        locked_sheets: bool | None = None,
        plain_text: bool | None = None,
        overflow_keeps_effect: bool | None = None,
        willpower_resists_overflow: bool | None = None,
        reroll_every_check: bool | None = None,
        blush_by_humanity: bool | None = None,
        celerity_past_limit: bool | None = None,
        book_healing: bool | None = None,
        nightly_blood: bool | None = None,
        ghouls_first_dot_is_free: bool | None = None,
        aggravated_rest: bool | None = None,
        ones_spare_soak: bool | None = None,
        initiative_each_turn: bool | None = None,
        by_the_book: bool = False,
    ) -> Reply | None:
        """A panel of every setting. The options are its house rules and other switches.

        Args:
            locked_sheets: Only Storytellers create, import, restore or edit characters
            plain_text: Replies are text instead of embeds and pictures
            overflow_keeps_effect: V5 Strict: a power works even if Hunger would pass 5
            willpower_resists_overflow: V5 Strict: past Hunger 5, test Willpower + Humanity / 3
            reroll_every_check: V5: Blood Potency rerolls each failed Rouse Check of a power
            blush_by_humanity: High Humanity makes the Blush cheaper
            celerity_past_limit: V20: extra actions do not count toward the turn's blood limit
            book_healing: V20: several mends a turn, and while Incapacitated
            nightly_blood: V20: waking costs a blood point
            ghouls_first_dot_is_free: V5: a level 1 power deals a ghoul no damage
            aggravated_rest: V20: a waking can heal one aggravated level for 5 blood
            ones_spare_soak: V20: a 1 cancels nothing on damage and soak rolls
            initiative_each_turn: V20: each new turn rolls everyone's initiative again
            by_the_book: Turn on each switch that restores a printed rule
        """
        context = request.context
        settings.require_storyteller(context)
        given = {
            "locked_sheets": locked_sheets,
            "plain_text": plain_text,
            "overflow_keeps_effect": overflow_keeps_effect,
            "willpower_resists_overflow": willpower_resists_overflow,
            "reroll_every_check": reroll_every_check,
            "blush_by_humanity": blush_by_humanity,
            "celerity_past_limit": celerity_past_limit,
            "book_healing": book_healing,
            "nightly_blood": nightly_blood,
            "ghouls_first_dot_is_free": ghouls_first_dot_is_free,
            "aggravated_rest": aggravated_rest,
            "ones_spare_soak": ones_spare_soak,
            "initiative_each_turn": initiative_each_turn,
        }
        wanted = settings.by_the_book(context) if by_the_book else {}
        wanted |= {switch: on for switch, on in given.items() if on is not None}
        if not wanted:
            return settings_panel(context)
        settings.flip(context, wanted)
        return None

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
        """Choose how each new night begins, and schedule sessions.

        Args:
            nights: Who begins a night: a Storyteller, each character, or a schedule
            days: How many real days a night lasts. The default is 1
            at: When scheduled nights and sessions begin, like 20:00. The default is midnight
            timezone: Like Europe/London. The default is UTC
            session_days: End a session every so many days. 0 leaves it to a Storyteller
            session_xp: XP for everyone who played in a scheduled session
        """
        options = {
            "nights": nights,
            "days": days,
            "at": time_zones.read_hour(at) if at else None,
            "timezone": time_zones.read_zone(timezone) if timezone else None,
            "session_days": session_days,
            "session_xp": session_xp,
        }
        given = {option: value for option, value in options.items() if value is not None}
        await schedule.set_clock(request.context, **given)
        calendar = request.context.chronicle.calendar
        request.outbox.comes_back_here = bool(calendar.next_night or calendar.next_session)
        request.interaction.client.dispatch("clock_set", request.context.chronicle.id)

    @slash("approval")
    async def set_approval(
        self,
        request: Request,
        channel: TextChannel | None = None,
        purchases: Purchases | None = None,
        off: bool = False,
    ) -> Reply:
        """See what is waiting for a Storyteller's approval, or choose what needs it.

        Args:
            channel: Turn approval on. Sheets, claims and purchases go here, so keep it to staff
            purchases: Which XP purchases need approval too. Disciplines includes Blood Potency
            off: Turn approval off, so that new and waiting characters can play at once
        """
        context = request.context
        if not (channel or purchases or off):
            await approval.enter_from_approval_channel(context)
            return waiting_list(await approval.all_waiting(context), 0)
        rights.require_storyteller(context, say("Only a Storyteller can set up approval."))
        if off and (channel or purchases):
            raise Mistake(say("Choose either the `channel` for submitted sheets, or `off: True`."))
        if off:
            await stop_approval(request)
            return Reply()
        warnings = await set_up_approval(
            request, require_postable(channel) if channel else None, purchases
        )
        if channel is None:
            return Reply()
        where = say("Submitted sheets will be posted in {channel}.", channel=channel.mention)
        return Reply(warnings, private=True, content=where)

    @slash("limits")
    async def set_limits(
        self,
        request: Request,
        characters: Range[int, 0, limits.CHARACTERS_PER_PLAYER] | None = None,
        hunts: Range[int, 0, settings.MOST_HUNTS] | None = None,
    ) -> Reply | None:
        """See or limit characters for each player, and hunts for each night.

        Args:
            characters: How many each player can have in play. 0 lifts the limit
            hunts: How often each character can hunt in a night. 0 lifts the limit
        """
        context = request.context
        if characters is None and hunts is None:
            facts = settings.limit_facts(context.chronicle.joining)
            return aside(say("Limits"), *map(worded, facts))
        settings.set_limits(context, characters, hunts)
        return None

    @slash("start")
    async def set_starting_point(self, request: Request) -> Reply | Form:
        """See or set where new characters start: age, extra freebies or XP, and clans."""
        context = request.context
        if context.is_storyteller:
            return starting_point_form(context)
        return aside(say("New characters"), *map(worded, described(context.chronicle.start)))

    @slash("writing")
    async def set_writing(
        self,
        request: Request,
        dice_channel: TextChannel | None = None,
        dice_off: bool = False,
        posts: bool | None = None,
        pings: bool | None = None,
        place: bool | None = None,
        blush: bool | None = None,
        blood: bool | None = None,
        wounds: bool | None = None,
        willpower: bool | None = None,
        powers: bool | None = None,
    ) -> Reply:
        """See or change the dice channel, posts, pings and what headers show.

        Args:
            dice_channel: Where rolls go, so that scenes stay prose
            dice_off: Rolls stay in their scenes again
            posts: Players can write in character with /post
            pings: Ping whoever a call, contest or attack waits on
            place: Headers show the place
            blush: Headers show the Blush
            blood: Headers show Hunger or blood
            wounds: Headers show wounds
            willpower: Headers show Willpower
            powers: Headers show active powers
        """
        context = request.context
        rights.require_storyteller(context, say(STORYTELLER_CHANGES_SETTINGS))
        writing = before = context.chronicle.writing
        if dice_channel and dice_off:
            raise Mistake(say("Give either a `dice_channel` or `dice_off: True`."))
        if dice_channel:
            require_postable(dice_channel)
            writing = writing.but(dice_channel=dice_channel.id)
        if dice_off:
            writing = writing.but(dice_channel=None)
        if posts is not None:
            writing = writing.but(posts=posts)
        if pings is not None:
            writing = writing.but(pings=pings)
        given = zip(
            get_args(HeaderField), (place, blush, blood, wounds, willpower, powers), strict=True
        )
        header = {field for field, on in given if on or (on is None and field in before.header)}
        writing = writing.but(header=frozenset(header))
        settings.set_writing(context, writing)
        reply = Reply([card(say("Writing"), writing_lines(writing))], private=writing == before)
        reply.shows = [report.event for report in context.reports]
        if dice_channel:
            reply.embeds += await dice_warnings(context, require_postable(dice_channel))
        return reply


def _require_manage_channels(request: Request, channel: ChannelOption | None) -> None:
    permissions = channel.permissions if channel else request.interaction.permissions
    if request.context.server and not permissions.manage_channels:
        raise Mistake(say("That needs the Manage Channels permission there. Ask a server admin."))


def _mention(request: Request, channel: ChannelOption | None) -> Reply:
    return Reply(content=f"<#{channel.id if channel else request.context.channel}>")
