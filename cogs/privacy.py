"""A user's own data: seeing it and deleting it."""

import asyncio

from discord import ButtonStyle
from discord.app_commands import Group

from bot.controls import control
from bot.replies import Button, Reply, aside
from bot.sheets import exports
from bot.slash import slash
from bot.store import backups, chronicles, erasure
from bot.table import Table
from rules.refusals import Mistake
from rules.text import listed

group = Group(name="privacy", description="See or delete what the bot keeps about you")

_BACKUPS = f"The host's automatic backups keep a copy for up to {backups.KEPT_FOR.days} more days."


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
    names = await erasure.holdings(table.tx, table.user)
    reply = aside(
        "Delete your data?",
        f"This deletes {listed(names)} for good, with their history." * bool(names),
        "Your name and id leave the ledger, and you stop being a Storyteller, in every server.",
        "`/privacy export` saves a copy first.",
        tone="dire",
    )
    reply.controls = [[Button("Delete for good", f"forget-me:{table.user}", ButtonStyle.danger)]]
    return reply


@control("forget-me")
async def really_delete(table: Table, user: int) -> Reply:
    if user != table.user:
        raise Mistake("That button is someone else's. `/privacy delete` gives you your own.")
    for chronicle in await chronicles.run_by(table.tx, user):
        chronicles.save(table.tx, chronicle.but(storytellers=chronicle.storytellers - {user}))
    erasure.erase_user(table.tx, user)
    table.here = None  # it may have changed just now, and nothing more is to be written to it
    reply = aside("Your data is deleted", _BACKUPS)
    reply.replaces = True
    return reply
