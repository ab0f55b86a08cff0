"""A user's own data: seeing it and deleting it."""

import asyncio

from discord import ButtonStyle
from discord.app_commands import Group

from bot.controls import control
from bot.files import exports
from bot.replies import Button, Reply, aside
from bot.slash import slash
from bot.store import backups, chronicles, erasure
from bot.table import Table
from rules.basics.language import listed
from rules.basics.refusals import Mistake

group = Group(name="privacy", description="See or delete what the bot keeps about you")

_BACKUPS = (
    f"The host's automatic backups usually keep a copy for up to {backups.KEPT_FOR.days} more days."
)


@slash("export", group)
async def export(table: Table) -> Reply:
    """Download everything that the bot keeps about you, from every server."""
    path, most = table.tx.database.path, table.interaction.filesize_limit
    runs = await chronicles.run_by(table.tx, table.user)
    reply = aside("Your data", "Your characters, their history, and what you have done.")
    reply.file = lambda: asyncio.to_thread(exports.user_file, path, table.user, runs, most)
    return reply


@slash("delete", group)
async def delete(table: Table) -> Reply:
    """Delete your characters and your name from every server. It asks first."""
    return await _question(table)


async def _question(table: Table) -> Reply:
    lines = []
    if names := await erasure.holdings(table.tx, table.user):
        lines.append(f"This deletes {listed(names)} for good, with their history.")
    lines.append(
        "Your name and id leave the ledger, and you stop being a Storyteller, in every server."
    )
    if alone := await _run_alone(table):
        lines.append(
            f"You are the only Storyteller of {listed(alone)}. Appoint another first with "
            "`/chronicle storyteller`, or there will be none until someone with Manage Server does."
        )
    reply = aside("Delete your data?", *lines, "`/privacy export` saves a copy first.", tone="dire")
    address = f"forget-me:{table.user}:{len(alone)}"
    reply.controls = [[Button("Delete for good", address, ButtonStyle.danger)]]
    return reply


async def _run_alone(table: Table) -> list[str]:
    """The names of the chronicles that have no other Storyteller."""
    return [
        chronicle.name
        for chronicle in await chronicles.run_by(table.tx, table.user)
        if chronicle.storytellers == {table.user} and not chronicle.storyteller_roles
    ]


@control("forget-me")
async def really_delete(table: Table, user: int, warned_of: int = 0) -> Reply:
    if user != table.user:
        raise Mistake("That button is someone else's. `/privacy delete` gives you your own.")
    if len(await _run_alone(table)) > warned_of:  # another Storyteller has left since
        return await _question(table)
    for chronicle in await chronicles.run_by(table.tx, user):
        chronicles.save(table.tx, chronicle.but(storytellers=chronicle.storytellers - {user}))
    erasure.erase_user(table.tx, user)
    table.here = None  # it may have changed just now, and nothing more is to be written to it
    reply = aside("Your data is deleted", _BACKUPS)
    reply.replaces = True
    return reply
