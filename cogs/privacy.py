"""A user's own data: seeing it and deleting it."""

import asyncio

from discord.ext import commands

from bot.files import exports
from bot.interactions import boards
from bot.interactions.request import Request
from bot.interactions.routing import control, slash
from bot.render import addresses
from bot.render.replies import Reply, aside, confirmation
from bot.services import privacy
from bot.services.context import Context
from bot.store import backups, chronicles, erasure
from rules.text.language import say
from rules.text.refusals import Mistake


class Privacy(
    commands.GroupCog, name="privacy", description="See or delete what the bot keeps about you"
):
    @slash("export")
    async def export(self, request: Request) -> Reply:
        """Download everything that the bot keeps about you, from every server."""
        context = request.context
        path, most = context.tx.database.path, request.interaction.filesize_limit
        runs = await chronicles.run_by(context.tx, context.actor.id)
        reply = aside(
            say("Your data"),
            say("This file holds your characters, their history and what you have done."),
        )
        reply.file = lambda: asyncio.to_thread(
            exports.user_file, path, context.actor.id, runs, most
        )
        return reply

    @slash("delete")
    async def delete(self, request: Request) -> Reply:
        """Delete your characters and your name from every server. It asks first."""
        return await _deletion_question(request.context)

    @control(addresses.ForgetMe)
    async def really_delete(self, request: Request, address: addresses.ForgetMe) -> Reply:
        context = request.context
        if address.user != context.actor.id:
            raise Mistake(
                say("That button is someone else's. `/privacy delete` gives you your own.")
            )
        if len(await privacy.run_alone(context)) > address.warned_of:
            # Another Storyteller has left since the question, so its warning is out of date.
            return await _deletion_question(context)
        boards.close_fights(request, await privacy.forget(context))
        text = say(
            "The host's automatic backups usually keep a copy for up to {days} more days.",
            days=backups.KEPT_FOR.days,
        )
        return request.in_place(aside(say("Your data is deleted"), text))


async def _deletion_question(context: Context) -> Reply:
    lines = []
    if names := await erasure.holdings(context.tx, context.actor.id):
        lines.append(say("This deletes {names:and} for good, with their history.", names=names))
    lines.append(
        say(
            "In every server, your name and Discord ID are removed from the ledger, and you stop "
            "being a Storyteller."
        )
    )
    if alone := await privacy.run_alone(context):
        lines.append(
            say(
                "You are the only Storyteller of {names:and}. Appoint another first with "
                "`/chronicle storyteller`. Otherwise, someone with the Manage Server permission "
                "will have to.",
                names=alone,
            )
        )
    lines.append(say("`/privacy export` saves a copy first."))
    address = addresses.ForgetMe(context.actor.id, len(alone))
    return confirmation(
        say("Delete your data?"), *lines, label=say("Delete for good"), address=address, tone="dire"
    )
