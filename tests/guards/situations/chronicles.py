import logging
import sqlite3
from unittest.mock import AsyncMock, patch

import aiosqlite

from tests.guards.situations import situation


@situation()
async def no_chronicle(t):
    teller, made = t.teller, {"name": "Harbour", "edition": "v5"}
    none, unlinkable = await teller("sheet"), await teller("chronicle link")
    await t.follow(none, "/roll", "[hunger", by=t.player)
    begun = await t.follow(none, "/chronicle create", "A chronicle begins", by=teller, **made)
    await t.follow(begun, "/help", "Getting started", by=t.player)
    await t.follow(begun, "/character create", "Character created", by=t.player, name="Inez")
    haven = teller.at(t.server.create_text_channel("haven"))
    await t.follow(none, "/chronicle link", "Harbour has a new place", by=haven)
    await t.follow(await haven("chronicle unlink"), "/chronicle link", "Harbour", by=haven)
    await t.follow(await haven("chronicle create", **made), "/chronicle link", "Linked", by=haven)

    doomed = await haven("chronicle delete")
    made["name"] = "Docks"
    moved = await t.follow(unlinkable, "/chronicle create", "Docks plays", by=haven, **made)
    stale = await doomed.press("Delete for good")
    await t.follow(stale, "/chronicle delete", "Docks would go", by=haven)
    await t.follow(moved, "/chronicle link", "Harbour has a new place", by=haven, name="Harbour")
    _, copy = await (await t.follow(doomed, "/chronicle export", "exported", by=haven)).file()
    assert b"Inez" in copy
    await t.follow(await t.player("coterie"), "/chronicle info", f"<@{teller.id}>")
    nobody = await teller("chronicle storyteller")
    await t.follow(nobody, "/chronicle info", f"<@{teller.id}>", by=teller)


@situation()
async def a_direct_message(t):
    user = t.player.member.user
    seen = await t.player.expect(user.slash("sheet"))

    async def in_private(command, dice, **options):
        return await t.player.expect(user.slash(command, **options), dice)

    await t.follow(seen, "/roll", "[hunger", by=in_private)


@situation()
async def too_many_chronicles(t):
    for number in range(50):
        await t.teller("chronicle create", name=f"Tale {number}", edition="v5")
    full = await t.teller("chronicle create", name="Harbour", edition="v5")
    await (await t.follow(full, "/chronicle delete", "Delete", by=t.teller)).press(
        "Delete for good"
    )
    assert "begins" in await t.teller("chronicle create", name="Harbour", edition="v5")


@situation("v5")
async def the_log(t):
    await t.inez()
    log, env = t.server.create_text_channel("log"), t.game.env
    await t.teller("chronicle log", channel=log)
    env.inject_error("POST", "/channels/*/messages", status=403)
    await t("rouse")
    lost = await t.teller("coterie")
    await t.follow(lost, "/ledger", "Rouse Check", by=t.teller, everyone=True)
    await t.follow(lost, "/chronicle log", "Log started", by=t.teller, channel=log)
    stopped = await t.teller("chronicle log", off=True)
    await t.follow(stopped, "/ledger", "Rouse Check", by=t.teller, everyone=True)


@situation("v5")
async def a_lost_reply(t):
    await t.inez()
    env = t.game.env
    env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    t.game.dice.load([1])
    await t.player.member.slash(t.channel, "rouse", secret=True)
    await t.follow(t.channel.last_message.content, "/ledger", "Hunger 1 → 2")


@situation("v5")
async def a_failing_disk(t):
    await t.inez()
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
    fail = AsyncMock(side_effect=error)
    with (
        patch.multiple(aiosqlite.Connection, commit=fail, execute=fail),
        patch.object(logging.Logger, "error"),
    ):
        unsure = await t("rouse", dice=[1])
    assert "Rouse" not in await t.follow(unsure, "/ledger", "Inez: ledger")
    assert "Hunger 1 → 2" in await t("rouse", dice=[1])


# /help
