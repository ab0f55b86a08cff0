"""Running the bot for real: its token, its start and stop, and its daily chores."""

import asyncio
import gc
import logging
import signal
import sys
from datetime import timedelta
from getpass import getpass
from pathlib import Path

import aiohttp
import discord
from dotenv import set_key, unset_key

from bot.app import Nightledger, create_bot
from bot.settings import Settings, saved_token_file
from bot.store import backups, erasure
from bot.store.database import NotSaved, Transaction
from bot.store.files import Unusable

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
GET_A_TOKEN = (
    f"At {PORTAL} choose New Application, then Bot, then Reset Token, and put it in .env as "
    "DISCORD_TOKEN=your-token."
)
FIRST_RUN = f"""Nightledger needs a bot token. Getting one takes a minute:

  1. Open {PORTAL} and choose New Application.
  2. Open Bot, choose Reset Token, and copy it. No privileged intent is needed.
  3. Paste it here. It will not show as you paste.
"""
PROMPTS_LAST = timedelta(days=180)
LOOSE_ROLLS_LAST = timedelta(days=7)


def run(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value()
    asked = not token and sys.stdin is not None and sys.stdin.isatty()
    if asked:
        token = _ask_for_token()
    if not token:
        misnamed = " There is a .env.txt here: rename it to .env." * Path(".env.txt").exists()
        raise Unusable(f"DISCORD_TOKEN is not set.{misnamed}\n{GET_A_TOKEN}")
    try:
        if not (token.isascii() and token.isprintable()):
            raise discord.LoginFailure
        asyncio.run(_serve(create_bot(settings), token))
    except discord.LoginFailure:
        if asked:
            unset_key(saved_token_file(), "DISCORD_TOKEN")  # so that the next run asks again
        raise Unusable(f"Discord refused that DISCORD_TOKEN.\n{GET_A_TOKEN}") from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        sys.exit(f"Could not reach Discord ({type(error).__name__}).\nCheck the network.")


def _ask_for_token() -> str:
    print(FIRST_RUN)
    try:
        token = getpass("Token: ").strip().removeprefix("Bot ")
    except EOFError:
        return ""
    if token:
        file = saved_token_file()
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        file.touch(mode=0o600)
        set_key(file, "DISCORD_TOKEN", token)
        file.chmod(0o600)
        print(f"Saved in {file}, which only you can read.")
    return token


async def _serve(bot: Nightledger, token: str) -> None:
    bot.shard_count = None  # type: ignore[assignment]  # Discord says how many are needed
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):  # this way works on Windows too
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    await bot.database.open()  # a bad file is refused before Discord hears of us
    tasks = [asyncio.create_task(job) for job in (_connect(bot, token), _chores(bot), stop.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await bot.close()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    done.pop().result()


async def _connect(bot: Nightledger, token: str) -> None:
    await bot.login(token)
    print(f"Nightledger is running, with its books in {bot.database.path}")
    print(f"Invite it to a server: {bot.invite_link}", flush=True)
    gc.freeze()  # what start-up built stays, so the collector need never walk it again
    gc.set_threshold(10_000)  # a command makes hundreds of objects, and next to no cycles
    await bot.connect()


async def _chores(bot: Nightledger) -> None:
    async def sweep(tx: Transaction) -> None:
        now = discord.utils.utcnow()
        prompts, loose = (
            discord.utils.time_snowflake(now - age) for age in (PROMPTS_LAST, LOOSE_ROLLS_LAST)
        )
        erasure.sweep(tx, prompts_before=prompts, loose_before=loose)

    while True:
        try:
            await asyncio.to_thread(backups.keep_current, bot.database.path)
            await bot.database.run(sweep)
        except (Unusable, NotSaved, OSError) as error:
            log.error("The backup or clean-up failed, and is tried again in an hour: %s", error)
        await asyncio.sleep(3600)
