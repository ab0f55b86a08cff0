"""The one path that every command, button and form takes.

`answer` checks the user's rate limit and opens a transaction. Inside it the cog's method runs, and
changes characters through `Context.act`. The functions in `after_command.HOOKS` then turn what
happened into replies. The transaction commits, and only then is anything sent.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import NamedTuple

from bot.interactions import after_command, other_channels, refusals
from bot.interactions.client import Interaction
from bot.interactions.delivery import Courier, Parcel, pack
from bot.interactions.request import Request
from bot.render.replies import Form, Reply, aside
from bot.store.transactions import Closed, MaybeSaved, NotSaved, Transaction
from rules.text.language import say
from rules.text.refusals import Refusal

log = logging.getLogger(__name__)

Response = Reply | Form | None
Work = Callable[[Request], Awaitable[Response]]


class Delivery(NamedTuple):
    """Everything to send for one request.

    It is built before the commit, so that a reply which cannot be built saves nothing.
    """

    replies: list[Parcel]
    form: Form | None = None
    request: Request | None = None  # if it ran to its end
    saved: bool = False


async def answer(
    interaction: Interaction, work: Work, first: Callable[[], Awaitable[None]] | None = None
) -> None:
    """Run `work` in a transaction, and tell the user the result, whatever it is.

    `first` runs before the transaction, for anything slow that the request needs.
    """
    bot = interaction.client
    if not bot.answered.arrive(interaction.id):
        return
    courier, delivery = Courier(interaction), Delivery([])
    with bot.in_flight, ExitStack() as until_sent:
        try:
            bot.admit(interaction)
            if first:
                await first()
            delivery = await bot.database.run(lambda tx: _transact(interaction, tx, work))
            _queue_edits(delivery)
            if any(parcel.reply.file for parcel in delivery.replies):
                until_sent.enter_context(bot.exporting(interaction.user.id))
                await courier.defer_now()  # an upload would count toward Discord's three seconds
            for reply, messages in delivery.replies:
                if reply.file:
                    messages[-1]["file"] = await reply.file()
            parcels = delivery.replies
            if delivery.request:
                parcels = await other_channels.send_off(delivery.request, parcels)
        except Exception as error:
            sorry = refusals.with_typed_text(interaction, apology(interaction, error))
            parcels = [pack(sorry, plain_text=False)]
        finally:
            await courier.stop_clock()

        if delivery.form:
            await courier.show(delivery.form)
        for parcel in parcels:
            await _deliver(interaction, courier, parcel, saved=delivery.saved)
        if delivery.request:
            await _follow_up(delivery.request)


def apology(interaction: Interaction, error: Exception) -> Reply:
    """Return the private reply for an error that ended a request, and log any fault."""
    if isinstance(error, Refusal):
        return refusals.in_private(error)
    if isinstance(error, Closed):
        text = say("The bot is restarting, so this did not count. Try again in a moment.")
        return aside(say("Not done"), text, tone="bad")
    if isinstance(error, MaybeSaved):
        log.error("The disk failed while saving interaction %s: %s", interaction.id, error)
        text = say(
            "The bot's disk failed while saving, so I cannot tell whether this counted. Tell the "
            "bot's host. Once it is fixed, check `/ledger` before you try again."
        )
        return aside(say("This may not have been saved"), text, tone="bad")
    if isinstance(error, NotSaved):
        log.error("Could not save interaction %s: %s", interaction.id, error)
        text = say(
            "The bot could not write to its disk, so this did not count. Tell the bot's host."
        )
        return aside(say("Nothing was saved"), text, tone="bad")
    log.error("Error %x", interaction.id, exc_info=error)
    text = say(
        "That was a bug, and nothing changed. Tell the bot's host: error `{error:x}`.",
        error=interaction.id,
    )
    return aside(say("Something went wrong"), text, tone="bad")


async def _transact(interaction: Interaction, tx: Transaction, work: Work) -> Delivery:
    """Do all of a request that happens inside its transaction, and return what to send."""
    answered = interaction.client.answered
    if await answered.long_ago(tx, interaction.id):
        return Delivery([])
    request = await Request.open(interaction, tx)
    context = request.context
    refused = False
    try:
        response = await work(request)
    except Refusal as refusal:  # what was settled before it stands
        refused = True
        response = refusals.with_typed_text(interaction, refusals.reply_to(context, refusal))
    if context.here and context.here is not request.chronicle_before:  # its language may be new
        interaction.client.languages.speak_for(interaction, context.here)
    if isinstance(response, Form):
        delivery = Delivery([], form=response)
    else:
        delivery = await _finish(request, response)
    if tx.has_written or refused:
        answered.save(tx, interaction.id)
    return delivery


async def _finish(request: Request, reply: Reply | None) -> Delivery:
    """Run the hooks that follow every command, and pack all that they leave in the outbox."""
    outbox = request.outbox
    outbox.own = reply
    for hook in after_command.IN_ORDER:
        await hook(request)
    plain_text = request.screen.plain_text
    return Delivery(
        [pack(each, plain_text) for each in outbox.replies],
        request=request,
        saved=request.context.tx.has_written,
    )


def _queue_edits(delivery: Delivery) -> None:
    """Queue a request's edits as soon as it is saved, so that the latest drawing wins."""
    if delivery.request is None:
        return
    bot, pressed = delivery.request.interaction.client, delivery.request.interaction.message
    for edit in delivery.request.outbox.edits:
        other_channels.queue_edit(bot, edit)
    for reply, messages in delivery.replies:
        if pressed and reply.replaces:
            other_channels.overtake_edit(bot, pressed.id, messages[0])


async def _follow_up(request: Request) -> None:
    """Send a request's edits and do its last jobs, side by side, as each may meet a rate limit."""
    bot, outbox = request.interaction.client, request.outbox
    await asyncio.gather(
        *(other_channels.send_edit(bot, edit.message) for edit in outbox.edits),
        *(job() for job in outbox.afterwards),
    )


async def _deliver(
    interaction: Interaction, courier: Courier, parcel: Parcel, *, saved: bool
) -> None:
    """Send one reply. If a public one is lost, give the user back what they typed."""
    reply = parcel.reply
    if await courier.deliver(reply, parcel.messages, saved=saved):
        if reply.on_sent and courier.last_message:
            await reply.on_sent(courier.last_message)
    elif not reply.private and (returned := refusals.not_posted(interaction)):
        await courier.deliver(*pack(returned, plain_text=False), saved=False)
