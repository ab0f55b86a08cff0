"""Experience: awarding it, spending it, and its history."""

from collections.abc import Iterable

from discord.app_commands import Group, Range

from bot import roster, suggest
from bot.options import Level, Note, Word
from bot.replies import Reply
from bot.slash import slash
from bot.store import ledger
from bot.table import Table
from cogs.ledger import history
from rules.basics import limits
from rules.basics.language import listed
from rules.basics.refusals import Mistake
from rules.core.actions import AwardXp, SpendXp
from rules.core.character import Character
from rules.sheet.experience import purchases

group = Group(name="xp", description="Experience")


@slash("award", group)
async def award(
    table: Table,
    amount: Range[int, -limits.XP, limits.XP],
    reason: Note = "",
    character: Word | None = None,
) -> Reply | None:
    """Storyteller: award XP to one character, or to all who played this session.

    Args:
        amount: How much. Below zero takes it back from one character
        reason: What it is for
        character: Who, if not everyone who played
    """
    table.require_storyteller("award XP")
    if not amount or (amount < 0 and not character):
        raise Mistake("Give an `amount` above zero, or name the `character` to take XP back from.")
    if character:
        return await roster.play(table, AwardXp(amount=amount, reason=reason), character)
    await award_to_all(table, amount, reason)
    return None


async def who_played(table: Table) -> list[Character]:
    played = await ledger.played(table.tx, table.chronicle.id, table.chronicle.session)
    everyone = [await roster.anyone(table, key) for key in played]
    return [each for each in everyone if not (each.is_npc or each.retired)]


async def award_to_all(table: Table, amount: int, reason: str) -> None:
    earners = await who_played(table)
    action = AwardXp(amount=amount, reason=reason)
    for character in earners:
        table.act(character, action)
        await table.tx.database.breathe()
    table.withhold(lambda told: "XP awarded" in told.event.deeds)
    if earners:
        names = listed((character.name for character in earners), most=30)
        table.announce(f"{amount} XP each", action.reason, f"For {names}.", tone="good")
    else:
        text = "Nobody has rolled, spent or fed this session. `/xp award` can name a `character`."
        table.announce("No XP awarded", text, private=True)


async def _purchases(table: Table, typed: str) -> Iterable[str]:
    return purchases(await suggest.subject(table)).suggest(typed)


@slash("spend", group, trait=_purchases)
async def spend(
    table: Table,
    trait: Word,
    level: Level | None = None,
    cost: Range[int, 0, limits.XP] | None = None,
    character: Word | None = None,
) -> Reply:
    """Buy the next dot of a trait, or a specialty.

    Args:
        trait: Like dexterity, or melee (swords) for a specialty
        level: V5: the level of a ritual, ceremony or formula
        cost: The price, where the table has none or your Storyteller sets another
    """
    return await roster.play(table, SpendXp(trait=trait, level=level, cost=cost), character)


@slash("log", group)
async def log(table: Table, character: Word | None = None) -> Reply:
    """Every award and purchase."""
    found = await roster.find(table, character, retired=None)
    return await history(table, found.id, "xp", 0)
