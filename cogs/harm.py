"""Wounds, the Beast and the conscience."""

from discord.app_commands import Range

from bot import roster, suggest
from bot.options import Amount, Difficulty, Rating, Word
from bot.replies import Reply
from bot.slash import slash
from bot.table import Table
from rules.core.actions import Compulsion, Damage, Frenzy, Harm, Injury, Remorse, Stain, TrackName
from rules.table.beast import KINDS


@slash("damage")
async def damage(
    table: Table,
    amount: Amount,
    kind: Harm,
    track: TrackName = "health",
    soak: bool = True,
    halve: bool = True,
    armour: Rating = 0,
    character: Word | None = None,
) -> Reply:
    """Take damage. Halving, soak and what follows are worked out for you.

    Args:
        amount: Before any halving or soak
        kind: V5 has superficial and aggravated. V20 has bashing, lethal and aggravated
        track: V5: Health or Willpower
        soak: False skips the soak roll (V20) or the halving (V5)
        halve: False for damage that is not halved
        armour: V20: extra soak dice
    """
    action = Damage(amount=amount, kind=kind, track=track, soak=soak, halve=halve, armour=armour)
    return await roster.play(table, action, character)


@slash("injury")
async def injury(table: Table, character: Word | None = None) -> Reply:
    """V5: roll a crippling injury, for damage taken while Impaired."""
    return await roster.play(table, Injury(), character)


@slash("frenzy", kind=suggest.word("trigger", *KINDS))
async def frenzy(
    table: Table,
    kind: Word = "",
    difficulty: Difficulty | None = None,
    character: Word | None = None,
) -> Reply:
    """Resist a frenzy, or Rötschreck.

    Args:
        kind: Fury, hunger or terror, or what provoked it
        difficulty: If not the trigger's own
    """
    return await roster.play(table, Frenzy(kind=kind, difficulty=difficulty), character)


@slash("compulsion")
async def compulsion(table: Table, character: Word | None = None) -> Reply:
    """V5: roll a Compulsion."""
    return await roster.play(table, Compulsion(), character)


@slash("stain")
async def stain(table: Table, count: Range[int, 1, 10] = 1, character: Word | None = None) -> Reply:
    """V5: take Stains on your Humanity.

    Args:
        count: How many
    """
    return await roster.play(table, Stain(count=count), character)


@slash("remorse")
async def remorse(table: Table, character: Word | None = None) -> Reply:
    """Test Remorse (V5), or roll against degeneration (V20)."""
    return await roster.play(table, Remorse(), character)
