"""Healing the Willpower that an Ambition earned, from a session's recap."""

from collections.abc import Collection

from bot.services import rights
from bot.services.context import Context
from bot.store import characters
from rules.text.language import say
from rules.text.refusals import Mistake
from rules.v5.character import V5Character
from rules.v5.willpower import RewardAmbition, ambition_can_heal


async def healable_by_ambition(context: Context, session: int) -> list[V5Character]:
    """Return the players' characters whom an Ambition could heal for the session just ended.

    They are as stored, and have not caught up with the night, which makes no difference to that.
    """
    rights.require_storyteller(context, say("Only a Storyteller can reward an Ambition."))
    if session != context.chronicle.session - 1:
        raise Mistake(say("That recap is from an earlier session. Use the latest recap."))
    summaries = await characters.summaries(context.tx, context.chronicle.id)
    keys = [summary.id for summary in summaries]
    everyone = await characters.players_among(context.tx, context.chronicle.id, keys)
    return [
        each
        for each in everyone
        if isinstance(each, V5Character) and ambition_can_heal(each, session)
    ]


async def reward_ambitions(context: Context, session: int, keys: Collection[int]) -> None:
    """Heal each of these characters, passing over any who has had this session's reward."""
    for character in await healable_by_ambition(context, session):
        if character.id in keys:
            context.act(context.caught_up(character), RewardAmbition(session=session))
