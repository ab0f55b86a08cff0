"""Rolling, and the buttons under a roll."""

from bot import roster, suggest, telling
from bot.controls import control, picked
from bot.options import Checks, Difficulty, Note, PoolText, Word
from bot.replies import Reply
from bot.slash import slash
from bot.table import Table
from bot.views import fitting
from rules.core.actions import FollowUp, Mode, Roll
from rules.core.events import Rolled


@slash("roll", pool=suggest.pool, surge=suggest.word("surge"))
async def roll(
    table: Table,
    pool: PoolText,
    difficulty: Difficulty | None = None,
    surge: Word = "",
    willpower: bool = False,
    mode: Mode | None = None,
    note: Note = "",
    secret: bool = False,
    character: Word | None = None,
) -> Reply:
    """Roll a pool from your sheet, or plain numbers.

    Args:
        pool: Like dex + athletics vs 3, or 7
        difficulty: Successes needed (V5), or the number to reach (V20)
        surge: V5: the Attribute to Surge
        willpower: V20: spend a point for a sure success
        mode: V5: settle it without a full roll
        note: What the roll is for
        secret: Only you see it. Storytellers can read it in the ledger
    """
    action = Roll(
        pool=pool,
        difficulty=difficulty,
        surge=surge,
        willpower=willpower,
        mode=mode,
        note=note,
        secret=secret,
    )
    return roster.perform(table, await roster.find_or_stand_in(table, character, pool), action)


@slash("power", name=suggest.word("known power"), pool=suggest.pool, surge=suggest.word("surge"))
async def power(
    table: Table,
    name: Word,
    pool: PoolText = "",
    difficulty: Difficulty | None = None,
    surge: Word = "",
    checks: Checks | None = None,
    note: Note = "",
    secret: bool = False,
    character: Word | None = None,
) -> Reply:
    """V5: pay for a Discipline power, and roll its pool if it has one.

    Args:
        name: A power that you have learned
        pool: Another pool, a modifier like +2, or none to skip the roll
        difficulty: Successes needed
        surge: The Attribute to Surge
        checks: More Rouse Checks, for a power whose cost varies
        note: What it is for
        secret: Only you see it. Storytellers can read it in the ledger
    """
    action = Roll(
        power=name,
        pool=pool,
        difficulty=difficulty,
        surge=surge,
        checks=checks,
        note=note,
        secret=secret,
    )
    return await roster.play(table, action, character)


def follow_up(table: Table, roll: int, choice: str) -> FollowUp:
    return FollowUp(roll=roll, choice=choice, dice=tuple(map(int, picked(table))))


@control("roll")
async def answer_roll(table: Table, key: int, roll: int, choice: str) -> Reply:
    """The roll's own message is rewritten, so that its story stays in one place."""
    character = table.act(await roster.by_id(table, key), follow_up(table, roll, choice))
    message = table.interaction.message
    assert message is not None
    earlier = message.embeds or fitting.from_text(message.content)
    news = table.gather(lambda _: True)
    if any(isinstance(told.event, Rolled) and told.event.is_action for told in news):
        earlier = earlier[:-1]  # the reroll shows the first dice itself
    embeds = [*earlier, *(telling.embed_of(table, told) for told in news)]
    reply = Reply(embeds, private=message.flags.ephemeral, replaces=True)
    return roster.with_offers(reply, character, roll)
