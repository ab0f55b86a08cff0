"""A chronicle's mode, house rules and log."""

from typing import Literal

import discord
from discord.app_commands import AppCommandChannel, Transform, Transformer

from bot.replies import Reply
from bot.slash import slash
from bot.table import Table
from bot.views.style import add_section, card, escape
from cogs.chronicle import group
from rules.basics.refusals import Mistake
from rules.basics.text import bullets
from rules.core.chronicle import HouseRule

_LOCKED = "only Storytellers create, import, restore or edit characters"
_PLAIN = "replies are text instead of embeds and pictures"


@slash("mode", group)
async def set_mode(table: Table, mode: Literal["strict", "casual"]) -> None:
    """Play Strict or Casual.

    Args:
        mode: Strict charges every cost. Casual waives the small ones
    """
    table.require_storyteller("change the mode")
    table.amend(strict=mode == "strict")
    name = table.chronicle.mode
    table.announce(f"{name} mode", *bullets(table.edition.modes[name]), tone="blood")


@slash("settings", group)
async def settings(
    table: Table,
    locked_sheets: bool | None = None,
    plain_text: bool | None = None,
    overflow_keeps_effect: bool | None = None,
    willpower_resists_overflow: bool | None = None,
    reroll_every_check: bool | None = None,
    blush_by_humanity: bool | None = None,
    celerity_past_limit: bool | None = None,
    book_healing: bool | None = None,
    nightly_blood: bool | None = None,
) -> Reply | None:
    """See or change house rules, locked sheets and plain text.

    Args:
        locked_sheets: Only Storytellers create, import, restore or edit characters
        plain_text: Replies are text instead of embeds and pictures
        overflow_keeps_effect: V5 Strict: past Hunger 5 the spend works, and frenzy is tested
        willpower_resists_overflow: V5: that test rolls Willpower + Humanity / 3
        reroll_every_check: V5: Blood Potency rerolls each failed check of a power
        blush_by_humanity: High Humanity makes the Blush cheaper
        celerity_past_limit: V20: extra actions stay outside the turn's limit
        book_healing: V20: several mends a turn, and while Incapacitated
        nightly_blood: V20: waking costs a point
    """
    table.require_storyteller("change the settings")
    switches = {
        HouseRule.OVERFLOW_KEEPS_EFFECT: overflow_keeps_effect,
        HouseRule.WILLPOWER_RESISTS_OVERFLOW: willpower_resists_overflow,
        HouseRule.REROLL_EVERY_CHECK: reroll_every_check,
        HouseRule.BLUSH_BY_HUMANITY: blush_by_humanity,
        HouseRule.CELERITY_PAST_LIMIT: celerity_past_limit,
        HouseRule.BOOK_HEALING: book_healing,
        HouseRule.NIGHTLY_BLOOD: nightly_blood,
    }
    rules = {rule: on for rule, on in switches.items() if on is not None}
    if foreign := [rule for rule in rules if rule not in table.edition.house_rules]:
        raise Mistake(f"{foreign[0]} is not a {table.edition.title} rule. Leave that option out.")
    others = {"locked_sheets": locked_sheets, "plain_text": plain_text}
    changes = {name: on for name, on in others.items() if on is not None}
    if not (rules or changes):
        embed = card("Settings", ["Change one with this command's options."])
        for state, meaning in _described(table).items():
            add_section(embed, state, [escape(f"When on, {meaning}.")])
        return Reply([embed], private=True)

    before = _described(table)
    kept = {rule for rule in table.chronicle.house_rules if rule not in rules}
    table.amend(house_rules=kept | {rule for rule, on in rules.items() if on}, **changes)
    news = [
        f"{state}. When on, {what}."
        for state, what in _described(table).items()
        if state not in before
    ]
    table.announce("Settings changed", *news or ["They were already so."])
    return None


def _described(table: Table) -> dict[str, str]:
    chronicle = table.chronicle
    rows = [
        ("Locked sheets", chronicle.locked_sheets, _LOCKED),
        ("Plain text", chronicle.plain_text, _PLAIN),
    ]
    rows += [(r, r in chronicle.house_rules, what) for r, what in table.edition.house_rules.items()]
    return {f"{name}: {'on' if on else 'off'}": what for name, on, what in rows}


class TextChannels(Transformer):
    """A text channel as Discord resolved it, with the user's true permissions there."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, _: object, value: AppCommandChannel, /) -> AppCommandChannel:
        return value


@slash("log", group)
async def set_log(
    table: Table,
    channel: Transform[AppCommandChannel, TextChannels] | None = None,
    off: bool = False,
) -> Reply:
    """Post every change to a channel, with secrets left out.

    Args:
        channel: Where to post
        off: Stop logging
    """
    table.require_storyteller("set the log")
    if off:
        table.amend(log_channel=None, log_lost=False)
        table.announce("Log stopped", "`/ledger` still has everything.")
        return Reply()
    if channel is None:
        raise Mistake("Choose the `channel` to post in, or `off: True`.")
    needed = discord.Permissions(view_channel=True, send_messages=True)
    if not channel.permissions >= needed:
        raise Mistake("You cannot post in that channel yourself. Choose another.")
    needed.embed_links = True
    cached = channel.resolve()
    if not (cached and cached.permissions_for(cached.guild.me) >= needed):
        raise Mistake("I need View Channel, Send Messages and Embed Links there. Grant them first.")
    table.amend(log_channel=channel.id, log_lost=False)
    table.announce("Log started", "Every change is posted there, with secrets left out.")
    return Reply(content=channel.mention)
