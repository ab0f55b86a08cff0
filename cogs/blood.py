"""Spending the Blood, and getting it back."""

from typing import Literal

from discord.app_commands import Group

from bot import roster, suggest
from bot.options import Amount, Checks, Level, Note, Word
from bot.replies import Reply
from bot.slash import slash
from bot.table import Table
from bot.views.reference import topic_embed
from rules.basics.refusals import Mistake
from rules.core.actions import (
    Blush,
    Boost,
    Celerity,
    Feed,
    Mend,
    Resonance,
    Rouse,
    SpendBlood,
    Wake,
)
from rules.v20.topics import CHART

blood = Group(name="blood", description="V20: spend from the Blood Pool")


@slash("rouse")
async def rouse(
    table: Table,
    count: Checks = 1,
    level: Level | None = None,
    forced: bool = False,
    reason: Word = "",
    secret: bool = False,
    character: Word | None = None,
) -> Reply:
    """V5: make a Rouse Check.

    Args:
        count: How many checks
        level: The level of the ritual or power that they pay for
        forced: It is no choice, so Hunger 5 does not stop it
        reason: What the Blood is for
        secret: Only you see it. Storytellers can read it in the ledger
    """
    action = Rouse(count=count, level=level, forced=forced, reason=reason, secret=secret)
    return await roster.play(table, action, character)


@slash("blush")
async def blush(table: Table, character: Word | None = None) -> Reply:
    """Put on the Blush of Life."""
    return await roster.play(table, Blush(), character)


@slash("wake")
async def wake(table: Table, character: Word | None = None) -> Reply:
    """Rise for the night."""
    return await roster.play(table, Wake(), character)


@slash("mend")
async def mend(
    table: Table,
    damage: Literal["superficial", "aggravated"] | None = None,
    cancel: bool = False,
    character: Word | None = None,
) -> Reply:
    """Heal with the Blood.

    Args:
        damage: V5: aggravated books one level for the next waking
        cancel: V5: call off a booked mend
    """
    return await roster.play(table, Mend(damage=damage, cancel=cancel), character)


@slash("feed", source=suggest.word("source"), resonance=suggest.word("resonance"))
async def feed(
    table: Table,
    source: Word = "",
    amount: Amount | None = None,
    resonance: Word = "",
    character: Word | None = None,
) -> Reply:
    """Slake Hunger, or refill the Blood Pool.

    Args:
        source: What you feed on. In V5 the default is a sip from a human
        amount: How much is taken, before Blood Potency
        resonance: V5: an intense or acute Resonance, for its extra die
    """
    action = Feed(source=source, amount=amount, resonance=resonance)
    return await roster.play(table, action, character)


@slash("resonance")
async def resonance(table: Table, character: Word | None = None) -> Reply:
    """V5: roll a victim's temperament and Resonance."""
    return roster.perform(table, await roster.find_or_stand_in(table, character), Resonance())


@slash("spend", blood)
async def spend(
    table: Table, amount: Amount, reason: Note = "", character: Word | None = None
) -> Reply:
    """Spend blood on a Discipline, or anything else.

    Args:
        amount: How many points
        reason: What they are for
    """
    return await roster.play(table, SpendBlood(amount=amount, reason=reason), character)


@slash("boost", blood)
async def boost(
    table: Table,
    attribute: Literal["strength", "dexterity", "stamina"],
    dots: Amount = 1,
    character: Word | None = None,
) -> Reply:
    """Raise a Physical Attribute for the scene, a point a dot.

    Args:
        attribute: Which one
        dots: By how much
    """
    return await roster.play(table, Boost(attribute=attribute, dots=dots), character)


@slash("celerity", blood)
async def celerity(table: Table, actions: Amount = 1, character: Word | None = None) -> Reply:
    """Buy extra actions for this turn, a point each.

    Args:
        actions: How many
    """
    return await roster.play(table, Celerity(actions=actions), character)


@slash("chart", blood)
async def chart(table: Table) -> Reply:
    """The pool, the turn's limit and the trait maximum of each generation."""
    if table.here and SpendBlood not in table.edition.rules:
        raise Mistake(f"This chronicle plays {table.edition.title}. See `/rules Generation`.")
    return Reply([topic_embed("Generation", CHART)], private=True)
