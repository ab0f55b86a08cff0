"""The buttons under a refusal, which try its action again."""

from bot import roster
from bot.controls import control
from bot.replies import Reply
from bot.store import prompts
from bot.table import Table
from bot.telling import Retry
from cogs.sheet import welcome
from rules.basics.refusals import Mistake
from rules.core.actions import ACTIONS, Action, Create, EndTurn


@control("next-turn")
async def next_turn(table: Table, prompt: int) -> Reply:
    retry = await prompts.get(table.tx, table.chronicle.id, prompt, Retry)
    if retry.night != table.chronicle.night:
        raise Mistake("That night is over, so the button has expired. Run the command again.")
    key, action = await _take(table, prompt)
    character = await roster.by_id(table, key)
    if not isinstance(action, EndTurn):
        character = table.act(character, EndTurn(secret=action.secret))
    return roster.perform(table, character, action)


@control("confirm")
async def confirm(table: Table, prompt: int) -> Reply:
    key, action = await _take(table, prompt)
    action = action.but(confirmed=True)
    if isinstance(action, Create):
        return await welcome(table, action)
    return roster.perform(table, await roster.by_id(table, key), action)


async def _take(table: Table, prompt: int) -> tuple[int, Action]:
    """It works once, for the user who was refused."""
    retry = await prompts.get(table.tx, table.chronicle.id, prompt, Retry)
    if retry.user != table.user:
        raise Mistake("That button is for whoever ran the command.")
    prompts.delete(table.tx, table.chronicle.id, prompt)
    return retry.character, ACTIONS[retry.action].model_validate(retry.fields)
