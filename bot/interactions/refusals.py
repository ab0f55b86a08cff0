"""Saying no, with a button to try again where that can help."""

from discord import ButtonStyle

from bot.interactions import posts
from bot.interactions.client import Interaction
from bot.render import addresses
from bot.render.hunting import HuntNow
from bot.render.replies import Button, Reply, aside
from bot.render.style import notice
from bot.services import retries, roster
from bot.services.context import Context
from rules.parsing.pools import NeedsSheet
from rules.shared.clock import EndTurn
from rules.text.language import say, say_count
from rules.text.refusals import (
    Forbidden,
    Mistake,
    Refusal,
    Starving,
    TakesTurns,
    TurnFull,
    Unconfirmed,
)


def reply_to(context: Context, refusal: Refusal) -> Reply:
    """Return the reply to a refusal, with a button to try again where that can help.

    A rule's refusal is public. A mistake, or the limit of one's own turn, is private.
    """
    if isinstance(refusal, NeedsSheet):
        try:
            refusal = roster.nobody_yet(context)
        except Mistake as no_chronicle:
            refusal = no_chronicle
    if context.attempt is None:
        return in_private(refusal)

    character, action, may_retry = context.attempt
    in_conflict = character.standing.conflict is not None or context.scene().in_conflict
    own_turn = isinstance(refusal, TurnFull) and not in_conflict
    is_private = action.secret or character.is_npc or own_turn
    reply = Reply(private=is_private or not isinstance(refusal, Forbidden))
    advice = ""
    if isinstance(refusal, Unconfirmed):
        advice = say("Fix the spelling, or confirm it.")
        confirm = addresses.Confirm(retries.save(context, character, action))
        reply.controls = [[Button(refusal.label, confirm, ButtonStyle.primary)]]
    elif isinstance(refusal, TakesTurns) and in_conflict:
        advice = say("A conflict moves one turn at a time, so spend what fits in each.")
    elif isinstance(refusal, TakesTurns) and may_retry:
        turns = refusal.turns
        advice = say_count("It needs {count} turn.", "It needs {count} turns.", turns)
        label = say_count("Take {count} turn", "Take {count} turns", turns)
        slowly = addresses.NextTurn(retries.save(context, character, action.but(over_turns=True)))
        reply.controls = [[Button(label, slowly, ButtonStyle.primary)]]
    elif isinstance(refusal, TurnFull) and refusal.fits_next_turn and in_conflict:
        advice = say("Wait for the Storyteller's `/next turn`.")
    elif isinstance(refusal, TurnFull) and refusal.fits_next_turn:
        advice = say("The turn ends with `/next turn`, or after a minute.")
        if may_retry:
            advice = say("Press Next turn, and I will start a new turn and repeat your command.")
        again = action if may_retry else EndTurn()  # a board makes its own rolls
        next_turn = addresses.NextTurn(retries.save(context, character, again))
        reply.controls = [[Button(say("Next turn"), next_turn, ButtonStyle.primary)]]
    elif isinstance(refusal, Starving):
        reply.controls = [[Button(say("Hunt"), HuntNow(character.id), ButtonStyle.primary)]]
    embed = notice(refusal.title, refusal.reason, advice, tone="bad")
    reply.embeds = [embed.set_author(name=character.name) if not reply.private else embed]
    return reply


def in_private(refusal: Refusal) -> Reply:
    return Reply([notice(refusal.title, refusal.reason, tone="bad")], private=True)


def with_typed_text(interaction: Interaction, reply: Reply) -> Reply:
    """Add any long text that the user typed to a refusal or an apology, so that it is not lost."""
    reply.embeds += posts.typed_in(interaction)
    return reply


def not_posted(interaction: Interaction) -> Reply | None:
    """Return a reply that gives back the text which Discord would not take, if there was any."""
    if not posts.typed_in(interaction):
        return None
    reply = aside(say("Not posted"), say("Discord would not take that post."), tone="bad")
    return with_typed_text(interaction, reply)
